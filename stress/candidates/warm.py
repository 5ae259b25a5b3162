"""Engines that keep a runtime alive between pairs, yet give each pair a program that starts anew.

They only pass on what a clean run printed. A crash, a limit or anything unusual is left to a fresh
process.
"""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from oracle.halving import Ints
from oracle.variant import Variant
from stress.candidates import languages
from stress.candidates.build import Source, build
from stress.candidates.interface import Outcome, Reply
from stress.candidates.languages import SHIMS
from stress.candidates.processes.server import Server, Stopped
from stress.candidates.processes.watchdog import MB, Limits
from stress.verdict import CheckError, CompileError

# A warm runtime is quicker than a cold one, so it vouches only for runs well inside the limit.
_TIME_SHARE = 0.25
# After this many more doubts than answers, the engine only costs time.
_PATIENCE = 5

Launch = tuple[list[str], dict[str, str]]  # A command, and what it adds to the environment.


@dataclass(frozen=True)
class Kind:
    name: str
    launch: Callable[[Source, Limits], Launch]
    # Source text that could reach past the shim, or leave state behind for the next pair.
    escapes: str = r"(?!)"

    def objection(self, source: Source) -> str:
        found = re.search(self.escapes, source.text)
        if not found:
            return ""
        return f"line {source.text.count(chr(10), 0, found.start()) + 1} uses {found[0]}"


def _shim(name: str, language: languages.Language, *recipe: str) -> str:
    source = Source(name, (SHIMS / name).read_text(encoding="utf-8"), language.name)
    return str(build(source, recipe=(recipe,) if recipe else ()))


def _native(source: Source, limits: Limits) -> Launch:
    recipe = "gcc", "-O2", "-shared", "-fPIC", "-o", "fork.so", "main.c"
    library = f"{_shim('native_fork.c', languages.C, *recipe)}/fork.so"
    return source.command(source.language.run, limits), {"LD_PRELOAD": library, "LD_BIND_NOW": "1"}


def _jvm(source: Source, limits: Limits) -> Launch:
    # Each pair's classes are compiled anew, so the quick compiler pays and the thorough one cannot.
    tuning = "-XX:TieredStopAtLevel=1", "-XX:CompileThresholdScaling=0.02"
    shim = "-cp", f"{_shim('SullaeWarmSystem.java', languages.JAVA)}/classes", "SullaeWarmSystem"
    command = *languages.JVM, *tuning, *shim, "{folder}/classes", "{main}"
    return source.command(command, limits), {}


def _node(source: Source, limits: Limits) -> Launch:
    command = *languages.NODE, str(SHIMS / "node_contexts.cjs"), "{folder}/main.cjs"
    return source.command(command, limits), {}


KINDS = {
    "java": Kind(
        "a warm JVM",
        _jvm,
        r"\b(Thread\w*|Executors?|Timer|CompletableFuture|parallel\w*|FileDescriptor|Runtime|"
        r"reflect|forName|setDefault|intern|Locale|LinkageError|Throwable|NoSuch\w+Error|Error)\b",
    ),
    "javascript": Kind(
        "a new context for each pair",
        _node,
        r"\b(async|Promise|import|global(This)?|try|typeof|instanceof|prototype|__proto__)\b",
    ),
}
if sys.platform == "linux":
    KINDS |= dict.fromkeys(("c", "c++", "rust"), Kind("a fork server", _native))


class Warm:
    def __init__(self, source: Source, variant: Variant, limits: Limits) -> None:
        self._variant = variant
        self._limits = Limits(limits.seconds * _TIME_SHARE, limits.megabytes)
        self._server, self._credit = None, 0
        # If our shim cannot be built, that is no fault of the user's program.
        with suppress(CheckError, CompileError):
            command, environment = KINDS[source.language_name].launch(source, limits)
            environment["SULLAE_OUTPUT_LIMIT"] = str(limits.output_megabytes * MB)
            self._server, self._credit = Server(command, environment), _PATIENCE

    def start(self) -> None:
        if self._server:
            with suppress(Stopped):
                self._server.start()

    def answer(self, n: int, ks: Ints) -> Iterator[Reply]:
        for index, k in enumerate(ks.tolist()):
            outcome = seconds = None
            if self._server and self._credit > 0:
                with suppress(Stopped):
                    request = self._variant.input_text(n, k)
                    kind, body, seconds = self._server.ask(request, self._limits)
                    outcome = Outcome(body.decode(errors="replace")) if kind == "text" else None
                self._credit += 1 if outcome else -1
                if self._server.has_left_files:  # The next pair would find them.
                    self._credit = 0
            yield Reply(ks[index : index + 1], outcome, seconds)

    def close(self) -> None:
        if self._server:
            self._server.close()
