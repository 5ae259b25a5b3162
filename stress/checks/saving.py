"""Write a small suite of tests after a check, and see which of them catch which solution."""

import errno
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from stress.checks import misreading
from stress.checks.check import Check, opened_together
from stress.inputs.source import Terms, opening_inputs
from stress.limits.shapes.large_inputs import LargeInputs
from stress.model.input import Input, Stored, digest_of
from stress.model.limits import MAX_MEGABYTES, MB
from stress.model.results.result import Result
from stress.model.results.suite import SavedTest, Suite
from stress.model.run import Request
from stress.model.verdict import CheckError
from stress.model.words import cause_of
from stress.problems.finding.folder import stored_in
from stress.problems.finding.parts import FixedFile
from stress.problems.problem import NoBounds, Problem
from stress.problems.target import Target
from stress.programs.engine import as_it_ran
from stress.programs.engines import session
from stress.storage import inputs

_SMALL_TESTS = 10
_LARGE_TESTS = 5
_AMONG = 150  # The tests are picked among so many of the first inputs.


def saved(targets: Sequence[Target], results: Sequence[Result], folder: Path) -> Suite:
    """Write the tests. At least one of the targets must have run an input."""
    pairs = zip(targets, results, strict=True)
    ran = [(_as_it_was_checked(target, result), result) for target, result in pairs if result.cases]
    # A report may number solutions that share a name.
    wrong = [
        replace(target, alias=result.candidate) for target, result in ran if result.counterexample
    ]
    with opened_together(wrong or [ran[0][0]], seed=0, is_searched=False) as checks:
        if not checks:
            raise CheckError("a file was changed during its check, so no test was saved")
        problem = checks[0].problem
        chosen = _choose_inputs(problem, results, has_large=targets[0].effort.large != 0)
        suite = _write_suite(problem, chosen, checks if wrong else [], folder)
    statement = checks[0].target.setup.statement
    return suite._replace(may_be_invalid=bool(statement and statement.assumes))


def _as_it_was_checked(target: Target, result: Result) -> Target:
    """Without the statement's inputs, if its check has found that they are of no use."""
    if result.statement and result.statement.why_unused:
        return misreading.without_the_reading(target, result.statement.why_unused) or target
    return target


def _write_suite(
    problem: Problem, chosen: Iterable[tuple[str, Input]], failing: list[Check], folder: Path
) -> Suite:
    test_folder = _TestFolder(folder)
    tests: dict[object, SavedTest] = {}
    for kind, given in chosen:
        if given.key in tests:
            continue
        answer = given.answer
        if answer is None:
            answer = problem.judge.answer_to(given)
        if answer is None and kind == "small" and problem.key.gives_answers:
            continue  # The input is invalid, or the reference is in doubt.
        catches = tuple(each.target.name for each in failing if _fails(each, given, answer))
        tests[given.key] = test_folder.put(kind, given, answer)._replace(catches=catches)
    return Suite(folder, tuple(tests.values()), tuple(each.target.name for each in failing))


def _choose_inputs(
    problem: Problem, results: Sequence[Result], has_large: bool
) -> Iterator[tuple[str, Input]]:
    """Each input to save, after the word that its file's name starts with."""
    for sample in *problem.usual.samples, *problem.tests.listed:
        yield "sample", sample
    for result in results:
        for failure in *result.counterexamples, result.near_miss:
            if failure:
                yield "failing", failure.given
    for given in _choose_small_inputs(problem):
        yield "small", given
    if has_large:
        for given in _choose_large_inputs(problem):
            yield "large", given


def _choose_small_inputs(problem: Problem) -> list[Input]:
    """Inputs at even steps from the smallest to the largest."""
    made = islice(opening_inputs(problem.sources, Terms()), _AMONG)
    distinct = {each.key: each for each in made if not isinstance(each.origin, Stored)}
    if not distinct:
        return []
    by_size = sorted(distinct.values(), key=lambda each: each.rank)
    last = len(by_size) - 1
    return [by_size[step * last // (_SMALL_TESTS - 1)] for step in range(_SMALL_TESTS)]


def _choose_large_inputs(problem: Problem) -> Iterable[Input]:
    if problem.bounds is NoBounds.NOT_NEEDED:
        extremes = sorted(islice(problem.extremes(), _AMONG), key=lambda each: each.rank)
        return extremes[-_LARGE_TESTS:]
    if not problem.known_bounds:
        return []
    large = LargeInputs(problem.known_bounds)
    made = (large.make(origin) for origin in large.standard())
    return islice((each for each in made if each), _LARGE_TESTS)


def _fails(check: Check, given: Input, answer: str | None) -> bool:
    with session.borrow(check.program) as running:
        run = running.run_fresh(Request(given.text))
    if run.fault or (answer is None and check.problem.key.gives_answers):
        return bool(run.fault)
    return check.problem.judge.rule_again(as_it_ran(run), given).failed


class _TestFolder:
    """A folder of tests. No file in it is ever overwritten."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[int, SavedTest] = {}  # By the digest of the input.
        if folder.is_dir():
            for stored in stored_in(folder):
                with suppress(CheckError):
                    self._note(stored)

    def _note(self, stored: FixedFile) -> None:
        path = stored.file.path
        key = digest_of(inputs.read(str(path), MAX_MEGABYTES * MB))
        if stored.answer or (path.suffix == ".in" and key not in self._known):
            self._known[key] = SavedTest(path.stem, bool(stored.answer), is_new=False)

    def put(self, kind: str, given: Input, answer: str | None) -> SavedTest:
        known = self._known.get(digest_of(given.text))
        if known and (known.has_an_answer or answer is None):
            return known
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            name = known.name if known else self._find_a_free_name(kind)
            files = {}
            if answer is not None:
                files[f"{name}.out"] = answer
            if not known:  # A known test only needs its answer.
                files[f"{name}.in"] = given.text
            self._write(files)
        except OSError as error:
            raise CheckError(
                "cannot write {path}: {cause}", path=self._folder, cause=cause_of(error)
            ) from None
        return SavedTest(name, answer is not None, is_new=True)

    def _find_a_free_name(self, kind: str) -> str:
        taken = {path.stem.lower() for path in self._folder.iterdir()}
        names = (f"{kind}-{number}" for number in count(1))
        return next(name for name in names if name not in taken)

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
