"""The code that reads a function's arguments, calls it, and writes what it returns.

Each language has a library in `shims/drivers`, and a few lines that are made from the signature.
The user's text keeps its line numbers.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from stress.model.signature import Parameter
from stress.programs.functions.entry import Entry
from stress.programs.languages.definition import SHIMS
from stress.programs.languages.toolchain import Command

PYTHON = SHIMS / "drivers/sullae_driver.py"
_ALL_HEADERS = "bits/stdc++.h"
_OWN_CLOCK = r"\bclock\b(?!\(\))"  # A variable called `clock` would take the C function's place.
_PACKAGE = r"(?m)^\s*package\s[^;]*;"
_OUR_FRAMES = re.compile(
    r"""(?mx)^(?:
        \ \ File\ .*sullae_(?:driver|entry).*\n (?:\ {4}.*\n)*
        | \s+at\ (?:\S*SullaeCall|.*sullae_call).*\n (?:\s+at\ .*\n)*
        | \s+\#\d+\ .*sullae[-_:]+driver.*\n
    )"""
)


class Driven(NamedTuple):
    """A function's file with its driver: the text, the files beside it, and compiler flags."""

    text: str
    files: tuple[tuple[str, str], ...] = ()
    flags: Command = ()


def driven(entry: Entry, text: str) -> Driven:
    return _BY_GRAMMAR[entry.grammar](entry, _without_trials(entry, text))


def with_its_call(entry: Entry, text: str) -> str:
    """The text with the call added, for a program that holds many copies of the file."""
    text = _without_trials(entry, text)
    if entry.grammar == "python":
        return text
    return f"{text}\n{_in_java(entry) if entry.grammar == 'java' else _in_javascript(entry)}"


def without_the_driver(entry: Entry, words: str) -> str:
    """A stack trace or a compiler's message, without the driver's lines."""
    words = words.replace(entry.prelude, "") if entry.grammar == "java" else words
    return _OUR_FRAMES.sub("", words)


def _without_trials(entry: Entry, text: str) -> str:
    """The text without the author's own test calls. Line numbers stay the same."""
    for trial, earlier in reversed(entry.trials):
        *before, after = text.split(trial, earlier + 1)
        if len(before) > earlier:
            nothing = {"python": "pass"}.get(entry.grammar, ";") + "\n" * trial.count("\n")
            text = trial.join(before) + nothing + after
    return text


def _library(name: str) -> tuple[str, str]:
    return name, (SHIMS / "drivers" / name).read_text(encoding="utf-8")


def _callee(entry: Entry, new: str = "") -> str:
    return f"{new}Solution()." * entry.is_a_method + entry.signature.name


def _python(entry: Entry, text: str) -> Driven:
    call = f"{_callee(entry)}(*given)"
    answer = f"({call}, given[0])[1]" if entry.returns_nothing else call
    return Driven(text, (("sullae_entry.py", f"{entry.prelude}\n_entry = lambda given: {answer}"),))


def _javascript(entry: Entry, text: str) -> Driven:
    return Driven(f"{text}\n{_in_javascript(entry)}" if entry.needs_a_call else text)


def _in_javascript(entry: Entry) -> str:
    call = f"{_callee(entry, 'new ')}(...given)"
    return _library("call.js")[1].replace(
        "CALL", f"({call}, given[0])" if entry.returns_nothing else call
    )


def _java(entry: Entry, text: str) -> Driven:
    package = re.search(_PACKAGE, text)
    head, at = (package[0], package.end()) if package else ("", 0)
    name, library = _library("SullaeValues.java")
    ours = f"{head}{library}\n{_in_java(entry) * entry.needs_a_call}"
    return Driven(text[:at] + entry.prelude + text[at:], ((name, ours),), (name,))


def _in_java(entry: Entry) -> str:
    def read(parameter: Parameter) -> str:
        declared = re.sub(r"\b(?<!\.)(?:Array)?List\b", r"java.util.\g<0>", parameter.declared)
        classes = "".join(f"{each}.class, " for each in re.findall(r"[^<>\s][^<>]*", declared))
        return f"({declared}) SullaeValues.read({classes[:-2]})"

    reads = (f"var a{at} = {read(each)};" for at, each in enumerate(entry.signature.parameters))
    call = f"{_callee(entry, 'new ')}({_arguments(entry, 'a{}')})"
    answer = f"{call}; SullaeValues.finish(a0);"
    return f"""class SullaeCall {{
    public static void main(String[] none) throws Exception {{
        SullaeValues.start(); {" ".join(reads)} SullaeValues.ready();
        {answer if entry.returns_nothing else f"SullaeValues.finish({call});"}
    }}
}}"""


def _cpp(entry: Entry, text: str) -> Driven:
    name, library = _library("sullae-driver.h")
    files = ((name, library + entry.prelude),)
    # GCC uses the precompiled <bits/stdc++.h> only if it is included first. The text needs the
    # `#include` too, since `precompiled` looks for it.
    has_all = bool(entry.prelude) or _ALL_HEADERS in text
    # Programmers accepts a file that does not include these two.
    lacking = [
        each
        for each in ("string", "vector")
        if each in text and not re.search(rf"include\s*<{each}>", text)
    ]
    flags = tuple(f"-include{each}" for each in [*([_ALL_HEADERS] if has_all else lacking), name])
    including = f"#include <{_ALL_HEADERS}>" * has_all
    if not entry.needs_a_call:
        return Driven(f"{text}\n{including}", ((name, entry.prelude),), (*flags, "-c"))
    reads = (
        f"auto sullae_{at} = sullae_driver::read<{each.declared}>();"
        for at, each in enumerate(entry.signature.parameters)
    )
    call = f"{_callee(entry, '(new ').replace('().', '())->')}({_arguments(entry, 'sullae_{}')})"
    ours = f"""#line 1 "sullae-driver"
{including}
signed main() {{
    {" ".join(reads)} sullae_driver::ready({int(not re.search(_OWN_CLOCK, text))});
    sullae_driver::finish({f"({call}, sullae_0)" if entry.returns_nothing else call});
}}"""
    return Driven(f"{text}\n\n{ours}\n", files, flags)


def _arguments(entry: Entry, name: str) -> str:
    return ", ".join(map(name.format, range(len(entry.signature.parameters))))


_BY_GRAMMAR: dict[str, Callable[[Entry, str], Driven]] = {
    "python": _python,
    "javascript": _javascript,
    "java": _java,
    "cpp": _cpp,
}
