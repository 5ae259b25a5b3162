"""Compare a program with a copy of itself, on the inputs that the reference did not answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from stress.inputs.source import Terms, opening_inputs
from stress.judges.judge import Judge, Prepared
from stress.judges.references import References
from stress.judges.validator import Validated
from stress.judges.vote import Panel
from stress.limits.answers.answers import NO_COPY, Answers
from stress.limits.fair_runner import LIMIT_FACTOR, JudgedRun, fresh_run
from stress.limits.large_runs import Ran
from stress.limits.workbench import Workbench
from stress.model.evidence import SHOWN, Gap
from stress.model.input import Input, digest_of
from stress.model.message import Message
from stress.model.ruling import Ruling
from stress.model.run import Cause, Request, Run
from stress.model.verdict import CheckError
from stress.programs import allowance, loading
from stress.programs.builds.build import SourceCode
from stress.programs.engine import as_it_ran
from stress.programs.engines import session
from stress.programs.functions import finding
from stress.programs.patience import Patience
from stress.programs.tool import Role, Tool
from stress.repair import wide_copies
from stress.storage import inputs

_JUDGED_INPUTS = 60  # Of the opening, on which a copy must agree. It gets the spread too.
_MOST_COPIES = 8  # Each needs a build.
_BY_A_COPY = Message(
    "the reference is too slow here, so the expected output is from a copy of your file with "
    "64-bit integers, which agrees with it on the smaller inputs"
)
_LONG_INTEGER = re.compile(r"(?<![\d.])-?\d{10,19}(?![\d.])")


@dataclass
class CopyCheck:
    bench: Workbench
    source: SourceCode
    ran: Sequence[Ran]
    # The lines on which copies that check their arithmetic have stopped.
    _overflows: list[int] = field(default_factory=list)

    def compare(self, unanswered: Sequence[Ran]) -> Answers:
        """Compare the program with the first copy that can be trusted, and answers them all."""
        waiting = list(wide_copies.first_copies(self.source))
        for _ in range(_MOST_COPIES):
            if not waiting:
                break
            copy = waiting.pop(0)
            tool = self._as_a_tool(copy.source)
            known = len(self._overflows)
            agrees = self.bench.do(self._agrees, tool)
            answers = self._with(tool, unanswered) if agrees else None
            if answers:
                return answers
            if len(self._overflows) > known:
                waiting = list(wide_copies.wider_copies(self.source, copy, self._overflows[-1]))
        if self._overflows:
            reason = Message(
                "an integer overflows on line {line}, and no reference judged the limits",
                line=self._overflows[0],
            )
            return Answers(Gap(reason, Message("make it wider, or give a faster reference")))
        return Answers(NO_COPY)

    def _as_a_tool(self, copy: SourceCode) -> Tool:
        if copy.entry:  # The types of its parameters may have changed.
            name, language = copy.entry.signature.name, copy.language_name
            copy = replace(
                copy, entry=finding.find_entry(Path(copy.name), copy.text, language, name, None)
            )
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
        return chain(opening, spread, (given for given in answered if given))

    def _with(self, copy: Tool, unanswered: Sequence[Ran]) -> Answers | None:
        """Compare the outputs. None if the copy fails on an input, or may itself be wrong."""
        bench = self.bench

        def output_of(ran: Ran) -> tuple[Input | None, Run]:
            given = bench.inputs.make(ran.origin)
            return given, copy.run_fresh(Request(given.text)) if given else Run()

        for start in range(0, len(unanswered), bench.jobs):
            wave = unanswered[start : start + bench.jobs]
            for ran, (given, run) in zip(wave, bench.map(output_of, wave), strict=True):
                if not given or self._has_stopped(run):
                    return None
                if digest_of(run.output) == ran.output_digest:
                    continue
                judge, ruling = self._judged(copy, given)
                if ruling.failed:
                    is_explained = self._is_an_overflow(ruling)
                    return self._failure(copy, judge, ruling) if is_explained else None
        return Answers(SHOWN, is_by_a_copy=True)

    def _has_stopped(self, run: Run) -> bool:
        found = re.search(r"(?s)overflow.*?\.(?:java|cs):(\d+)|\.rs:(\d+):.*overflow", run.errors)
        if found:
            line = int(found[1] or found[2])
            if line not in self._overflows:
                self._overflows.append(line)
        return bool(run.fault)

    def _judged(self, copy: Tool, given: Input) -> tuple[Judge, Ruling]:
        """Judge the program with the copy as its reference."""
        bench, problem = self.bench, self.bench.job.problem
        assert problem.known_bounds
        panel = Panel([copy], [], {}, problem.key.comparison)
        tuning = bench.job.effort.tuning
        patience = Patience(tuning.waiting)
        references = References(
            panel, problem.usual, copy.program.limits, tuning.large, patience, notes=(_BY_A_COPY,)
        )
        judge = Validated(
            references, problem.known_bounds.validator, problem.usual, spares_passes=True
        )
        patient = bench.with_limits(LIMIT_FACTOR * bench.program.limits.seconds)
        run = bench.do(fresh_run, patient, given)
        return judge, bench.do(judge.rule_again, as_it_ran(run), given)

    def _is_an_overflow(self, ruling: Ruling) -> bool:
        """Whether an overflow explains the difference. Widening can also break a right program."""
        if not self.source.language.is_c_or_cpp:
            return bool(self._overflows)
        right, wrong = ({*_LONG_INTEGER.findall(e)} for e in (ruling.expected, ruling.run.output))
        is_too_great = any(abs(int(each)) > 2**31 for each in right - wrong)
        if is_too_great and not wide_copies.has_an_unsigned(self.source):
            return True
        checked = self.bench.sanitized()
        if not checked:
            return False
        return self.bench.do(fresh_run, checked, ruling.given).cause is Cause.OVERFLOW

    def _failure(self, copy: Tool, judge: Judge, ruling: Ruling) -> Answers:
        """Keep the copy as the bench's judge, and as a file to run the input again with."""
        bench, problem = self.bench, self.bench.job.problem
        assert copy.program.source
        bench.job = replace(
            bench.job, problem=replace(problem, judge=judge, tools=[*problem.tools, copy])
        )
        file = inputs.save_a_program(copy.program.source.text, Path(self.source.name).suffix)
        replay = ("--reference", str(file)) if file else ()
        return Answers(SHOWN, True, JudgedRun(ruling, Prepared()), replay)


def _request(given: Input) -> Request:
    return Request(given.text)
