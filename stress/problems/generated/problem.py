"""A generator and a reference as a Problem."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from stress.model.case import Case, Input, Plan, singly
from stress.model.limits import Limits
from stress.model.message import Counted, Message
from stress.model.outcome import Counterexample, Outcome, trimmed
from stress.model.problem import Attempt, Running, Runs
from stress.model.result import Covered, Explanation
from stress.model.tally import Dropped, Tally
from stress.model.verdict import CheckError, Verdict
from stress.model.words import brief, counted, in_bytes
from stress.problems.generated import cases, compare, steering
from stress.problems.generated.cases import Kind
from stress.problems.generated.generator import Generator, GeneratorFailed, Made
from stress.problems.generated.jury import Jury, request_for
from stress.problems.generated.shrink import Answers, Draws, shrink
from stress.problems.generated.supply import Supply
from stress.programs.fresh import USE_STDIN
from stress.storage import inputs

# After shrinking, so many more inputs are made, in case one is smaller and fails too.
_SAMPLES, _SAMPLES_BY_SEED = 150, 1000
_EDGE_CASES = 60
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
    only: Input | None = None
    # Inputs that have passed, each with whether there was a fast engine. They need not run again.
    _passed: set[tuple[Case, bool]] = field(default_factory=set)
    _dropped: dict[Case, Dropped] = field(default_factory=dict)
    _first_found: dict[Verdict, Input] = field(default_factory=dict)

    noun = "input"
    total = inf
    keeps_the_verdict = True

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_passed": set(), "_dropped": {}, "_first_found": {}}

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
        largest = steering.greatest()
        made = (each.attempt(largest) for each in self.supply.generators if each.is_steered)
        texts = [each.text for each in made if each]
        opening = islice(self.supply.opening([]), _EDGE_CASES)
        return self._answered(chain(map(cases.of_text, texts), opening))

    def examples(self) -> Iterable[Input]:
        return self._answered(self.supply.opening([]))

    def _answered(self, wanted: Iterable[Case]) -> Iterator[Input]:
        for case in wanted:
            [text] = self.supply.texts([case])
            if isinstance(text, str):
                answered = self.jury.answered(cases.as_input(case, text))
                if isinstance(answered, Input):
                    yield answered

    def run(self, program: Running, plan: Plan, tally: Tally) -> Runs:
        """The programs run ahead of each other, but the tally is changed only in order."""
        fast = program.fast_engine() is not None
        wanted = [case for batch in plan for case in batch.cases()]
        keys: deque[Case] = deque()

        def prepared() -> Iterator[Input | Dropped | GeneratorFailed | _Passed | None]:
            met = set()
            for case, text in zip(wanted, self.supply.texts(wanted), strict=True):
                given = cases.as_input(case, text) if isinstance(text, str) else None
                keys.append(given.key if given else case)
                if not given or given.key in met:
                    yield text if isinstance(text, GeneratorFailed) else None
                elif (given.key, fast) in self._passed:
                    yield _Passed(given)
                else:
                    met.add(given.key)
                    yield self._dropped.get(given.key) or given

        for item, outcome in program.run_each(self.jury.answer_each(prepared()), request_for):
            key = keys.popleft()
            if isinstance(item, Input):
                yield item, outcome
                if key in tally.coverage and key not in tally.failing:
                    self._remember_pass(key, fast)
                continue
            if isinstance(item, _Passed):
                tally.cover(item.given)
            elif isinstance(item, Dropped):
                tally.dropped[key] = self._dropped[key] = item
            elif item:
                self._count_failure(key, item, tally)
            yield None

    def _remember_pass(self, key: Case, fast: bool) -> None:
        if len(self._passed) < _REMEMBERED_PASSES:
            self._passed.add((key, fast))

    def _count_failure(self, case: Case, error: GeneratorFailed, tally: Tally) -> None:
        # It would fail like this in the user's own loop. A collection's is not theirs to mend.
        if case[0] == Kind.UNIFORM and not self.is_guessed:
            raise error
        # It made no input, so this counts once for each generator.
        tally.dropped[Kind.BIASED, case[1]] = Dropped(
            Message("{tool} fails on some draws", tool=error.tool), "", error.how
        )

    def grade(self, given: Input, outcome: Outcome) -> Counterexample | None:
        return self.jury.grade(given, outcome)

    def doubt(self, failure: Counterexample) -> Dropped | None:
        return self.jury.doubt(failure)

    def shrink(self, failure: Counterexample, attempt: Attempt) -> None:
        if self._is_a_doubtful_sample(failure) or failure.reason == USE_STDIN:
            return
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

        if smallest.case[0] in (Kind.UNIFORM, Kind.BIASED, Kind.TAPE):
            made = self.supply.made(smallest.case)
            if made and made.text == smallest.text:
                shrink_draws(self.supply.generators[smallest.case[1]], made)
        samples = _SAMPLES if self._is_steered else _SAMPLES_BY_SEED
        for generator, made in islice(self.supply.small_samples(), samples):
            attempt(iter(()))
            if made and fails(made.text):
                shrink_draws(generator, made)

    def smaller(self, failure: Counterexample, fast: bool) -> Plan:
        if self._is_a_doubtful_sample(failure):
            return iter(())
        return singly(self.supply.smaller_than(failure.given.size))

    def _is_a_doubtful_sample(self, failure: Counterexample) -> bool:
        """A smaller input would only hide that the file may be for another problem."""
        kind, index, *_ = failure.given.case
        return self.is_guessed and kind == Kind.FIXED and self.supply.fixed[index].is_a_sample

    def present(self, failure: Counterexample, tally: Tally, shrunk: bool) -> Counterexample:
        given = failure.given
        file = inputs.save(cases.digest_in(given.key), given.text)
        self._require_a_sound_reference(failure, tally)
        failure = replace(
            failure,
            expected=trimmed(given.expected),
            replay=("--input", str(file or "-")),
            file=file,
            fails_the_sample=self._is_a_doubtful_sample(failure) and failure.reason != USE_STDIN,
        )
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
        kind, index, *_ = failure.given.case
        is_stored = kind == Kind.FIXED and self.supply.fixed[index].answer is not None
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

    def explain(self, program: Running, failure: Counterexample) -> Explanation:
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
            has_opened=tally.has_opened or is_whole or bool(self.only),
        )

    def smaller_sweep(self, cases: int, fast: bool) -> str:
        return f"--cases {cases}"

    def close(self) -> None:
        for tool in *self.supply.tools, *self.jury.tools:
            tool.close()
