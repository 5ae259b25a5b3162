"""Decide what is right for an input, or that it cannot be judged through no fault of the user's."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from stress.explain import sanitizers
from stress.model.case import Case, Input
from stress.model.limits import MB
from stress.model.message import Message
from stress.model.outcome import Counterexample, Outcome, trimmed
from stress.model.problem import Item, Request
from stress.model.tally import Dropped
from stress.model.verdict import CheckError, Verdict
from stress.model.words import brief
from stress.problems.generated import checker, compare
from stress.problems.generated.tool import MAX_MEGABYTES, Tool, failure_of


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
    stored_answers: Mapping[Case, str]

    @property
    def tools(self) -> list[Tool]:
        others = self.sanitized_reference, self.validator, self.checker
        return [*self.references, *self.spare_references, *filter(None, others)]

    def answered(self, given: Input) -> Input | Dropped:
        """The input with its expected output."""
        [answered] = self.answer_each([given])
        return answered

    def answer_each(self, items: Iterable[Input | Item]) -> Iterator[Input | Dropped | Item]:
        """Each program takes many inputs at a time. Whatever is not an input passes through."""
        steps = [(self.references[0], self._answered)]
        steps += ((other, partial(self._agreed, other)) for other in self.references[1:])
        if self.validator and not self.validates_only_failures:
            steps.insert(0, (self.validator, self._validated))
        answers: Iterator[Input | Dropped | Item] = iter(items)
        for tool, step in steps:
            answers = _after(tool, step, answers)
        return answers

    def _validated(self, given: Input, outcome: Outcome) -> Input | Dropped:
        return (
            _dropped(Message("{tool} refuses it", tool=self.validator), given, outcome)
            if outcome.fault
            else given
        )

    def _answered(self, given: Input, outcome: Outcome) -> Input | Dropped:
        first = self.references[0]
        if outcome.fault:
            return _dropped(Message("{tool} fails on it", tool=first), given, outcome)
        answered = given._replace(expected=outcome.output)
        stored = self.stored_answers.get(given.case)
        if stored is None:
            return answered
        if self._complaint(given.text, stored, outcome.output) is not None:
            dropped = _differing(
                Message("{tool} contradicts a stored answer", tool=first), answered, stored
            )
            return dropped._replace(discredits_the_reference=True)
        return given._replace(expected=stored)

    def _agreed(self, reference: Tool, given: Input, outcome: Outcome) -> Input | Dropped:
        return self._dissent(reference, given, outcome) or given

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
        if self.validator and self.validates_only_failures:
            with ThreadPoolExecutor(1) as meanwhile:  # The first failure waits for two builds.
                if self.sanitized_reference:
                    meanwhile.submit(self.sanitized_reference.build)
                validated = self._validated(given, self.validator.run(given.text))
            if isinstance(validated, Dropped):
                return validated
        again = first.run_fresh(given.text)
        if dissent := self._dissent(first, given, again) or self._as_costly(failure, again):
            return dissent
        if failure.verdict is Verdict.WRONG_ANSWER and (refusal := self.checkers_refusal(given)):
            return refusal
        # Either may fail to build, which says nothing about this input.
        with suppress(CheckError):
            checked = self.sanitized_reference
            if checked and sanitizers.reported(outcome := checked.run(given.text)):
                outcome = replace(outcome, errors="")
                return _dropped(
                    Message("{tool} has undefined behaviour on it", tool=first), given, outcome
                )
        for spare in self.spare_references:
            with suppress(CheckError):
                if dissent := self._dissent(spare, given, spare.run(given.text)):
                    return dissent
        return None

    def checkers_refusal(self, given: Input) -> Dropped | None:
        """Whether the checker fails or refuses even the reference's own output."""
        if not self.checker:
            return None
        output = given.expected
        reason = Message(
            "{checker} refuses the output of {reference}",
            checker=self.checker,
            reference=self.references[0],
        )
        try:
            complaint = checker.complaint(self.checker, given.text, output, output)
        except CheckError as error:
            complaint = str(error)
        return Dropped(reason, brief(given.text), complaint) if complaint else None

    def _complaint(self, stdin: str, expected: str, output: str) -> str | None:
        if self.checker:
            if trimmed(expected) == trimmed(output):
                return None
            return checker.complaint(self.checker, stdin, output, expected)
        if compare.are_alike(expected, output):
            return None
        if self.tolerance is not None and not compare.first_difference(
            expected, output, self.tolerance
        ):
            return None
        if expected.split() == output.split():
            return Message("the values are right, but the spaces or line breaks are not")
        return ""

    def _as_costly(self, failure: Counterexample, theirs: Outcome) -> Dropped | None:
        """A limit says nothing if a right solution cannot keep well inside it either."""
        given, first = failure.given, self.references[0]
        if failure.verdict is Verdict.OUTPUT_LIMIT and 2 * len(theirs.output) > MAX_MEGABYTES * MB:
            return _dropped(Message("{tool} prints nearly as much", tool=first), given, Outcome())
        if failure.verdict is Verdict.TIME_LIMIT and (theirs.seconds or 0) > self.accepted_seconds:
            return _dropped(
                Message("{tool} passes the time limit too", tool=first), given, Outcome()
            )
        return None

    def _dissent(self, reference: Tool, given: Input, outcome: Outcome) -> Dropped | None:
        first = self.references[0]
        if outcome.fault:
            return _dropped(Message("{tool} fails on it", tool=reference), given, outcome)
        if self._complaint(given.text, given.expected, outcome.output) is None:
            return None
        if reference is first:
            reason = Message("{tool} changes its output", tool=reference)
        else:
            reason = Message("{tool} disagrees with {other}", tool=reference, other=first.name)
        return _differing(reason, given, outcome.output)


def _after(
    tool: Tool, step: Callable[[Input, Outcome], Input | Dropped], items: Iterator[Input | Item]
) -> Iterator[Input | Dropped | Item]:
    for item, outcome in tool.run_each(items, request_for):
        yield step(item, outcome) if isinstance(item, Input) else item


def request_for(item: object) -> Request | None:
    return Request(item.text) if isinstance(item, Input) else None


def _dropped(reason: str, given: Input, outcome: Outcome) -> Dropped:
    is_slow = outcome.fault is Verdict.TIME_LIMIT
    return Dropped(reason, brief(given.text), failure_of(outcome), is_slow)


def _differing(reason: str, given: Input, other: str) -> Dropped:
    return Dropped(
        reason,
        brief(given.text),
        Message("{one} against {other}", one=brief(given.expected), other=brief(other)),
    )
