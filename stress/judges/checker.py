"""Ask a checker about an output, and tell its verdict from its own failure."""

import re
import shutil

from stress.model.message import Message
from stress.model.run import Request, Run, trimmed
from stress.model.verdict import CheckError, Verdict
from stress.programs.processes import scratch
from stress.programs.tool import Tool, failure_of

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?", re.ASCII)
# An interpreter that crashes also exits with 1.
_CRASH = re.compile(r"^Traceback |^Exception in thread |^Node\.js v", re.MULTILINE)
_BAD_READ = re.compile(
    r"ValueError|IndexError|EOFError|StopIteration|NumberFormat|NoSuchElement|InputMismatch"
    r"|OutOfBounds"
)
# testlib's words for marks. `quitp` exits with 7, and `_pc` with the marks, even if they are 0.
_MARKS = re.compile(r"^(?:partially correct \((\d+)|points (\d+\.?\d*))", re.MULTILINE)
_SAYS_WRONG = re.compile(r"\W*(wa\b|wrong|incorrect|false\b|틀렸|오답)", re.IGNORECASE)


def _asked(checker: Tool, stdin: str, output: str, expected: str) -> Run:
    folder = scratch.folder()
    try:
        # testlib takes the file's end for a line's end, and `readEof` refuses any blank before it.
        files = {"input": stdin, "output": trimmed(output), "answer": trimmed(expected)}
        for name, content in files.items():
            (folder / name).write_bytes(content.encode(errors="replace"))
        return checker.run_fresh(Request("", tuple(str(folder / name) for name in files)))
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def complaint(checker: Tool, stdin: str, output: str, expected: str) -> str | None:
    """None if the checker accepts the output. Full marks are those that the expected one gets."""
    outcome = _asked(checker, stdin, output, expected)
    said = (outcome.errors.strip() or outcome.output.strip()).split("\n")[-1][:200]
    if (marks := _marks(outcome)) is not None:
        has_full_marks = 0 < (_marks(_asked(checker, stdin, expected, expected)) or 0) <= marks
        return None if has_full_marks else Message("the checker says: {said}", said=said)
    if not outcome.fault:
        if _SAYS_WRONG.match(said):
            raise CheckError(
                "{checker} printed {said!r}, and exited with 0; 1 means wrong",
                checker=checker,
                said=said,
            )
        return None
    is_a_verdict = outcome.verdict is Verdict.RUNTIME_ERROR and outcome.status in (1, 2)
    if _CRASH.search(outcome.errors) and "Assertion" not in outcome.errors:
        # It may fail to read an output that has another shape than the reference's.
        is_a_verdict &= bool(_BAD_READ.search(outcome.errors)) and _shape(output) != _shape(
            expected
        )
    if not is_a_verdict:
        raise CheckError("{tool} failed: {how}", tool=checker, how=failure_of(outcome))
    return (
        Message("the checker says: {said}", said=said)
        if said
        else Message("the checker refuses it")
    )


def _marks(run: Run) -> float | None:
    found = _MARKS.search(run.errors)
    if found and run.status % 256 == (int(found[1]) % 256 if found[1] else 7):
        return float(found[1] or found[2])
    return None


def _shape(output: str) -> list[bool]:
    return [bool(NUMBER.fullmatch(word)) for word in output.split()]
