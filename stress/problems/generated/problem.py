"""A generator and a reference as a Problem."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from stress.model.case import Case, Input, Plan, singly
from stress.model.counterexample import Counterexample
from stress.model.dropped import Dropped
from stress.model.limits import Limits
from stress.model.message import Counted, Message
from stress.model.problem import Attempt, Runs
from stress.model.result import Covered, Explanation
from stress.model.run import Cause, Request, Run, trimmed
from stress.model.tally import Tally
from stress.model.thin import Thin
from stress.model.verdict import CheckError, Verdict
from stress.model.words import brief, counted, in_bytes
from stress.problems.generated import cases, compare, steering
from stress.problems.generated.cases import Kind
from stress.problems.generated.generator import Generator, GeneratorFailed, Made
from stress.problems.generated.jury import Jury
from stress.problems.generated.review import reviewed
from stress.problems.generated.shrink import Answers, Draws, shrink
from stress.problems.generated.supply import Supply
from stress.programs.session import Session
from stress.storage import inputs

# After shrinking, so many more inputs are made, in case one is smaller and fails too.
_SAMPLES, _SAMPLES_BY_SEED = 150, 1000
_EDGE_CASES = 60
_FEW_INPUTS = 20  # Of the 150 runs of an opening, most generators make over 100.
_PLAIN_BYTES = 2**20  # At most so much is run to see whether plain draws fail too.
_REMEMBERED_PASSES = 100_000  # Inputs that come again are mostly among the first.


class _Passed(NamedTuple):
    given: Input


@dataclass
class Generated:
    name: str
    history_name: str
    limits: Limits
    supply: Supply
    jury: Jury
    is_guessed: bool
    is_a_collections: bool  # Whether the generators are, and so are not the user's to mend.
    only: Input | None = None
    weakness: Thin | None = None  # Of the judging, whatever the inputs.
    # Inputs that have passed, each with whether there was a fast engine. They need not run again.
    _passed: set[tuple[Case, bool]] = field(default_factory=set)
    # A reference's trouble can cost a time limit, and a review a few processes, so both are kept.
    _unanswered: dict[Case, Dropped] = field(default_factory=dict)
    _doubts: dict[tuple[Case, Verdict], Dropped] = field(default_factory=dict)
    _plain_passes: int = 0  # Inputs with uniform draws, if none of them has failed.
    _first_found: dict[Verdict, Input] = field(default_factory=dict)

    noun = "input"
    total = inf
    keeps_the_verdict = True

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_passed": set(), "_unanswered": {}, "_doubts": {}, "_first_found": {}}

    @property
    def identity(self) -> dict[str, str]:
        return {Message("another problem"): self.history_name}

    def input(self, case: Case) -> Input | None:
        text = self.supply.text(case)
        return None if text is None else cases.as_input(case, text)

    def opening(self, fast: bool, remembered: list[Case]) -> Iterable[Plan]:
        return [singly(self.supply.opening(remembered))]

    def after_the_opening(self, fast: bool, tally: Tally) -> Iterable[Plan]:
        return [singly(self.supply.after_the_opening(tally))]

    def edge_cases(self) -> Iterable[Input]:
        """Sizes are drawn first, so the greatest draws come first."""
        opening = islice(self.supply.opening([]), _EDGE_CASES)
        return self._answered(chain(self.supply.greatest, opening))

    def examples(self) -> Iterable[Input]:
        return self._answered(self.supply.opening([]))

    def _answered(self, wanted: Iterable[Case]) -> Iterator[Input]:
        for case in wanted:
            [text] = self.supply.texts([case])
            if isinstance(text, str):
                answered = self.jury.answered(cases.as_input(case, text))
                if not answered.doubt:
                    yield answered

    def run(self, program: Session, plan: Plan, tally: Tally) -> Runs:
        """The programs run ahead of each other, but the tally is changed only in order."""
        fast = program.fast_engine() is not None
        wanted = [case for batch in plan for case in batch.cases()]

        def prepared() -> Iterator[Input | GeneratorFailed | _Passed | None]:
            met = set()
            for case, text in zip(wanted, self.supply.texts(wanted), strict=True):
                if not isinstance(text, str):
                    yield text
                    continue
                given = cases.as_input(case, text)
                if (given.key, fast) in self._passed:
                    yield _Passed(given)
                elif given.key in met:
                    yield None
                else:
                    met.add(given.key)
                    doubt = self._unanswered.get(given.key)
                    yield given._replace(doubt=doubt) if doubt else given

        runs = program.run_each(self.jury.answer_each(prepared()), _request)
        for case, (item, outcome) in zip(wanted, runs, strict=True):
            if isinstance(item, Input):
                yield item, outcome
                if item.doubt and not item.doubt.outputs:
                    self._unanswered[item.key] = item.doubt
                elif item.key in tally.coverage and item.key not in tally.failing:
                    self._remember_pass(item.key, fast)
                continue
            if isinstance(item, _Passed):
                tally.cover(item.given)
            elif item:
                self._count_failure(case, item, tally)
            yield None

    def _remember_pass(self, key: Case, fast: bool) -> None:
        if len(self._passed) < _REMEMBERED_PASSES:
            self._passed.add((key, fast))

    def _count_failure(self, case: Case, error: GeneratorFailed, tally: Tally) -> None:
        # It would fail like this in the user's own loop. A collection's is not theirs to mend.
        if case[0] == Kind.UNIFORM and not self.is_a_collections:
            raise error
        # It made no input, so this counts once for each generator.
        tally.dropped[Kind.BIASED, case[1]] = Dropped(
            Message("{tool} fails on some draws", tool=error.tool), "", error.how
        )

    def grade(self, given: Input, outcome: Run) -> Counterexample | None:
        return self.jury.grade(given, outcome)

    def review(self, program: Session, failure: Counterexample) -> Counterexample | None:
        key = failure.given.key, failure.verdict
        if doubt := self._doubts.get(key):
            return replace(failure, given=failure.given._replace(doubt=doubt))
        found = reviewed(self.jury, failure, None if self.only else lambda: self.supply.usual)
        if found and found.given.doubt:
            self._doubts[key] = found.given.doubt
        elif found and self.is_guessed and found.given.case in self.supply.samples:
            return replace(found, fails_the_sample=not self._passes_another(program, found))
        return found

    def _passes_another(self, program: Session, failure: Counterexample) -> bool:
        """Whether the file is right on some usual input, and so is for this problem."""
        others = (cases.of_text(t) for t in chain(*self.supply.usual) if t != failure.input)
        for given in self._answered(others):
            other = self.grade(given, program.run(Request(given.text)))
            if not other or other.verdict is Verdict.TIME_LIMIT:  # More would take too long.
                return not other
        return False

    def shrink(self, failure: Counterexample, attempt: Attempt, tally: Tally) -> None:
        # A smaller input would only hide that the file may be for another problem.
        if failure.fails_the_sample or failure.run.cause is Cause.LOCAL_FILE:
            return
        if not self.jury.validator and failure.given.case[0] > Kind.UNIFORM:
            failure = self._after_plain_draws(failure, attempt, tally)
        smallest, tried = failure.given, {failure.given.key}
        self._first_found.setdefault(failure.verdict, smallest)

        def fails(text: str) -> bool:
            nonlocal smallest
            if cases.size_of(text) >= smallest.size or (key := cases.key_of(text)) in tried:
                return False
            tried.add(key)
            smallest = attempt(singly([cases.of_text(text)])).given
            return smallest.key == key

        def shrink_draws(generator: Generator, made: Made) -> None:
            def make(answers: Answers) -> Made | None:
                attempt(iter(()))  # Ends the shrinking if its time is up.
                return generator.attempt(steering.replayed(answers, made.seed))

            if generator.is_steered:
                shrink(Draws(made, make, fails))

        if smallest.case[0] >= Kind.UNIFORM:
            made = self.supply.made(smallest.case)
            if made and made.text == smallest.text:
                shrink_draws(self.supply.generators[smallest.case[1]], made)
        samples = _SAMPLES if self._is_steered else _SAMPLES_BY_SEED
        for generator, made in islice(self.supply.small_samples(), samples):
            attempt(iter(()))
            if made and fails(made.text):
                shrink_draws(generator, made)

    def _after_plain_draws(
        self, failure: Counterexample, attempt: Attempt, tally: Tally
    ) -> Counterexample:
        """See whether the program also fails on inputs that the generator makes by itself."""
        wanted, keys, room = self.supply.uniform(), {}, _PLAIN_BYTES
        for case, text in zip(wanted, self.supply.texts(wanted), strict=True):
            if isinstance(text, str):
                keys[cases.key_of(text)], room = case, room - len(text)
            if room < 0:
                break
        if tally.failing.keys().isdisjoint(keys):
            failure = attempt(singly(keys.values()))
        if tally.failing.keys().isdisjoint(keys):
            self._plain_passes = sum(key in tally.coverage for key in keys)
        return failure

    def smaller(self, failure: Counterexample, fast: bool) -> Plan:
        if failure.fails_the_sample:
            return iter(())
        return singly(self.supply.smaller_than(failure.given.size))

    def present(self, failure: Counterexample, tally: Tally, shrunk: bool) -> Counterexample:
        given = failure.given
        file = inputs.save(cases.digest_in(given.key), given.text)
        self._require_a_sound_reference(failure, tally)
        failure = replace(
            failure,
            expected=trimmed(given.expected),
            replay=("--input", str(file or "-")),
            file=file,
            fails_the_sample=failure.fails_the_sample and failure.run.cause is not Cause.LOCAL_FILE,
        )
        if self._plain_passes:
            note = Message(
                "it took forced draws to find: {inputs} with plain random ones passed. If the "
                "statement rules this input out, give a --validator",
                inputs=counted(self._plain_passes, "input"),
            )
            failure = replace(failure, given=given._replace(notes=(*given.notes, note)))
        if failure.verdict is Verdict.WRONG_ANSWER and not self.jury.checker:
            at = compare.first_difference(given.expected, failure.actual, self.jury.tolerance)
            failure = replace(failure, difference=at)
        if not shrunk:
            return failure
        if self._all_ran(tally, below=given):
            about = Message("the smallest that the generator can make")
            if tally.has_smaller_failure(failure):
                about = Message("the smallest with this verdict that the generator can make")
            return replace(failure, minimal="proved", about_input=about)
        how = self._how_shrunk(self._first_found.get(failure.verdict, given), given)
        return replace(failure, minimal="local" if self._is_steered else None, about_input=how)

    def _require_a_sound_reference(self, failure: Counterexample, tally: Tally) -> None:
        """One that is wrong on a stored answer may as well be wrong here."""
        is_stored = self.jury.stored_answer(failure.given) is not None
        for dropped in tally.dropped.values() if failure.verdict is Verdict.WRONG_ANSWER else ():
            if dropped.discredits_the_reference and not is_stored:
                raise CheckError(
                    Message(
                        "the outputs differ on {input}, but {dropped}",
                        input=brief(failure.input),
                        dropped=dropped,
                    )
                )

    def _how_shrunk(self, first: Input, last: Input) -> str:
        if last.case[0] == Kind.FIXED:
            return Message("the fixed input {name}", name=self.supply.fixed[last.case[1]].name)
        for generator in () if self._is_steered else self.supply.generators:
            return Message(
                "the smallest failure met; {generator} cannot be shrunk: {why}",
                generator=generator.tool.name,
                why=generator.why_unsteered,
            )
        if first.key == last.key:
            return Message("no smaller one was found")
        lines = [len(each.text.splitlines()) for each in (first, last)]
        if lines[0] > lines[1]:
            return Counted(
                "shrunk from {count} line", "shrunk from {count:,} lines", count=lines[0]
            )
        if len(first.text) == len(last.text):
            return Message("shrunk from an input of the same length")
        return Message("shrunk from {size}", size=in_bytes(len(first.text)))

    @property
    def _is_steered(self) -> bool:
        return any(generator.is_steered for generator in self.supply.generators)

    def _all_ran(self, tally: Tally, below: Input | None = None) -> bool:
        """Whether every input that the generators can make has run, or every smaller one."""
        if not self.supply.generators or not self.supply.is_all_known:
            return False
        known = self.supply.known()
        if below:
            smaller = (key for key, size in known.items() if size < below.size)
            return below.key in known and all(key in tally.coverage for key in smaller)
        # An input from outside the walk would show that the seed matters after all.
        is_whole = tally.coverage.cases <= len(known) + len(self.supply.fixed)
        return is_whole and all(key in tally.coverage or key in tally.dropped for key in known)

    def explain(self, program: Session, failure: Counterexample) -> Explanation:
        return Explanation()

    def covered(self, tally: Tally) -> Covered:
        count, is_whole = tally.coverage.cases, self._all_ran(tally)
        words = counted(count, "input")
        if is_whole and tally.dropped:
            words = Message(
                "{inputs}: all that the generator can make, except those dropped", inputs=words
            )
        elif is_whole:
            words = Message("{inputs}: all that the generator can make", inputs=words)
        return Covered(
            cases=count,
            words=Message(
                "{inputs}; the largest has {size}", inputs=words, size=in_bytes(tally.largest)
            ),
            failures=len(tally.failing),
            thin=self.weakness or self._why_thin(tally, is_whole),
        )

    def _why_thin(self, tally: Tally, is_whole: bool) -> Thin | None:
        generators, fixed = self.supply.generators, self.supply.fixed
        if tally.unjudged:
            return Thin.UNJUDGED_FAILURE
        if tally.answers == {""}:
            return Thin.NO_OUTPUT
        if self.only or [each.content for each in fixed] == [""]:  # There is no other input.
            return None
        if not (tally.has_opened or is_whole):
            return Thin.STOPPED_EARLY
        if not generators:
            return Thin.NO_GENERATOR
        made = tally.coverage.cases - len(fixed)
        if made < _FEW_INPUTS and any(each.ignores_its_seed for each in generators):
            return Thin.SEED_IGNORED
        if made < (2 if is_whole else _FEW_INPUTS):
            return Thin.FEW_INPUTS
        return Thin.ONE_ANSWER if len(tally.answers) == 1 else None

    def smaller_sweep(self, cases: int, fast: bool) -> str:
        return f"--cases {cases}"

    def close(self) -> None:
        for tool in *self.supply.tools, *self.jury.tools:
            tool.close()


def _request(item: object) -> Request | None:
    """An input that cannot be judged still runs, since it may show a crash or a difference."""
    return Request(item.text) if isinstance(item, Input) and item.is_valid else None
