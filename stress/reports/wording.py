"""A Result in plain words, shared by every report."""

import os
import shlex
import shutil
import subprocess
import sys
import unicodedata
from collections import Counter
from pathlib import Path

from stress.result import Counterexample, Result, Skipped
from stress.search.order import rank
from stress.trace import Step, Trace
from stress.verdict import Verdict

_MAX_LINES, _MAX_WIDTH = 14, 200
_MAX_MOVES, _MAX_STEPS, _QUEUE_SHOWN = 30, 14, 6


def printable(text: str) -> str:
    r"""The text with whatever could drive a terminal, or break XML, spelt out.

    >>> print(printable("숨\x1b[2J\ud800"))
    숨\x1b[2J\ud800
    """
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char)[0] == "C" and char not in "\n\t" else char
        for char in text
    )


def excerpt(text: str) -> str:
    """The start and the end of a long text, where a runtime puts the line and the cause."""
    lines = text.strip("\n").rstrip().split("\n")
    if len(lines) > _MAX_LINES:
        half = _MAX_LINES // 2
        lines[half:-half] = [f"… {len(lines) - 2 * half:,} more lines …"]
    return "\n".join(line[:_MAX_WIDTH] + "…" * (len(line) > _MAX_WIDTH) for line in lines)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def verdict(result: Result) -> str:
    words = "not checked" if result.verdict is Verdict.ERROR else result.verdict.words
    if result.interrupted:
        if result.thin:
            return "thin pass, interrupted"
        return "interrupted" if result.passed or not result.cases else f"{words}, interrupted"
    if result.declared:
        return f"{words}, {'as' if result.as_declared else 'NOT as'} declared"
    return "thin pass" if result.thin else words


def coverage(result: Result) -> str:
    """What ran, as a person would judge it: a million pairs may be ten values of N."""
    box, variant = result.exhaustive_max, result.variant
    if box == variant.high:
        return f"all {result.cases:,} pairs of the whole range"
    if box is not None and result.cases == variant.pairs_up_to(box) > 1:
        return f"all pairs up to {box:,}"
    if not result.tally or result.cases < 2:
        return counted(result.cases, "pair")
    covered, low, stop = result.tally.coverage, variant.low, result.high + 1
    side = low if box is None or box == low else box + 1
    rows, others = 0, []
    for n in covered.edges:
        start = side if n < side else low
        if not covered.gaps(n, low, stop):
            rows += 1
        elif count := covered.count(n, start, stop):
            others.append(count)
    parts = []
    if rows:
        every_k = "every K" if result.high == variant.high else f"every K up to {result.high:,}"
        parts.append(f"{every_k} for {counted(rows, 'value')} of N")
    if side > low:
        parts.append(f"all pairs up to {box:,}")
    if others:
        pairs = counted(sum(others), "more pair" if parts else "pair")
        parts.append(f"{pairs} over {counted(len(others), 'value')} of N")
    return ", and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def thin(result: Result, options: str = "--budget and --cases") -> str:
    advice = "let it finish" if result.interrupted else f"run it without {options}"
    return f"it stopped before the pairs that find most bugs had all run; {advice}"


def left_out(skipped: list[Skipped]) -> list[str]:
    """Those that look like one of our problems by name, and the others by count."""
    others = Counter(each.reason for each in skipped if not each.notable)
    return [
        f"{counted(len(skipped), 'source file')} skipped:",
        *(f"  {each.path}: {each.reason}" for each in skipped if each.notable),
        *(f"  {counted(count, 'file')}: {reason}" for reason, count in others.most_common()),
    ]


def minimality(result: Result, found: Counterexample) -> str:
    earlier = rank(result.variant, found.pair)
    if found.minimal != "proved":
        return "shrunk, but a smaller one may exist" if found.minimal else ""
    if found is not result.counterexample:
        return "the smallest with this verdict"
    if earlier < 2:
        return "the smallest: " + ("the one earlier pair passes" if earlier else "the very first")
    return f"the smallest: all {earlier:,} earlier pairs pass"


def path(found: Counterexample) -> str:
    """A fastest path, with a long run of one move folded."""
    parts, index = [str(position) for position in found.path[:1]], 0
    while index < len(found.moves):
        move, end = found.moves[index], index + 1
        while end < len(found.moves) and found.moves[end] == move:
            end += 1
        end = end if end - index > 3 else index + 1
        times = f", {end - index:,} times" * (end - index > 1)
        parts.append(f"─({move}{times})→ {found.path[end]}")
        index = end
    if len(parts) > _MAX_MOVES:
        parts[_MAX_MOVES - 1 : -1] = ["…"]
    return " ".join(parts) if found.moves else ""


def hints(result: Result) -> list[str]:
    diagnosis, found, said = result.diagnosis, result.counterexample, []
    if found and found.unsteady:
        said.append("Its output for this input changes between runs.")
    if diagnosis.solves:
        said.append(
            f"This solves {diagnosis.solves}: on the pairs tried, it is right for that one."
        )
    if diagnosis.like and (mistake := diagnosis.like.mistake):
        exact = mistake.cause_on_pair if found and found.pair == mistake.pair else ""
        said.append(f'Behaves like "{mistake.label}". {exact or mistake.cause} {mistake.cure}')
    if found and diagnosis.first_wrong:
        position, right, given = diagnosis.first_wrong
        if position != found.k:
            said.append(
                f"On that path it first goes wrong at {position}: "
                f"for {found.n} {position} it answers {given}, not {right}."
            )
        elif len(found.path) > 1:
            said.append(
                f"On that path it is right up to {found.path[-2]}, and wrong at {position}."
            )
    return said


def facts(result: Result) -> list[tuple[str, str]]:
    """Labelled lines about the run as a whole."""
    lines = []
    if result.now_passes:
        lines.append(("fixed", "{} {} now passes".format(*result.now_passes)))
    if result.declared and not result.as_declared:
        declared = result.declared
        lines.append(("declared", "{} at {} {}".format(declared.verdict, *declared.pair)))
    if result.failures:
        lines.append(("failures", f"{result.failures:,} of {result.cases:,} pairs"))
    if result.cases and (result.passed or result.interrupted) and not result.transcript:
        lines.append(("covered", coverage(result)))
    if result.thin:
        lines.append(("thin", thin(result)))
    if result.unswept:
        lines.append(("unfinished", f"{counted(result.unswept, 'pair')} of the sweep did not run"))
    if result.slowest and result.passed:
        seconds, (n, k) = result.slowest
        share = f"{seconds / result.time_limit:.1%} of the {result.time_limit:g} s limit"
        lines.append(("slowest", f"of the pairs timed, {n} {k}: {seconds:.3f} s, {share}"))
    if found := result.finding:
        what = "undefined behaviour on {} {}".format(*found.pair)
        lines.append(("sanitizer", f"{what}\n{found.what}\n{found.source_line}".rstrip()))
    if result.engine and not result.transcript:
        lines.append(("engine", "\n".join([result.engine, *result.notes])))
    return lines


def replay(result: Result, found: Counterexample) -> str:
    if not result.replay:
        return f"{result.candidate}({found.n}, {found.k})"
    words = [*_command(), *result.replay, "--case", str(found.n), str(found.k)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _command() -> list[str]:
    """The command as the user typed it, since their `python` may be another one."""
    script = "".join(sys.argv[:1])
    if Path(script).stem != "sullae":
        return ["python", "-m", "stress"]
    return ["sullae" if shutil.which("sullae") == script else script]


def steps(trace: Trace) -> list[tuple[str, bool]]:
    """The first steps, the one that goes wrong and the last, each with whether it is that one."""
    lines, skipped = [], 0
    for index, step in enumerate(trace.steps):
        if index < _MAX_STEPS // 2 or step.too_late or index == len(trace.steps) - 1:
            lines += [(f"… {counted(skipped, 'more pop')}", False)] * bool(skipped)
            lines.append((_step(step), bool(step.too_late)))
            skipped = 0
        else:
            skipped += len(step.popped)
    pops = counted(sum(len(step.popped) for step in trace.steps), "pop")
    answer = trace.steps and trace.steps[-1].popped[-1][1]
    ending = f"reaches K at time {answer}" if trace.finished else "has not reached K"
    return [*lines, (f"{ending} after {pops}", False)]


def _step(step: Step) -> str:
    popped = [f"({position},{time})" for position, time in step.popped]
    if len(popped) > 3:
        popped[2:-1] = ["…"]
    queue = [f"({position},{time})" for position, time in step.queue[:_QUEUE_SHOWN]]
    text = f"pop {' '.join(popped)}"
    if queue:
        text += f"\n  queue {' '.join(queue)}" + " …" * (len(step.queue) > _QUEUE_SHOWN)
    if step.too_late:
        (position, time), right = step.too_late
        text += f"\n  ✗ claims {position} at time {time}; {right} is possible"
    return text
