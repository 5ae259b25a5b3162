"""Check the answers to large inputs on which the reference gave none.

What only size can break is mostly a narrow integer. So the program is compared with a copy of
itself in which none can overflow, once that copy has agreed with it on the judged inputs.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from stress.inputs.source import Terms, opening_inputs
from stress.judges.judge import Prepared
from stress.judges.references import References
from stress.judges.validator import Validated
from stress.judges.vote import Panel
from stress.model.evidence import SHOWN, Finding, Gap
from stress.model.input import Input, digest_of
from stress.model.message import Message
from stress.model.run import Request, Run
from stress.model.verdict import CheckError
from stress.programs import allowance, loading, session
from stress.programs.build import Source
from stress.programs.engine import as_it_ran
from stress.programs.tool import Role, Tool
from stress.search.large.stage import Ran
from stress.search.large.trial import LIMIT_FACTOR, Trial, fresh_run
from stress.search.large.workbench import Workbench
from stress.storage import inputs

_JUDGED_INPUTS = 60  # Of the opening, on which a copy must agree. It gets the spread too.
_MOST_COPIES = 8  # Each needs a build.
_FASTER = Message("give a faster reference")
_NO_COPY = Gap(
    Message("the reference gave no answer at the limits, where an integer may overflow"), _FASTER
)
_FLOATS = Gap(
    Message("the reference gave no answer at the limits, where numbers are too long for a float"),
    _FASTER,
)
_BY_A_COPY = Message(
    "the reference is too slow here, so the expected output is from a copy of your file with "
    "64-bit integers, which agrees with it on the smaller inputs"
)
# Code that computes with floats, by grammar. In JavaScript every number is one.
_USES_FLOATS = {
    "python": r"(?<!/)/(?!/)|\*\*\W*\d*\.|\b(?:sqrt|log\w*|float|numpy|math\.pow)\b",
    "javascript": "",
    "typescript": "",
}
_NAMES_FLOATS = r"\b(?:[dD]ouble|[fF]loat\w*|f64|to_f|[sS]qrt|[pP]ow|[lL]og(?:2|10)?)\b"


class Answers(NamedTuple):
    finding: Finding
    is_by_a_copy: bool = False
    failure: Trial | None = None  # The bench's judge is then the copy.
    replay: tuple[str, ...] = ()  # The arguments that make the copy a reference.


def checked(bench: Workbench, ran: Sequence[Ran]) -> Answers:
    """What is known of the answers to these inputs, which the program has run without a fault."""
    if unchecked := next((each.unchecked for each in ran if each.unchecked), None):
        return Answers(unchecked)
    if not (unanswered := [each for each in ran if not each.has_an_answer]):
        return Answers(SHOWN)
    if bench.target.solution.run is not None:  # We know nothing of its language.
        return Answers(_NO_COPY)
    if not (source := bench.program.source):  # It is a Python callable.
        return Answers(SHOWN)
    from stress.repair import wide_copies  # ast-grep is slow to import.

    answers = Answers(SHOWN)
    if wide_copies.has_narrow_integers(source):
        answers = _Comparison(bench, source, ran).of(unanswered)
    if answers.finding is SHOWN and _may_lose_digits(source, ran):
        return Answers(_FLOATS)
    return answers


def _may_lose_digits(source: Source, ran: Sequence[Ran]) -> bool:
    """Whether it uses floats, and only inputs with no answer have numbers too long for them."""
    long_ones = [each for each in ran if each.has_a_long_number]
    if not long_ones or any(each.has_an_answer for each in long_ones):
        return False
    return bool(source.find(_USES_FLOATS.get(source.language.grammar, _NAMES_FLOATS)))


@dataclass
class _Comparison:
    bench: Workbench
    source: Source
    ran: Sequence[Ran]
    _overflow_line: int | None = None  # Where a copy that checks its arithmetic stopped.

    def of(self, unanswered: Sequence[Ran]) -> Answers:
        """Compare the program with the first copy that can be trusted, and answers them all."""
        from stress.repair import wide_copies

        waiting, lines = list(wide_copies.first(self.source)), list[int]()
        for _ in range(_MOST_COPIES):
            if not waiting:
                break
            copy = waiting.pop(0)
            tool, self._overflow_line = self._as_a_tool(copy.source), None
            if self.bench.do(self._agrees, tool) and (answers := self._with(tool, unanswered)):
                return answers
            if self._overflow_line and self._overflow_line not in lines:
                lines.append(self._overflow_line)
                waiting = list(wide_copies.wider(self.source, copy, self._overflow_line))
        if lines:
            reason = Message(
                "an integer overflows on line {line}, and no reference judged the limits",
                line=lines[0],
            )
            return Answers(Gap(reason, Message("make it wider, or give a faster reference")))
        return Answers(_NO_COPY)

    def _as_a_tool(self, copy: Source) -> Tool:
        if copy.entry:  # The types of its parameters may have changed.
            from stress.programs.entries import finding

            name, language = copy.entry.signature.name, copy.language_name
            copy = replace(copy, entry=finding.of(Path(copy.name), copy.text, language, name, None))
        limits = allowance.of_a_tool(self.bench.program.limits)
        program = self.bench.released(loading.unbuilt(replace(copy, is_edited=True), limits))
        return Tool(Role.REFERENCE, Message("with 64-bit integers"), program)

    def _agrees(self, copy: Tool) -> bool:
        """Whether the copy builds, and prints what the program does where that was judged right."""
        try:
            copy.build()
        except CheckError:
            return False
        judged = list(self._judged_inputs())
        with session.borrow(self.bench.program) as running:
            own_runs = [run for _, run in running.run_each(judged, _request)]
        with session.borrow(copy.program) as running:
            for (_, theirs), run in zip(running.run_each(judged, _request), own_runs, strict=True):
                if not run.fault and (self._has_stopped(theirs) or theirs.output != run.output):
                    return False
        return True

    def _judged_inputs(self) -> Iterator[Input]:
        problem, large = self.bench.job.problem, self.bench.inputs
        opening = islice(opening_inputs(problem.sources, Terms()), _JUDGED_INPUTS)
        spread = problem.spread.inputs() if problem.spread else ()
        answered = (large.make(each.origin) for each in self.ran if each.has_an_answer)
        return filter(None, chain(opening, spread, answered))

    def _with(self, copy: Tool, unanswered: Sequence[Ran]) -> Answers | None:
        """Compare the outputs. None if the copy fails on an input."""
        bench = self.bench

        def output_of(ran: Ran) -> tuple[Input | None, Run]:
            given = bench.inputs.make(ran.origin)
            return given, copy.run_fresh(Request(given.text)) if given else Run()

        for start in range(0, len(unanswered), bench.jobs):
            wave = unanswered[start : start + bench.jobs]
            for ran, (given, run) in zip(wave, bench.map(output_of, wave), strict=True):
                if not given or self._has_stopped(run):
                    return None
                if digest_of(run.output) != ran.output_digest and (
                    failure := self._failure(copy, given)
                ):
                    return failure
        return Answers(SHOWN, is_by_a_copy=True)

    def _has_stopped(self, run: Run) -> bool:
        found = re.search(r"(?s)overflow.*?\.(?:java|cs):(\d+)|\.rs:(\d+):.*overflow", run.errors)
        if found:
            self._overflow_line = int(found[1] or found[2])
        return bool(run.fault)

    def _failure(self, copy: Tool, given: Input) -> Answers | None:
        """Judge the program with the copy as its reference. If it fails, keep that judge."""
        bench, problem = self.bench, self.bench.job.problem
        assert problem.planner
        assert copy.program.source
        panel = Panel([copy], [], {}, problem.comparison)
        references = References(panel, problem.usual, copy.program.limits, notes=(_BY_A_COPY,))
        judge = Validated(references, problem.planner.validator, problem.usual, spares_passes=True)
        patient = bench.with_limits(LIMIT_FACTOR * bench.program.limits.seconds)
        run = bench.do(fresh_run, patient, given)
        ruling = bench.do(judge.rule_again, as_it_ran(run), given)
        if not ruling.failed:
            return None
        bench.job = replace(
            bench.job, problem=replace(problem, judge=judge, tools=[*problem.tools, copy])
        )
        file = inputs.save_a_program(copy.program.source.text, Path(self.source.name).suffix)
        replay = ("--reference", str(file)) if file else ()
        return Answers(SHOWN, True, Trial(ruling, Prepared()), replay)


def _request(given: Input) -> Request:
    return Request(given.text)
