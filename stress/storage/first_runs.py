"""A cache of a tool's outputs for its first requests, which are the same in every check."""

from collections import Counter
from itertools import islice

import msgspec

from stress.model.input import digest_of
from stress.model.run import Request, Run
from stress.storage.shelf import Shelf

_KEPT_PROGRAMS = 10_000
_RUNS = 400  # A generator's probes and its opening need about 200 runs.
_LONGEST_OUTPUT = 20_000

Key = tuple[int, int]  # A request's digest, and how many times it was made before in this check.


class _SavedRuns(msgspec.Struct, tag_field="version", tag=1):
    runs: list[tuple[Key, str, float | None]]


_SHELF = Shelf("first-runs-1", _SavedRuns, _KEPT_PROGRAMS, is_compressed=True)


class FirstRuns:
    """The first runs of one tool.

    Each repeat of a request is cached separately, so a tool whose output varies is still seen to
    vary.
    """

    def __init__(self, identity: str) -> None:
        self._identity = identity
        self._met = Counter[int]()  # How many times each request was made, by its digest.
        self._earlier: dict[Key, tuple[str, float | None]] = {}
        self._now: dict[Key, tuple[str, float | None]] = {}
        self.is_over = False
        if saved := _SHELF.load(identity):
            self._earlier = {key: (output, seconds) for key, output, seconds in saved.runs}

    def recall(self, request: Request) -> Run | None:
        """The cached run for a request, or None.

        A request with no stdin is never cached: such a generator is not steered, and may take its
        seed from the clock.
        """
        if not request.stdin:
            return None
        known = self._earlier.get(self._key(request))
        if known is None:
            return None
        output, seconds = known
        run = Run(output, seconds=seconds)
        self.note(request, run)
        return run

    def note(self, request: Request, run: Run) -> None:
        key = self._key(request)
        self._met[key[0]] += 1
        if request.stdin and not run.fault and len(run.output) <= _LONGEST_OUTPUT:
            self._now[key] = run.output, run.seconds
        self.is_over = max(len(self._met), self._met[key[0]], len(self._now)) >= _RUNS

    def _key(self, request: Request) -> Key:
        digest = digest_of("\0".join([request.stdin, *request.arguments]))
        return digest, self._met[digest]

    def save(self) -> None:
        """Save this check's runs, then the earlier ones that it did not reach."""
        if self._now.keys() <= self._earlier.keys():
            return
        not_reached = {key: run for key, run in self._earlier.items() if key not in self._now}
        runs = islice((self._now | not_reached).items(), _RUNS)
        _SHELF.save(self._identity, _SavedRuns([(key, *run) for key, run in runs]))
