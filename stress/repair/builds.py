"""Build and run edited programs, many in one pack where possible. The builds are not cached."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from stress.model.run import Cause, Fault, Request, Run
from stress.model.verdict import CompileError
from stress.programs import allowance, loading, sanitizers
from stress.programs.builds import build
from stress.programs.builds.build import SourceCode
from stress.programs.engines import session, warm
from stress.programs.languages import syntax
from stress.programs.program import Program
from stress.repair import packs
from stress.repair.edits.edit import Edit
from stress.repair.edits.subject import Subject

# Runs one edited program. It takes a request and a timeout in seconds.
Runner = Callable[[Request, float], Run]

# How often a pack is compiled. A compiler reports some errors only after others are removed.
_ATTEMPTS = 4
# Added to the rarity of an edit that needs its own build, so that it is tried later.
_COST_OF_A_BUILD = 1.2
_OPEN_PROGRAMS_PER_JOB = 2


@dataclass(eq=False)
class _Pack:
    edits: dict[int, Edit] = field(default_factory=dict)
    program: Program | None = None
    is_built: bool = False
    lock: threading.Lock = field(default_factory=threading.Lock)


class Builds:
    def __init__(self, subject: Subject, program: Program, jobs: int, sanitized: bool) -> None:
        assert program.source
        self._subject = subject
        self._source = replace(program.source, is_edited=True, way=build.way_of(program.source))
        self._limits = program.limits
        self._jobs = jobs
        self._sanitized = sanitized
        self._packer = packs.BY_GRAMMAR[subject.dialect.grammar]
        self._places: dict[Edit, tuple[_Pack, int]] = {}
        self._open: list[Program] = []
        self._built: list[Program] = []
        self._lock = threading.Lock()
        self._unedited = program, ""
        self._may_be_warm = bool(program.source.language.warm and not warm.refusal(program.source))
        self._warm_engine_works = False  # True once it has run the program without a fault.

    def planned(self, edits: list[Edit]) -> list[Edit]:
        """Put the edits into packs, and return the order in which to try them.

        Consecutive edits go into different packs, so that each job has a pack to build.
        """
        packed = {each for each in edits if self._packer.takes(self._subject.root, each)}
        wave: list[_Pack] = []
        for index, each in enumerate(each for each in edits if each in packed):
            if not index % (self._jobs * self._packer.size):
                wave = [_Pack() for _ in range(self._jobs)]
            pack = wave[index % self._jobs]
            number = len(pack.edits) + 1
            pack.edits[number] = each
            self._places[each] = pack, number

        def cost(each: Edit) -> float:
            return each.rarity if each in packed else each.rarity + _COST_OF_A_BUILD

        return sorted(edits, key=cost)

    def runner(self, each: Edit) -> Runner | None:
        """Build the edit, and return a function that runs it. None if it does not compile."""
        if each in self._places:
            pack, number = self._places[each]
            with pack.lock:
                if not pack.is_built:
                    pack.program = self._packed(pack)
                    pack.is_built = True
            if number not in pack.edits:
                return None
            if pack.program:
                self._unedited = pack.program, "0"
                return partial(self._run, pack.program, str(number))
        text = syntax.applied(self._subject.text, each.changes)
        try:
            return partial(self._run, self._program(replace(self._source, text=text)), "")
        except CompileError:
            return None

    def unedited(self) -> Runner:
        return partial(self._run, *self._unedited)

    def _packed(self, pack: _Pack) -> Program | None:
        """Build a pack, dropping the edits that cause compile errors. None if it still fails."""
        for _ in range(_ATTEMPTS):
            source = self._packer.pack(self._source, self._subject.root, pack.edits)
            try:
                return self._program(source)
            except CompileError as error:
                blamed = self._packer.blamed(source.text, str(error)) & pack.edits.keys()
            if not blamed:
                break
            pack.edits = {n: each for n, each in pack.edits.items() if n not in blamed}
        return None

    def _program(self, source: SourceCode) -> Program:
        program = loading.unbuilt(source, self._limits)
        if self._sanitized:
            program = sanitizers.unbuilt(source, allowance.of_a_sanitized_run(self._limits))
        assert program.source
        self._built.append(program)
        build.build(program.source)
        return program

    def _run(self, program: Program, edit: str, request: Request, ceiling: float) -> Run:
        """Run one edit. `edit` is its number in the pack, or "" if the program is not a pack.

        When a working warm engine gives no result, that counts as a crash or a timeout. A search
        would run the input again in a fresh process, but that is too slow for screening.
        """
        self._keep_open(program)
        slack = 0.0
        if edit:
            slack = self._packer.slack
            argument = f"{edit} {int(ceiling * 1000)}" if slack else edit
            request = request._replace(arguments=(argument,))
        is_warm = self._may_be_warm and program.fast and ceiling <= program.fast.seconds
        with session.borrow(program, ceiling + slack) as running:
            if is_warm:
                running.start()
            started = time.monotonic()
            run = self._run_warm(running, request) if is_warm else running.run_fresh(request)
        if run and not run.fault:
            return run
        is_late = time.monotonic() - started >= ceiling
        return Run(fault=Fault(Cause.CPU_TIME if is_late else Cause.CRASH))

    def _run_warm(self, running: session.Session, request: Request) -> Run | None:
        """Run in the warm engine. Until that has worked once, a fresh process stands in for it."""
        [run] = running.run_fast([request])
        if run and not run.fault:
            self._warm_engine_works = True
        if run or self._warm_engine_works:
            return run
        return running.run_fresh(request)

    def _keep_open(self, program: Program) -> None:
        """Close the least recently used programs, since their servers (a JVM) take much memory."""
        with self._lock:
            self._open = [*(each for each in self._open if each is not program), program]
            while len(self._open) > _OPEN_PROGRAMS_PER_JOB * self._jobs:
                session.release(self._open.pop(0).key)

    def close(self) -> None:
        for program in self._built:
            assert program.source
            session.release(program.key)
            build.discard(program.source)
