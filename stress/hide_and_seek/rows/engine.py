"""The engine that gets whole rows from the row server, and groups their answers."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec
import numpy as np

from oracle.checker import NUMBER
from oracle.halving import Ints
from oracle.variant import Variant
from stress.hide_and_seek.rows.answers import Answers, Numbers, RowEngine, Shared
from stress.model import message
from stress.model.limits import Limits
from stress.model.message import Message
from stress.model.run import Cause, Fault, Run
from stress.programs.builds.build import SourceCode, build
from stress.programs.engine import BatchCost, Recipe
from stress.programs.engines import session
from stress.programs.processes.server import Server, Stopped, our_module
from stress.programs.program import Program

NAME = Message("whole rows")
_NUMBER_LINES = re.compile(rf"(?:(?:{NUMBER.pattern})(?:\n|\Z))+")
# A row is stopped after this time. One plain search should take less.
_MAX_SECONDS = 2.0
_TRIAL_KS, _TRIAL_SECONDS = 40, 1.0


def recipe(start: Callable[[dict[str, str]], RowEngine], cost: BatchCost) -> Recipe:
    return Recipe(NAME, start, refuses_unsteady=True, batch_cost=cost)


def with_rows(program: Program, variant: Variant) -> Program:
    """The Python program with this engine added, if a short trial row gets enough answers."""
    assert program.source
    trial = Rows(program.source, program.limits, {})
    ks = np.arange(variant.low, min(variant.high + 1, variant.low + _TRIAL_KS))
    row = trial.row(min(variant.high, variant.low + 5), ks, _TRIAL_SECONDS)
    if len(ks) - sum(len(answers.ks) for answers in row) > len(ks) // 4:
        trial.close()
        return replace(program, fallback=trial.doubt or Message("a row is too slow"))
    start = partial(Rows, program.source, program.limits)
    program = replace(program, fast=recipe(start, BatchCost.UP_TO_ONE_RUN))
    session.donate(program, trial)
    return program


class Rows(RowEngine):
    def __init__(self, source: SourceCode, limits: Limits, environment: dict[str, str]) -> None:
        file = build(source) / source.language.source
        launch = our_module("stress.hide_and_seek.rows.server", str(file), **environment)
        self._server = Server(launch._replace(is_confined=source.is_edited))
        # A row does all the work of each of its pairs. If it keeps the limits, so does each pair.
        self._limits = limits
        self.doubt = ""  # Why the last row left Ks out.

    def start(self) -> None:
        with suppress(Stopped):
            self._server.start()

    def row(self, n: int, ks: Ints, seconds: float = _MAX_SECONDS) -> list[Answers]:
        try:
            request = f"{n} {ks[0]} {ks[-1]} {min(seconds, self._limits.seconds / 2)}"
            kind, body, *_ = self._server.ask(request, self._limits)
        except Stopped:
            self.doubt = Message("a row did not finish")
            return []
        if kind == "numbers":
            return [Numbers(ks, np.frombuffer(body, np.int64)[ks - ks[0], None])]
        if kind == "mixed":
            answers, doubt = msgspec.json.decode(body)
            self.doubt = message.read_data(doubt)
            return _by_kind(ks, [answers[index] for index in (ks - ks[0]).tolist()])
        self.doubt = message.read_data(msgspec.json.decode(body))
        return []

    def close(self) -> None:
        self._server.close()


def _by_kind(ks: Ints, answers: list[object]) -> list[Answers]:
    """Group the Ks: by how many numbers they printed, by any other output, or as crashed."""
    groups: defaultdict[int | Run, list[int]] = defaultdict(list)
    numbers: defaultdict[int, list[int]] = defaultdict(list)
    for k, answer in zip(ks.tolist(), answers, strict=True):
        text = str(answer) if isinstance(answer, int | str) else None
        if text is not None and _NUMBER_LINES.fullmatch(text):
            words = text.split()
            groups[len(words)].append(k)
            numbers[len(words)] += map(int, words)
        elif isinstance(answer, list):
            groups[Run(fault=Fault(Cause.CRASH))].append(k)
        elif answer is not None:
            groups[Run(str(answer))].append(k)
    return [
        Shared(np.array(group), kind)
        if isinstance(kind, Run)
        else Numbers(np.array(group), np.array(numbers[kind]).reshape(-1, kind))
        for kind, group in groups.items()
    ]
