"""What earlier runs learnt about a file: where it failed, and whether a fast engine misread it."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec

from oracle.variant import Pair, Variant
from stress import cache
from stress.search.tally import Tally

_KEPT_FILES = 5000
_KEPT_PAIRS = 16


@dataclass
class History:
    version: Literal[1] = 1
    pairs: list[Pair] = field(default_factory=list)  # The latest first.
    failing: bool = False  # Whether the latest pair has not yet been seen to pass.
    misread: str = ""  # The identity of the version on which a fast engine was wrong.

    def failed_on(self, pair: Pair) -> None:
        self.pairs = list(dict.fromkeys([pair, *self.pairs]))[:_KEPT_PAIRS]
        self.failing = True

    def take_cured(self, tally: Tally) -> Pair | None:
        """The pair that failed last, the first time that it is seen to pass."""
        if not (self.failing and self.pairs and tally.has_passed(self.pairs[0])):
            return None
        self.failing = False
        return self.pairs[0]


def load(path: Path, variant: Variant) -> History:
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        return msgspec.json.decode(_entry(path, variant).read_bytes(), type=History)
    return History()


def save(path: Path, variant: Variant, history: History) -> None:
    if history != load(path, variant):
        with cache.replacing(_entry(path, variant), _KEPT_FILES) as draft:
            draft.write_bytes(msgspec.json.encode(history))


def _entry(path: Path, variant: Variant) -> Path:
    return cache.entry("history", f"{cache.digest(str(path.absolute()), variant.name)}.json")
