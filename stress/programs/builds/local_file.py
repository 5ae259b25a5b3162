"""Handle programs that read the input from a local file, such as input.txt, and not stdin."""

import re
from dataclasses import replace

from stress.model.message import Message
from stress.model.run import Cause, Fault
from stress.programs.builds.build import SourceCode, build
from stress.programs.wiring import Files

LOCAL_FILE = Fault(
    Cause.LOCAL_FILE, Message("opens a local file, but the judge gives the input on stdin")
)
_NAME = re.compile(
    r"""(["'])(?!(?:[^"'\n]*[/\\])?\w*(?:out|ans)[^"'/\\\n]*\1)"""  # Not a file to write.
    r"""([^"'\n]+\.(?:txt|in|inp)|(?<=open\(.)[^"'\n]*in(?:put)?\d*)\1"""
)


def with_stdin_for_files(text: str) -> str:
    """The source text with /dev/stdin in place of each input file's name."""
    return _NAME.sub(r"\1/dev/stdin\1", text)


def with_its_file(source: SourceCode) -> SourceCode:
    """If the source names an input file, give it the input in that file as well as on stdin."""
    if not (found := source.find(_NAME.pattern, in_strings_too=True)):
        return source
    if re.fullmatch(r"\w[\w .-]{0,99}", found[2]):
        return replace(source, wiring=Files(found[2]))
    text = source.text.replace(found[0], f"{found[1]}input.txt{found[1]}")
    return replace(source, text=text, wiring=Files("input.txt"))


def is_named_in_c(source: SourceCode) -> bool:
    """Whether a C or C++ binary holds an input file's name.

    A name in a comment or under #ifndef ONLINE_JUDGE does not reach the binary.
    """
    binary = (build(source) / "main.exe").read_bytes()
    names = (name.replace("\\\\", "\\") for _, name in _NAME.findall(source.text))
    return any(name.encode() in binary for name in names)
