"""What a report says, and in which order. The terminal and the page only give it a look."""

import os
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from stress.model.outcome import Counterexample
from stress.model.result import Place, Result, Skipped, Stop
from stress.model.verdict import Verdict
from stress.model.words import brief, counted
from stress.reports import listing
from stress.reports.escaping import around, excerpt, with_visible_blanks

FEW_RESULTS = 20  # With more, reports give totals and failures, and no line for each pass.
FAILS_THE_SAMPLE = "fails the sample: unfinished, or another problem?"
_AT_A_GLANCE = 4  # In outputs of so few characters, a difference needs no mark.

Mood = Literal["good", "bad", "doubtful"]


class Line(NamedTuple):
    label: str  # Or one of the two below.
    value: str
    remark: str = ""


REPAIR = "try this"
HINT, MESSAGE = "hint", "message"  # Lines of prose, and of a tool's own words.


def mark(result: Result) -> str:
    if result.verdict is Verdict.ERROR or (result.interrupted and result.passed):
        return "?"
    if result.exit_status or not result.passed:
        return "✗"
    return "~" if result.thin else "✓"


def mood(result: Result) -> Mood:
    if mark(result) in "?~" or result.as_declared:
        return "doubtful"
    return "bad" if result.exit_status else "good"


def verdict(result: Result) -> str:
    words = "not checked" if result.verdict is Verdict.ERROR else result.verdict.words
    if result.interrupted:
        if result.thin:
            return "thin pass, interrupted"
        return "interrupted" if result.passed or not result.cases else f"{words}, interrupted"
    if result.counterexample and result.counterexample.fails_the_sample:
        return FAILS_THE_SAMPLE
    if result.declared:
        return f"{words}, {'as' if result.as_declared else 'NOT as'} declared"
    return "thin pass" if result.thin else words


def evidence(result: Result) -> str:
    """For one line of a table."""
    if result.second_try and (second := result.second_try[1]):
        return f"{result.second_try[0]}: {verdict(second)}"
    if found := result.counterexample:
        return brief(found.input) + (", the smallest" if found.minimal == "proved" else "")
    parts = [result.covered.words] if result.cases else []
    if result.thin:
        parts.append(thin(result))
    if result.dropped:
        parts.append(f"{len(result.dropped):,} dropped")
    if result.explanation.undefined_behaviour:
        parts.append("undefined behaviour")
    return "; ".join(parts)


def totals(results: list[Result]) -> list[str]:
    """How many have each verdict."""
    counts = Counter(f"{mark(result)} {verdict(result)}" for result in results)
    lines = (f"{count:6,}  {words}" for words, count in counts.most_common())
    return [f"{counted(len(results), 'file')} checked:", *lines]


def is_notable(result: Result) -> bool:
    """Whether it has more to say than its line in a table."""
    has_news = result.explanation.undefined_behaviour or result.now_passes
    return not result.passed or bool(result.exit_status or has_news)


def thin(result: Result, options: str = "--budget and --cases") -> str:
    advice = "let it finish" if result.interrupted else f"run it without {options}"
    return f"it stopped before the {result.covered.noun}s that find most bugs had all run; {advice}"


def left_out(skipped: list[Skipped]) -> list[str]:
    """Those that look like one of our problems by name, and the others by count."""
    others = Counter(each.reason for each in skipped if not each.notable)
    return [
        f"{counted(len(skipped), 'source file')} skipped:",
        *(f"  {each.path}: {each.reason}" for each in skipped if each.notable),
        *(f"  {counted(count, 'file')}: {reason}" for reason, count in others.most_common()),
    ]


def paragraphs(result: Result) -> list[list[Line]]:
    found = [[Line(MESSAGE, excerpt(result.message))]] if result.message else []
    for failure in result.counterexamples:
        found.append(list(_failure(result, failure)))
        if failure is result.counterexample:
            found.append(list(_hints(result, failure)))
    if written := result.transcript:
        streams = ("stdout", written.output), ("stderr", written.errors)
        found.append([Line(name, text.rstrip("\n") or "(nothing)") for name, text in streams])
    return list(filter(None, [*found, list(_facts(result))])) + afterthoughts(result)


def afterthoughts(result: Result) -> list[list[Line]]:
    """What is found after the verdict is settled, and so may be printed later."""
    place, warnings = result.explanation.place, result.explanation.warnings
    places = [_place("where", place)] if place else []
    places += (_place("warning", each) for each in warnings)
    advice = [Line(HINT, result.advice)] if result.advice else []
    return list(filter(None, [places, advice, list(_repair(result)), *_second_try(result)]))


def _place(label: str, place: Place) -> Line:
    return Line(label, excerpt(f"line {place.line}: {place.about}\n{place.source_line}"))


def _repair(result: Result) -> Iterator[Line]:
    if repair := result.repair:
        passes = (
            f"{counted(repair.cases, result.covered.noun)} pass{'es' if repair.cases == 1 else ''}"
        )
        change = "\n".join(listing.change(result.source, repair.edited))
        yield Line(REPAIR, f"line {repair.line}; with it, {passes}\n{change}")
    elif result.no_repair:
        yield Line("repair", result.no_repair)


def _second_try(result: Result) -> list[list[Line]]:
    if not result.second_try:
        return []
    change, second = result.second_try
    if not second:
        return [[Line("also", change)]]
    if second.thin:  # Its budget was ours, and not the user's.
        said = f"it passes {second.covered.words}, the failing one included"
        return [[Line("also", f"{change}, {said}\n{_replay_command(second.replay)}")]]
    is_the_same = (second.verdict, second.given) == (result.verdict, result.given)
    is_the_same &= second.verdict is Verdict.TIME_LIMIT
    return [
        [Line("also", f"{change}: {verdict(second)}")],
        *([] if is_the_same else paragraphs(second)),
    ]


def _failure(result: Result, failure: Counterexample) -> Iterator[Line]:
    if failure is not result.counterexample:
        yield Line("also", failure.verdict.words)
    shown = excerpt(failure.input)
    yield Line("input", shown or "(nothing)", failure.about_input)
    if failure.file and shown != failure.input.rstrip():
        yield Line("whole", str(failure.file), counted(len(failure.input), "byte"))
    outputs = failure.expected, failure.actual
    has_the_words = failure.expected.split() == failure.actual.split()
    if (
        failure.difference
        and not has_the_words
        and all(outputs)
        and max(map(len, outputs)) > _AT_A_GLANCE
    ):
        expected, actual = map(around, outputs, failure.difference)
    else:
        expected, actual = map(excerpt, outputs)
    yield Line("expected", expected or "(nothing)", failure.about_expected)
    if failure.ways:
        yield Line("ways", "\n".join(failure.ways))
    if failure.verdict is Verdict.WRONG_ANSWER:
        if has_the_words:
            actual = with_visible_blanks(actual)
        yield Line("got", actual or "(nothing)", failure.reason)
        is_cut_short = not actual or failure.has_lost_a_thread
        if is_cut_short and failure.errors and not result.transcript:
            yield Line("stderr", excerpt(failure.errors))
    else:
        yield Line("got", f"{failure.verdict.words}: {failure.reason}".rstrip(": "))
        if failure.errors and not result.transcript:
            yield Line("stderr", excerpt(failure.errors))


def _hints(result: Result, failure: Counterexample) -> Iterator[Line]:
    if failure.unsteady:
        yield Line(HINT, "Its output for this input changes between runs.")
    yield from (Line(HINT, hint) for hint in result.explanation.hints)


def _facts(result: Result) -> Iterator[Line]:
    """About the run as a whole."""
    covered, failure, is_search = result.covered, result.counterexample, not result.transcript
    if result.now_passes:
        yield Line("fixed", f"{brief(result.now_passes.text)} now passes")
    if result.declared and not result.as_declared:
        yield Line("declared", f"{result.declared.verdict} at {brief(result.declared.given.text)}")
    if result.failures:
        yield Line("failures", f"{result.failures:,} of {counted(result.cases, covered.noun)}")
    if result.cases and (result.passed or result.interrupted) and is_search:
        yield Line("covered", covered.words)
    for reason, count in Counter(each.reason for each in result.dropped).most_common():
        first = next(each for each in result.dropped if each.reason == reason)
        yield Line(
            "dropped", excerpt(f"{counted(count, covered.noun)}, such as this one, as {first}")
        )
    if result.thin:
        yield Line("thin", thin(result))
    if covered.left and result.stop is not Stop.FAILURE:
        yield Line("unfinished", f"{counted(covered.left, covered.noun)} of the sweep did not run")
    if result.slowest and result.passed:
        seconds, given = result.slowest
        share = f"{seconds / result.time_limit:.1%} of the {result.time_limit:g} s limit"
        slowest = f"{brief(given.text)}: {seconds:.3f} s, {share}"
        yield Line("slowest", f"of the {covered.noun}s timed, {slowest}")
    if seen := result.explanation.undefined_behaviour:
        what = f"undefined behaviour on {brief(seen.given.text)}"
        yield Line("sanitizer", f"{what}\n{seen.what}\n{seen.source_line}".rstrip())
    # Beside a failure, the line that rules out an engine would read as the place of the bug.
    if result.engine and is_search and not failure:
        yield Line("engine", "\n".join(filter(None, [result.engine, result.no_faster_engine])))
    yield from (Line("note", note) for note in result.notes)
    if failure and is_search:
        yield Line("again", _replay(result, failure))


def _replay(result: Result, failure: Counterexample) -> str:
    if not result.replay:
        return f"{result.candidate}{failure.pair or f'({excerpt(repr(failure.input))})'}"
    return _replay_command((*result.replay, *failure.replay))


def _replay_command(arguments: tuple[str, ...]) -> str:
    words = [*_command(), *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _command() -> list[str]:
    """The command as the user typed it, since their `python` may be another one."""
    script = "".join(sys.argv[:1])
    if Path(script).stem != "sullae":
        return ["python", "-m", "stress"]
    return ["sullae" if shutil.which("sullae") == script else script]
