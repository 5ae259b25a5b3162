"""A generator, reference, validator or checker: a program whose failure is never the user's."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from stress.model.limits import Limits
from stress.model.message import Message, joined, one_line
from stress.model.outcome import Outcome
from stress.model.problem import Item, Request
from stress.model.verdict import CheckError, CompileError
from stress.programs import function_server, languages, loading, session
from stress.programs.build import Source, build
from stress.programs.program import Program
from stress.storage import text

MAX_MEGABYTES = 64  # Of an input or an output.
_LOCAL_HEADER = re.compile(r'^\s*#\s*include\s*["<]([\w.-]+\.(?:h|hpp))[">]', re.MULTILINE)
# Every other draw of testlib's `rnd` goes through these three.
_TESTLIB_DRAWS = {
    r"\bint\s+next\s*\(\s*int\s+n\s*\)": "if (n > 0) return (int) sullae::below(n);",
    r"\blong long\s+next\s*\(\s*long long\s+n\s*\)": "if (n > 0) return sullae::below(n);",
    r"\bdouble\s+next\s*\(\s*\)": "return sullae::below(1LL << 53) / (double) (1LL << 53);",
}


class File(NamedTuple):
    path: Path
    language: str | None = None  # In place of the extension's.
    headers: Sequence[Path] = ()  # More folders in which to look for testlib.h.


Origin = File | Callable[..., object]


def generous(stated: Limits) -> Limits:
    """A brute force is slow. One more megabyte of output holds a generator's record of draws."""
    return Limits(max(10, 5 * stated.seconds), max(2048, stated.megabytes), MAX_MEGABYTES + 1)


@dataclass(frozen=True)
class Tool:
    role: str
    name: str
    program: Program

    @classmethod
    def of(
        cls,
        role: str,
        origin: Origin,
        limits: Limits,
        caller: Callable[..., str] = function_server.call,
    ) -> Self:
        if isinstance(origin, File):
            source = source_of(origin, role)
            return cls(role, source.name, loading.unbuilt(source, limits))
        from stress.programs import function  # Files need not wait for cloudpickle.

        program = function.of_pickled(function.by_value(origin), caller, limits)
        return cls(role, function_server.name_of(origin), program)

    def __str__(self) -> str:
        return _title(self.role, self.name)

    def build(self) -> None:
        try:
            if self.program.source:
                build(self.program.source)
        except CompileError as error:
            raise CheckError(
                Message("{tool} does not compile:\n{errors}", tool=self, errors=error)
            ) from None

    def run(self, stdin: str) -> Outcome:
        self.build()
        with session.borrow(self.program) as running:
            return running.run(stdin)

    def run_fresh(self, stdin: str, *arguments: str) -> Outcome:
        self.build()
        with session.borrow(self.program) as running:
            return running.run_fresh(stdin, *arguments)

    def run_each(
        self, items: Iterable[Item], request: Callable[[Item], Request | None]
    ) -> Iterator[tuple[Item, Outcome]]:
        self.build()
        with session.borrow(self.program) as running:
            yield from running.run_each(items, request)

    def slowed(self) -> Self:
        return replace(self, program=self.program.slowed(""))

    def close(self) -> None:
        session.release(self.program.key)


def _title(role: str, name: str) -> Message:
    return {
        "generator": Message("the generator {name}", name=name),
        "reference": Message("the reference {name}", name=name),
        "validator": Message("the validator {name}", name=name),
        "checker": Message("the checker {name}", name=name),
    }[role]


def failure_of(outcome: Outcome) -> str:
    """A tool's fault, in its own words where it has any."""
    how = joined(": ", [outcome.fault.words, outcome.detail]) if outcome.fault else ""
    return joined("\n", [how, outcome.errors.strip()[-2000:]])


def source_of(file: File, role: str) -> Source:
    """With the headers that it includes, so that it builds anywhere."""
    code, beside = text.read(file.path), file.path.absolute().parent
    shown = one_line(file.path)
    if not (language := languages.find(file.path, file.language)):
        raise CheckError(
            Message(
                "{tool} is in none of our languages; see --list",
                tool=_title(role, shown),
            )
        )
    environment = (("SULLAE_TOOL_FOLDER", str(beside)),)
    source = Source(shown, code, language.name, environment=environment)
    headers: dict[str, str] = {}
    wanted = _LOCAL_HEADER.findall(code) if language.fails_silently else []
    while wanted:
        name = wanted.pop()
        found = [folder / name for folder in (beside, *file.headers) if (folder / name).is_file()]
        if found and name not in headers:
            headers[name] = _header(found[0], found[0].stat().st_mtime_ns)
            wanted += _LOCAL_HEADER.findall(headers[name])
    if not headers:
        return source
    flags: tuple[str, ...] = ("-I.",)
    if "testlib.h" in headers:
        # On Windows, a validator would otherwise refuse each line that does not end in CRLF.
        flags += "-fwhole-program", "-DFOR_LINUX"
        if role != "reference":  # This builds soonest: -O0 compiles all of testlib, used or not.
            flags += ("-Og",)
    return replace(source, files=tuple(headers.items()), flags=flags)


@lru_cache(maxsize=16)
def _header(path: Path, changed_at: int) -> str:
    """Hundreds of programs then share one copy of testlib."""
    return _steerable(text.read(path)) if path.name == "testlib.h" else text.read(path)


def _steerable(testlib: str) -> str:
    for member, draw in _TESTLIB_DRAWS.items():
        hook = rf"\g<0> if (sullae::is_steering()) {{ {draw} }}"
        testlib = re.sub(member + r"\s*\{", hook, testlib)
    ours = Path(__file__).with_name("steer.h").read_text(encoding="utf-8")
    return f"{ours}#line 1\n{testlib}"
