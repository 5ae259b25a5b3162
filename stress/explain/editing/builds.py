"""Build edited programs, in packs where that can be done, and run them. None is kept."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from stress.explain import sanitizers
from stress.explain.editing import edit, packs
from stress.explain.editing.edit import Edit
from stress.explain.editing.subject import Subject
from stress.model.outcome import Outcome
from stress.model.problem import Request
from stress.model.verdict import CompileError, Verdict
from stress.programs import build, loading, session, warm
from stress.programs.build import Source
from stress.programs.processes import watchdog
from stress.programs.program import Program
from stress.programs.session import Session
from stress.programs.warm import Warm

# Takes an input, and the seconds after which the run is ended.
Runner = Callable[[str, float], Outcome]

# A compiler reports some errors only after others are gone.
_ATTEMPTS = 4
# An edit with a build of its own is tried as if it were this much rarer.
_COST_OF_A_BUILD = 1.2
_OPEN_PROGRAMS_A_JOB = 2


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
        self._limits, self._jobs, self._sanitized = program.limits, jobs, sanitized
        self._packer = packs.BY_GRAMMAR[subject.dialect.grammar]
        self._places: dict[Edit, tuple[_Pack, int]] = {}
        self._open: list[Program] = []
        self._built: list[Program] = []
        self._lock = threading.Lock()
        self._unedited = program, ""
        runtime = program.source.language.warm
        self._may_be_warm = bool(runtime and not warm.refusal(runtime, subject.text))
        self._has_answered = False  # Until then, the warm engine may not suit this program.

    def planned(self, edits: list[Edit]) -> list[Edit]:
        """The order in which to try them. Neighbours go in different packs, one for each job."""
        packed = {each for each in edits if self._packer.takes(self._subject.root, each)}
        wave: list[_Pack] = []
        for index, each in enumerate(each for each in edits if each in packed):
            if not index % (self._jobs * self._packer.size):
                wave = [_Pack() for _ in range(self._jobs)]
            pack = wave[index % self._jobs]
            self._places[each] = pack, len(pack.edits) + 1
            pack.edits[len(pack.edits) + 1] = each
        return sorted(edits, key=lambda each: each.rarity + (each not in packed) * _COST_OF_A_BUILD)

    def runner(self, each: Edit) -> Runner | None:
        """None if the edit does not compile."""
        if each in self._places:
            pack, number = self._places[each]
            with pack.lock:
                if not pack.is_built:
                    pack.program, pack.is_built = self._packed(pack), True
            if number not in pack.edits:
                return None
            if pack.program:
                self._unedited = pack.program, "0"
                return partial(self._run, pack.program, str(number))
        text = edit.applied(self._subject.text, each.changes)
        try:
            return partial(self._run, self._program(replace(self._source, text=text)), "")
        except CompileError:
            return None

    def unedited(self) -> Runner:
        return partial(self._run, *self._unedited)

    def _packed(self, pack: _Pack) -> Program | None:
        """Without the edits that the compiler blames. None if it blames something else."""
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

    def _program(self, source: Source) -> Program:
        program = loading.unbuilt(source, self._limits)
        if self._sanitized:
            program = sanitizers.unbuilt(program, sanitizers.roomy(self._limits))
        assert program.source
        self._built.append(program)
        build.build(program.source)
        return program

    def _run(self, program: Program, argument: str, stdin: str, ceiling: float) -> Outcome:
        """Unlike a search, it takes a warm engine's doubt for a crash."""
        self._keep_open(program)
        slack = self._packer.slack if argument else 0
        request = Request(stdin, f"{argument} {int(ceiling * 1000)}" if slack else argument)
        with session.borrow(program, ceiling + slack) as running:
            engine = self._warm_engine(running, ceiling)
            started, outcome = time.monotonic(), None
            if engine:
                with watchdog.ceiling(ceiling + slack):
                    outcome = engine.glance(request)
                self._has_answered |= bool(outcome and not outcome.fault)
            if not outcome and not (engine and self._has_answered):
                outcome = running.run_fresh(*request)
        if outcome and not outcome.fault:
            return outcome
        is_late = time.monotonic() - started >= ceiling
        return Outcome(fault=Verdict.TIME_LIMIT if is_late else Verdict.RUNTIME_ERROR)

    def _warm_engine(self, running: Session, ceiling: float) -> Warm | None:
        """Started, if there is one that can answer a run of this length."""
        engine = running.fast_engine() if self._may_be_warm else None
        if not isinstance(engine, Warm) or ceiling > engine.seconds:
            return None
        engine.start()
        return engine

    def _keep_open(self, program: Program) -> None:
        """Each open program has servers, and a JVM is large."""
        with self._lock:
            self._open = [*(each for each in self._open if each is not program), program]
            while len(self._open) > _OPEN_PROGRAMS_A_JOB * self._jobs:
                session.release(self._open.pop(0).key)

    def close(self) -> None:
        for program in self._built:
            assert program.source
            session.release(program.key)
            build.discard(program.source)
