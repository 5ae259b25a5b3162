"""Decide what is right for an input, or that it cannot be judged through no fault of the user's."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace

from stress.explain import sanitizers
from stress.model.case import Input
from stress.model.limits import MB
from stress.model.outcome import Counterexample, Outcome, trimmed
from stress.model.tally import Dropped
from stress.model.verdict import CheckError, Verdict
from stress.model.words import brief
from stress.problems.generated import compare
from stress.problems.generated.tool import MAX_MEGABYTES, Tool, failure_of

CONTRADICTS = "contradicts a stored answer"


@dataclass(frozen=True)
class Jury:
    references: Sequence[Tool]  # Run on every input. The first gives the expected output.
    spare_references: Sequence[Tool]  # Built and run only to check a failure.
    sanitized_reference: Tool | None
    validator: Tool | None
    checker: Tool | None
    tolerance: float | None
    validates_only_failures: bool  # Which spares most files a slow build.
    accepted_seconds: float  # The time limit that the reference kept on the judge, or infinity.

    @property
    def tools(self) -> list[Tool]:
        others = self.sanitized_reference, self.validator, self.checker
        return [*self.references, *self.spare_references, *filter(None, others)]

    def answered(self, given: Input, stored_answer: str | None = None) -> Input | Dropped:
        """The input with its expected output."""
        if not self.validates_only_failures and (refusal := self._refusal(given)):
            return refusal
        first, *others = self.references
        if (outcome := first.run(given.text)).fault:
            return _dropped(f"{first} fails on it", given, outcome)
        given = given._replace(expected=outcome.output)
        if stored_answer is not None:
            if self._complaint(given.text, stored_answer, outcome.output) is not None:
                return _differing(f"{first} {CONTRADICTS}", given, stored_answer)
            given = given._replace(expected=stored_answer)
        dissents = (self._dissent(other, given, other.run(given.text)) for other in others)
        return next(filter(None, dissents), given)

    def grade(self, given: Input, outcome: Outcome) -> Counterexample | None:
        if outcome.fault:
            return Counterexample(given, outcome, outcome.fault, outcome.detail, given.key)
        try:
            reason = self._complaint(given.text, given.expected, outcome.output)
        except CheckError:
            if not self.checkers_refusal(given):
                raise
            reason = ""  # `doubt` drops it.
        if reason is None:
            return None
        return Counterexample(given, outcome, Verdict.WRONG_ANSWER, reason, given.key)

    def doubt(self, failure: Counterexample) -> Dropped | None:
        """The slower checks, which only a failure has to pass."""
        given, first = failure.given, self.references[0]
        if self.validates_only_failures:  # Otherwise `answered` has validated it.
            with ThreadPoolExecutor(1) as meanwhile:  # The first failure waits for two builds.
                if self.sanitized_reference:
                    meanwhile.submit(self.sanitized_reference.build)
                if refusal := self._refusal(given):
                    return refusal
        again = first.run(given.text, fresh=True)
        if dissent := self._dissent(first, given, again) or self._as_costly(failure, again):
            return dissent
        if failure.verdict is Verdict.WRONG_ANSWER and (refusal := self.checkers_refusal(given)):
            return refusal
        # Either may fail to build, which says nothing about this input.
        with suppress(CheckError):
            checked = self.sanitized_reference
            if checked and sanitizers.reported(outcome := checked.run(given.text)):
                outcome = replace(outcome, errors="")
                return _dropped(f"{first} has undefined behaviour on it", given, outcome)
        for spare in self.spare_references:
            with suppress(CheckError):
                if dissent := self._dissent(spare, given, spare.run(given.text)):
                    return dissent
        return None

    def checkers_refusal(self, given: Input) -> Dropped | None:
        """Whether the checker fails or refuses even the reference's own output."""
        if not self.checker:
            return None
        output, reason = (
            given.expected,
            f"{self.checker} refuses the output of {self.references[0]}",
        )
        try:
            complaint = compare.checkers_complaint(self.checker, given.text, output, output)
        except CheckError as error:
            complaint = str(error)
        return Dropped(reason, brief(given.text), complaint) if complaint else None

    def _refusal(self, given: Input) -> Dropped | None:
        if self.validator and (outcome := self.validator.run(given.text)).fault:
            return _dropped(f"{self.validator} refuses it", given, outcome)
        return None

    def _complaint(self, stdin: str, expected: str, output: str) -> str | None:
        if self.checker:
            if trimmed(expected) == trimmed(output):
                return None
            return compare.checkers_complaint(self.checker, stdin, output, expected)
        if compare.are_alike(expected, output):
            return None
        if self.tolerance is not None and not compare.first_difference(
            expected, output, self.tolerance
        ):
            return None
        if expected.split() == output.split():
            return "the values are right, but the spaces or line breaks are not"
        return ""

    def _as_costly(self, failure: Counterexample, theirs: Outcome) -> Dropped | None:
        """A limit says nothing if a right solution cannot keep well inside it either."""
        given, first = failure.given, self.references[0]
        if failure.verdict is Verdict.OUTPUT_LIMIT and 2 * len(theirs.output) > MAX_MEGABYTES * MB:
            return _dropped(f"{first} prints nearly as much", given, Outcome())
        if failure.verdict is Verdict.TIME_LIMIT and (theirs.seconds or 0) > self.accepted_seconds:
            return _dropped(f"{first} passes the time limit too", given, Outcome())
        return None

    def _dissent(self, reference: Tool, given: Input, outcome: Outcome) -> Dropped | None:
        first = self.references[0]
        if outcome.fault:
            return _dropped(f"{reference} fails on it", given, outcome)
        if self._complaint(given.text, given.expected, outcome.output) is None:
            return None
        how = "changes its output" if reference is first else f"disagrees with {first.name}"
        return _differing(f"{reference} {how}", given, outcome.output)


def _dropped(reason: str, given: Input, outcome: Outcome) -> Dropped:
    is_slow = outcome.fault is Verdict.TIME_LIMIT
    return Dropped(reason, brief(given.text), failure_of(outcome), is_slow)


def _differing(reason: str, given: Input, other: str) -> Dropped:
    return Dropped(reason, brief(given.text), f"{brief(given.expected)} against {brief(other)}")
