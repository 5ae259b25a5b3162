"""Decide what is right for an input, or that it cannot be judged through no fault of the user's."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from stress.model.case import Case, Input
from stress.model.counterexample import Counterexample
from stress.model.dropped import Dropped
from stress.model.message import Message
from stress.model.run import Cause, Request, Run, trimmed
from stress.model.verdict import LIMITS, CheckError, Verdict
from stress.model.words import brief
from stress.problems.generated import checker, compare
from stress.programs.engine import Item
from stress.programs.tool import Tool, failure_of


@dataclass(frozen=True)
class Jury:
    references: Sequence[Tool]  # Run on every input. The first gives the expected output.
    spare_references: Sequence[Tool]  # Built and run only to check a failure.
    second_builds: Mapping[str, Tool]  # Of the references in C and C++, by their names.
    validator: Tool | None
    checker: Tool | None
    tolerance: float | None
    validates_only_failures: bool  # Which spares most files a slow build.
    accepted_seconds: float | None  # The time limit that the reference kept on the judge.
    stored_answers: Mapping[Case, str]  # By an input's key or, if a program prints it, its case.

    @property
    def tools(self) -> list[Tool]:
        others = *self.second_builds.values(), self.validator, self.checker
        return [*self.references, *self.spare_references, *filter(None, others)]

    def stored_answer(self, given: Input) -> str | None:
        return self.stored_answers.get(given.key, self.stored_answers.get(given.case))

    def answered(self, given: Input) -> Input:
        """The input with its expected output, or with a doubt."""
        [answered] = self.answer_each([given])
        return answered

    def answer_each(self, items: Iterable[Input | Item]) -> Iterator[Input | Item]:
        """Each program takes many inputs at a time. Whatever is not an input passes through."""
        steps = [(self.references[0], self._answered)]
        steps += ((other, partial(self._agreed, other)) for other in self.references[1:])
        if self.validator and not self.validates_only_failures:
            steps.insert(0, (self.validator, self.validated))
        answers: Iterator[Input | Item] = iter(items)
        for tool, step in steps:
            answers = _after(tool, step, answers)
        return answers

    def validated(self, given: Input, outcome: Run) -> Input:
        if not outcome.fault or self.stored_answer(given) is not None:
            return given
        refusal = dropped(Message("{tool} refuses it", tool=self.validator), given, outcome)
        return given._replace(doubt=refusal._replace(is_invalid=True))

    def _answered(self, given: Input, outcome: Run) -> Input:
        first, stored = self.references[0], self.stored_answer(given)
        if stored is None:
            if outcome.fault:
                return given._replace(doubt=self.dissent(first, given, outcome))
            return given._replace(expected=outcome.output)
        given = given._replace(expected=stored)
        if outcome.fault or self._complaint(given.text, stored, outcome.output) is None:
            return given
        if self.undefined_behaviour(first, given, outcome.output):
            return given
        reason = Message("{tool} contradicts a stored answer", tool=first)
        doubt = _differing(reason, given, outcome.output)
        return given._replace(
            doubt=doubt._replace(outputs=(stored,), discredits_the_reference=True)
        )

    def _agreed(self, reference: Tool, given: Input, outcome: Run) -> Input:
        if self.stored_answer(given) is not None:
            return given
        return given._replace(doubt=self.dissent(reference, given, outcome))

    def grade(self, given: Input, outcome: Run) -> Counterexample | None:
        """Where the answer is in doubt, an output that differs from any that may be right fails."""
        if outcome.fault:
            return Counterexample(
                given, outcome, outcome.fault.cause.verdict, outcome.fault.words, given.key
            )
        for expected in given.doubt.outputs if given.doubt else (given.expected,):
            try:
                reason = self._complaint(given.text, expected, outcome.output)
            except CheckError:
                if not self.checkers_refusal(given):
                    raise
                reason = ""  # The review drops it.
            if reason is not None:
                given = given._replace(expected=expected)
                return Counterexample(given, outcome, Verdict.WRONG_ANSWER, reason, given.key)
        return None

    def dissent(self, reference: Tool, given: Input, outcome: Run) -> Dropped | None:
        """Why a reference's run does not bear out the expected output, if it does not."""
        first = self.references[0]
        if outcome.fault:
            doubt = dropped(Message("{tool} fails on it", tool=reference), given, outcome)
            return doubt if reference is first else doubt._replace(outputs=(given.expected,))
        if self._complaint(given.text, given.expected, outcome.output) is None:
            return None
        if reference is first:
            reason = Message("{tool} changes its output", tool=reference)
        else:
            reason = Message("{tool} disagrees with {other}", tool=reference, other=first.name)
        return _differing(reason, given, outcome.output)

    def undefined_behaviour(self, reference: Tool, given: Input, output: str) -> Dropped | None:
        """Only such as can have changed the output: an overflow, or builds that differ."""
        with suppress(CheckError):  # A build that fails says nothing about this input.
            second = self.second_builds.get(reference.name)
            if second and (outcome := second.run(given.text)).verdict not in LIMITS:
                reason = Message("{tool} has undefined behaviour on it", tool=reference)
                if outcome.cause is Cause.OVERFLOW or outcome.status:
                    return dropped(reason, given, replace(outcome, errors=""))
                if self._complaint(given.text, output, outcome.output) is not None:
                    builds = Message(
                        "one build prints {one}, and another {other}",
                        one=brief(output),
                        other=brief(outcome.output),
                    )
                    return Dropped(reason, brief(given.text), builds)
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


def _after(
    tool: Tool, step: Callable[[Input, Run], Input], items: Iterator[Input | Item]
) -> Iterator[Input | Item]:
    for item, outcome in tool.run_each(items, _request):
        yield step(item, outcome) if isinstance(item, Input) and not item.doubt else item


def _request(item: object) -> Request | None:
    return Request(item.text) if isinstance(item, Input) and not item.doubt else None


def dropped(reason: str, given: Input, outcome: Run) -> Dropped:
    is_slow = outcome.verdict is Verdict.TIME_LIMIT
    return Dropped(reason, brief(given.text), failure_of(outcome), is_slow=is_slow)


def _differing(reason: str, given: Input, other: str) -> Dropped:
    both = Message("{one} against {other}", one=brief(given.expected), other=brief(other))
    return Dropped(reason, brief(given.text), both, (given.expected, other))
