"""The engine that asks the row server, and sorts its answers into replies."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

import msgspec
import numpy as np

from oracle.checker import NUMBER
from oracle.halving import Ints
from oracle.variant import Variant
from stress.candidates.build import Source, build
from stress.candidates.interface import Outcome, Reply
from stress.candidates.processes.server import Server, Stopped
from stress.candidates.processes.watchdog import Limits
from stress.verdict import Verdict

_NUMBER_LINES = re.compile(rf"(?:(?:{NUMBER.pattern})(?:\n|\Z))+")
# A row that takes longer is not the single search that this engine is for.
_MAX_SECONDS = 2.0
_TRIAL_KS, _TRIAL_SECONDS = 40, 1.0


class Rows:
    def __init__(self, source: Source, limits: Limits) -> None:
        file = build(source) / source.language.source
        self._server = Server.of_module("stress.candidates.rows.server", str(file))
        # A row does all that any of its pairs would, so one inside the limits vouches for each.
        self._limits = limits
        self._doubt = ""

    def start(self) -> None:
        with suppress(Stopped):
            self._server.start()

    def objection(self, variant: Variant) -> str:
        """Why rows do not suit this program, from a short trial row; "" if they do."""
        ks = np.arange(variant.low, min(variant.high + 1, variant.low + _TRIAL_KS))
        replies = self.answer(min(variant.high, variant.low + 5), ks, _TRIAL_SECONDS)
        left = sum(len(reply.ks) for reply in replies if reply.result is None)
        return (self._doubt or "a row is too slow") if left > len(ks) // 4 else ""

    def answer(self, n: int, ks: Ints, seconds: float = _MAX_SECONDS) -> Iterator[Reply]:
        try:
            request = f"{n} {ks[0]} {ks[-1]} {min(seconds, self._limits.seconds / 2)}\n"
            kind, body, _ = self._server.ask(request, self._limits)
        except Stopped:
            kind, body = "unsure", b"a row did not finish"
        if kind == "numbers":
            yield Reply(ks, np.frombuffer(body, np.int64)[ks - ks[0], None])
        elif kind == "mixed":
            answers, self._doubt = msgspec.json.decode(body)
            yield from _sorted_out(ks, [answers[index] for index in (ks - ks[0]).tolist()])
        else:
            self._doubt = body.decode()
            yield Reply(ks, None)

    def close(self) -> None:
        self._server.close()


def _sorted_out(ks: Ints, answers: list[object]) -> Iterator[Reply]:
    """One reply for each count of printed numbers, each other text, a crash, and what is left."""
    groups: defaultdict[object, list[int]] = defaultdict(list)
    numbers: defaultdict[int, list[int]] = defaultdict(list)
    for k, answer in zip(ks.tolist(), answers, strict=True):
        if isinstance(answer, int | str) and _NUMBER_LINES.fullmatch(text := str(answer)):
            words = text.split()
            groups[len(words)].append(k)
            numbers[len(words)] += map(int, words)
        elif isinstance(answer, list):
            groups[Outcome(fault=Verdict.RUNTIME_ERROR)].append(k)
        else:
            groups[None if answer is None else Outcome(str(answer))].append(k)
    for result, group in sorted(groups.items(), key=lambda item: item[0] is None):
        if isinstance(result, int):
            yield Reply(np.array(group), np.array(numbers[result]).reshape(-1, result))
        else:
            assert result is None or isinstance(result, Outcome)
            yield Reply(np.array(group), result)
