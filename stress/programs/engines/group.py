"""Several solutions as one program. Its run has one part for each of them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from stress.model.input import make_input
from stress.model.message import joined
from stress.model.run import Request, Run
from stress.programs.engine import Engine, Recipe
from stress.programs.engines import fresh
from stress.programs.engines.session import Session
from stress.programs.program import Program
from stress.storage.memo import Memo


class Member(NamedTuple):
    name: str
    program: Program
    runs: Memo[Run]  # Its earlier runs, so that it runs only once on each input.


def combine(members: Sequence[Member]) -> Program:
    """The program that runs all the members. It has the longest of their time limits."""
    engines = joined(", ", dict.fromkeys(each.program.engine for each in members))
    limits = max((each.program.limits for each in members), key=lambda each: each.seconds)
    return Program(
        limits=limits,
        fresh=Recipe(fresh.NAME, partial(_Group, members, False)),
        fast=Recipe(engines, partial(_Group, members, True)),
        starts_fresh=False,
    )


class _Group(Engine):
    def __init__(self, members: Sequence[Member], is_fast: bool, _: dict[str, str]) -> None:
        self._members = members
        self._is_fast = is_fast
        self._sessions = [Session(each.program) for each in members]

    def start(self) -> None:
        if self._is_fast:
            for session in self._sessions:
                session.start()

    def run_some(self, requests: Sequence[Request]) -> list[Run]:
        """Run every member on the requests.

        It stops at the first fault, since a member that hangs would use a time limit on each input.
        """
        if not self._is_fast:
            return [_combined([each.run_fresh(requests[0]) for each in self._sessions])]
        runs_by_member = [
            _runs(requests, member, session)
            for member, session in zip(self._members, self._sessions, strict=True)
        ]
        runs = []
        for parts in zip(*runs_by_member, strict=True):
            runs.append(_combined(parts))
            if any(part.fault for part in parts):
                break
        return runs

    def close(self) -> None:
        for session in self._sessions:
            session.close()


def _runs(requests: Sequence[Request], member: Member, session: Session) -> Iterator[Run]:
    inputs = [make_input(each.stdin, None) for each in requests]
    known = list(map(member.runs.get, inputs))
    missing = [given for given, run in zip(inputs, known, strict=True) if not run]
    made = session.run_each(missing, lambda given: Request(given.text))
    for run in known:
        if not run:
            given, run = next(made)
            member.runs.keep(given, run, len(run.output))
        yield run


def _combined(parts: Sequence[Run]) -> Run:
    """The group's run. Its output differs whenever a member's output or verdict does."""
    return Run(
        "\0".join(part.verdict or part.output for part in parts),
        fresh=all(part.fresh for part in parts),
        parts=tuple(parts),
    )
