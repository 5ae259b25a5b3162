"""Whether an output is right, given the reference's."""

import re
import shutil
from decimal import Decimal
from itertools import zip_longest

from stress.model.verdict import CheckError, Verdict
from stress.problems.generated.tool import Tool, failure_of
from stress.programs.processes import scratch

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?", re.ASCII)
_WORD = re.compile(r"[^ \n]*[ \n]")
# An interpreter that crashes also exits with 1. These errors come from reading a wrong output.
_CRASH = re.compile(r"^Traceback |^Exception in thread |^Node\.js v", re.MULTILINE)
_REFUSAL = re.compile(
    r"Assertion|ValueError|IndexError|EOFError|StopIteration|KeyError|NumberFormat|NoSuchElement"
    r"|InputMismatch|OutOfBounds"
)


def trimmed(output: str) -> str:
    """Without the blanks that end a line or the whole."""
    return "\n".join(line.rstrip(" \t\r") for line in output.rstrip(" \t\r\n").split("\n"))


def are_alike(expected: str, actual: str) -> bool:
    """A line break equals a space."""
    if expected == actual:
        return True
    return trimmed(expected).replace("\n", " ") == trimmed(actual).replace("\n", " ")


def first_difference(expected: str, actual: str, tolerance: float | None) -> tuple[int, int] | None:
    """Where it is in each trimmed output."""
    texts = trimmed(expected), trimmed(actual)
    for right, given in zip_longest(*(_WORD.finditer(f"{text} ") for text in texts)):
        if not right or not given:
            return right.start() if right else len(texts[0]), given.start() if given else len(
                texts[1]
            )
        if not _is_near(right[0][:-1], given[0][:-1], tolerance):
            pairs = enumerate(zip(right[0][:-1], given[0][:-1], strict=False))
            shared = next((at for at, (a, b) in pairs if a != b), 0)
            return right.start() + shared, given.start() + shared
    return None


def _is_near(right: str, given: str, tolerance: float | None) -> bool:
    if right == given:
        return True
    if tolerance is None or not (_NUMBER.fullmatch(right) and _NUMBER.fullmatch(given)):
        return False
    allowed = Decimal(str(tolerance)) * max(Decimal(1), abs(Decimal(right)))
    return abs(Decimal(right) - Decimal(given)) <= allowed


def checkers_complaint(checker: Tool, stdin: str, output: str, expected: str) -> str | None:
    """None if the checker accepts the output."""
    folder = scratch.folder()
    try:
        files = {folder / "input": stdin, folder / "output": output, folder / "answer": expected}
        for file, content in files.items():
            file.write_bytes(content.encode(errors="replace"))
        outcome = checker.run("", *map(str, files))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    if not outcome.fault:
        return None
    said = (outcome.errors.strip() or outcome.output.strip()).split("\n")
    crashed = _CRASH.search(outcome.errors) and not _REFUSAL.search(outcome.errors)
    if outcome.fault is not Verdict.RUNTIME_ERROR or outcome.status not in (1, 2) or crashed:
        raise CheckError(f"{checker} failed: {failure_of(outcome)}")
    return f"the checker says: {said[-1][:200]}" if said[-1] else "the checker refuses it"
