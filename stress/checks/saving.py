"""Write a small suite of tests after a check, and see which of them catch which solution."""

import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import count, islice
from pathlib import Path

from stress.inputs.source import Terms, opening_inputs
from stress.limits.shapes.large_inputs import LargeInputs
from stress.model.input import Input, Stored, digest_of
from stress.model.limits import MAX_MEGABYTES, MB
from stress.model.results.result import Result
from stress.model.results.suite import SavedTest, Suite
from stress.model.run import Request
from stress.model.verdict import CheckError
from stress.model.words import cause_of
from stress.problems.folder import stored_in
from stress.problems.problem import Problem
from stress.problems.target import Target
from stress.programs import loading
from stress.programs.engine import as_it_ran
from stress.programs.engines import session
from stress.programs.processes import threads
from stress.programs.program import Program
from stress.storage import inputs

_SMALL, _AMONG, _LARGE = 10, 150, 5  # Ten small tests are picked among the first 150 inputs.


def require_a_place(targets: Sequence[Target], folder: Path) -> None:
    """Check that tests can be saved. Call it before the search, to save the user's time."""
    if folder.exists() and not folder.is_dir():
        raise CheckError("{path}: --save needs a folder", path=folder)
    statements = [each.statement for each in targets]
    if len({each.arguments or (each.name, *map(str, each.paths)) for each in statements}) > 1:
        raise CheckError("--save writes one problem's tests; name its files, or give --problem")
    if any(each.wiring and each.wiring.needs_pipes for each in statements):
        raise CheckError("a game has no .in and .out, so leave out --save")


def saved(targets: Sequence[Target], results: Sequence[Result], folder: Path) -> Suite:
    wrong = [(t, r.candidate) for t, r in zip(targets, results, strict=True) if r.counterexample]
    with ExitStack() as cleanup:
        with threads.pool(targets[0].effort.jobs) as meanwhile:
            problem = targets[0].statement.load(meanwhile)
        cleanup.callback(problem.close)
        programs = {name: _loaded(target, problem, cleanup) for target, name in wrong}
        test_folder, tests = _TestFolder(folder), dict[object, SavedTest]()
        for kind, given in _chosen(problem, results, targets[0].effort.large != 0):
            if given.key in tests:
                continue
            answer = given.answer if given.answer is not None else problem.judge.answer_to(given)
            if answer is None and kind == "small" and problem.has_an_answer_key:
                continue  # The input is invalid, or the reference is in doubt.
            catches = (n for n, p in programs.items() if _fails(problem, p, given, answer))
            tests[given.key] = test_folder.put(kind, given, answer)._replace(catches=tuple(catches))
    return Suite(folder, tuple(tests.values()), tuple(programs))


def _loaded(target: Target, problem: Problem, cleanup: ExitStack) -> Program:
    program = loading.load(target.solution, problem.limits)
    program = target.fit(problem, program, seed=0, is_searched=False)
    cleanup.callback(session.release, program.key)
    return program


def _chosen(
    problem: Problem, results: Sequence[Result], has_large: bool
) -> Iterator[tuple[str, Input]]:
    yield from (("sample", each) for each in (*problem.usual.samples, *problem.listed))
    for result in results:
        failures = filter(None, (*result.counterexamples, result.near_miss))
        yield from (("failing", each.given) for each in failures)
    made = islice(opening_inputs(problem.sources, Terms()), _AMONG)
    distinct = {each.key: each for each in made if not isinstance(each.origin, Stored)}
    small = sorted(distinct.values(), key=lambda each: each.rank)
    places = (turn * (len(small) - 1) // (_SMALL - 1) for turn in range(_SMALL if small else 0))
    yield from (("small", small[at]) for at in places)
    if has_large and problem.planner and problem.may_be_larger:
        large = LargeInputs(problem.planner)
        valid = filter(None, map(large.make, large.standard()))
        yield from (("large", each) for each in islice(valid, _LARGE))
    elif has_large and not problem.may_be_larger:
        extremes = sorted(islice(problem.extremes(), _AMONG), key=lambda each: each.rank)
        yield from (("large", each) for each in extremes[-_LARGE:])


def _fails(problem: Problem, program: Program, given: Input, answer: str | None) -> bool:
    with session.borrow(program) as running:
        run = running.run_fresh(Request(given.text))
    if run.fault or (answer is None and problem.has_an_answer_key):
        return bool(run.fault)
    return problem.judge.rule_again(as_it_ran(run), given).failed


class _TestFolder:
    """A folder of tests. No file in it is ever overwritten."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._known = folder, dict[int, SavedTest]()
        for stored in stored_in(folder) if folder.is_dir() else ():
            with suppress(CheckError):
                text = inputs.read(str(path := stored.file.path), MAX_MEGABYTES * MB)
                if stored.answer or (path.suffix == ".in" and digest_of(text) not in self._known):
                    self._known[digest_of(text)] = SavedTest(path.stem, bool(stored.answer), False)

    def put(self, kind: str, given: Input, answer: str | None) -> SavedTest:
        known = self._known.get(digest_of(given.text))
        if known and (known.has_an_answer or answer is None):
            return known
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            taken = {path.stem.lower() for path in self._folder.iterdir()}
            name = next(n for number in count(1) if (n := f"{kind}-{number}") not in taken)
            name = known.name if known else name  # A known test only needs its answer.
            files = {".out": answer, ".in": None if known else given.text}
            self._write({name + end: text for end, text in files.items() if text is not None})
        except OSError as error:
            raise CheckError(
                "cannot write {path}: {cause}", path=self._folder, cause=cause_of(error)
            ) from None
        return SavedTest(name, answer is not None, is_new=True)

    def _write(self, files: dict[str, str]) -> None:
        """Give the files their names only once all are whole, since half a test would mislead."""
        drafts = {name: self._folder / f".{name}.{os.getpid()}" for name in files}
        try:
            for name, draft in drafts.items():
                draft.write_bytes(inputs.as_typed(files[name]).encode(errors="replace"))
            for name, draft in drafts.items():
                if (file := self._folder / name).exists():
                    raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
                draft.rename(file)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
