"""Decide what is right for an input, or that it cannot be judged through no fault of the user's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from stress.explain import sanitizers
from stress.model.case import Input
from stress.model.outcome import Counterexample, Outcome
from stress.model.tally import Dropped
from stress.model.verdict import CheckError, Verdict
from stress.model.words import brief
from stress.problems.generated import compare
from stress.problems.generated.tool import Tool, failure_of


@dataclass(frozen=True)
class Jury:
    references: Sequence[Tool]  # Run on every input. The first gives the expected output.
    spare_references: Sequence[Tool]  # Built and run only to check a failure.
    sanitized_reference: Tool | None
    validator: Tool | None
    checker: Tool | None
    tolerance: float | None
    validates_only_failures: bool  # Which spares most files a slow build.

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
                return _differing(f"{first} contradicts its stored answer", given, stored_answer)
            given = given._replace(expected=stored_answer)
        return next(filter(None, (self._dissent(other, given) for other in others)), given)

    def grade(self, given: Input, outcome: Outcome) -> Counterexample | None:
        if outcome.fault:
            return Counterexample(given, outcome, outcome.fault, outcome.detail, given.key)
        reason = self._complaint(given.text, given.expected, outcome.output)
        if reason is None:
            return None
        return Counterexample(given, outcome, Verdict.WRONG_ANSWER, reason, given.key)

    def doubt(self, failure: Counterexample) -> Dropped | None:
        """The slower checks, which only a failure has to pass."""
        given, first = failure.given, self.references[0]
        if dissent := self._refusal(given) or self._dissent(first, given, fresh=True):
            return dissent
        if failure.verdict is Verdict.WRONG_ANSWER:
            self.require_a_fair_checker(given)
        # Either may fail to build, which says nothing about this input.
        with suppress(CheckError):
            checked = self.sanitized_reference
            if checked and sanitizers.reported(outcome := checked.run(given.text)):
                outcome = replace(outcome, errors="")
                return _dropped(f"{first} has undefined behaviour on it", given, outcome)
        for spare in self.spare_references:
            with suppress(CheckError):
                if dissent := self._dissent(spare, given):
                    return dissent
        return None

    def require_a_fair_checker(self, given: Input) -> None:
        if self.checker:
            output = given.expected
            if complaint := compare.checkers_complaint(self.checker, given.text, output, output):
                raise CheckError(
                    f"{self.checker} refuses the output of {self.references[0]} "
                    f"on {brief(given.text)}; {complaint}"
                )

    def _refusal(self, given: Input) -> Dropped | None:
        if self.validator and (outcome := self.validator.run(given.text)).fault:
            return _dropped(f"{self.validator} refuses it", given, outcome)
        return None

    def _complaint(self, stdin: str, expected: str, output: str) -> str | None:
        if self.checker:
            if compare.trimmed(expected) == compare.trimmed(output):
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

    def _dissent(self, reference: Tool, given: Input, fresh: bool = False) -> Dropped | None:
        outcome, first = reference.run(given.text, fresh=fresh), self.references[0]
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
