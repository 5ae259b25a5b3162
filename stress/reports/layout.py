"""Turn a Result into labelled lines. The terminal and the HTML page only style them."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rich.cells import cell_len, set_cell_size

from stress.model import gaps, values
from stress.model.evidence import Need
from stress.model.message import Counted, Message, joined
from stress.model.results.counterexample import Counterexample
from stress.model.results.explanation import Place
from stress.model.results.large import Large
from stress.model.results.outcome import Failed, NotChecked, Passed, Unconfirmed
from stress.model.results.result import Result
from stress.model.results.what_ran import Stop
from stress.model.run import Cause
from stress.model.verdict import Verdict
from stress.model.words import Noun, brief, clauses, counted, in_bytes
from stress.reports import dialogues, growth, listing, replay, summary
from stress.reports.excerpts import Room, around, excerpt, with_visible_blanks
from stress.reports.language import say, translated

PAGE = Room(lines=4 * Room().lines)  # For an input and its outputs on a page or in a log.
_PROSE = Room(width=500)  # Wide, since a message is folded and ends with its advice.
_FEWEST_LINES = 4
_FEWEST_LINES_OF_A_CRASH = 10  # Node gives the cause on its fifth line.
_SAMPLE_ROWS = 10
_TEST_NUMBER = re.compile(r"^(?:Case )?#(\d+)", re.MULTILINE)
_AT_A_GLANCE = 4  # Characters. In outputs this short, a difference needs no ^.


class Line(NamedTuple):
    label: str
    value: str
    remark: str = ""
    # A hint is our prose and a message is a tool's own words, and neither has a label.
    kind: Literal["words", "code", "repair", "hint", "message"] = "words"
    pieces: tuple[str, ...] = ()  # Of a value to paste, which may be broken only between them.


def paragraphs(result: Result, room: Room = PAGE) -> list[list[Line]]:
    found = [[Line("", excerpt(result.message, _PROSE), kind="message")]] if result.message else []
    if not result.counterexamples:
        found.append(list(_undefined_behaviour(result)))
    for failure in result.counterexamples:
        found.append(list(_failure(result, failure, room)))
        if failure is result.counterexample:
            if isinstance(result.outcome, Unconfirmed):
                found.append([Line(say("assumes"), each) for each in result.outcome.assumes])
            found.append(list(_hints(result, failure)))
    if isinstance(result.outcome, Passed) and result.outcome.unjudged:
        found.append(list(_unjudged(result, result.outcome.unjudged, room)))
    if (written := result.ran.transcript) and not written.parts:
        streams: tuple[tuple[str, str], ...] = (
            ("stdout", written.output),
            ("stderr", written.errors),
        )
        if result.signature:
            streams = (say("returned"), written.output), ("stdout", written.printed), streams[1]
        elif written.dialogue:
            streams = (say("dialogue"), dialogues.whole(written.dialogue)), streams[1]
        found.append([Line(name, _or_nothing(text.rstrip("\n"))) for name, text in streams])
    found.append(list(_samples(result)))
    return list(filter(None, [*found, list(_facts(result))])) + afterthoughts(result, room)


def afterthoughts(result: Result, room: Room = PAGE) -> list[list[Line]]:
    """The paragraphs that take longer to find than the verdict, and may be printed later."""
    place, warnings = result.diagnosis.place, result.diagnosis.warnings
    places = _place(say("where"), place) if place else []
    places += (line for each in warnings for line in _place(say("warning"), each))
    advice = _advice(result)
    seen = [
        *_undefined_behaviour(result),
        *(Line(say("note"), e) for e in result.explanation.notes),
    ]
    seen = seen if result.counterexample else []
    return list(
        filter(None, [seen, places, advice, list(_repair(result)), *_second_try(result, room)])
    )


def _advice(result: Result) -> list[Line]:
    match result.outcome:
        case Failed(advice=advice) | NotChecked(advice=advice):
            pass
        case Unconfirmed(failure=failure):
            advice = failure.advice
        case _:
            advice = ""
    return [Line("", advice, kind="hint")] if advice else []


def _undefined_behaviour(result: Result) -> Iterator[Line]:
    if seen := result.explanation.undefined_behaviour:
        what = say("undefined behaviour on {input}", input=result.in_brief(seen.given.text))
        yield Line(say("sanitizer"), joined("\n", [what, seen.what, seen.source_line]), kind="code")


def _or_nothing(text: str) -> str:
    return text or say("(nothing)")


def _pasted(label: str, *pieces: str, remark: str = "") -> Line:
    return Line(label, " ".join(pieces), remark, pieces=pieces)


def _place(label: str, place: Place) -> list[Line]:
    about = say("line {line}: {about}", line=place.line, about=place.about)
    return [
        Line(label, excerpt(about)),
        Line("", excerpt(place.source_line), kind="code"),
    ]


def _repair(result: Result) -> Iterator[Line]:
    if repair := result.repair:
        about: str = Counted(
            "line {line}; with it, {inputs} passes",
            "line {line}; with it, {inputs} pass",
            count=repair.cases,
            line=repair.line,
            inputs=counted(repair.cases, result.ran.covered.noun),
        )
        if not repair.is_checked:
            about = say("{repair}, though their answers were not checked", repair=about)
        yield Line(say("try this"), about)
        yield Line(
            "", "\n".join(listing.change(result.diagnosis.source, repair.edited)), kind="repair"
        )
    elif result.diagnosis.no_repair:
        yield Line(say("repair"), result.diagnosis.no_repair)


def _second_try(result: Result, room: Room) -> list[list[Line]]:
    if not result.second_try:
        return []
    change, second = result.second_try
    if not second:
        return [[Line(say("also"), change)]]
    # We set its short budget, so do not tell the user to raise it.
    if gaps.STOPPED_EARLY in second.gaps:
        said = say(
            "{change}, it passes {inputs}, the failing one included",
            change=change,
            inputs=second.ran.covered.words,
        )
        return [[Line(say("also"), said), _pasted("", *replay.pieces(second.replay))]]
    verdicts = {e.counterexample and e.counterexample.verdict for e in (result, second)}
    is_the_same = verdicts == {Verdict.TIME_LIMIT} and (
        second.given == result.given or _fails_at_the_limits(second)
    )
    return [
        [Line(say("also"), f"{translated(change)}: {summary.verdict(second)}")],
        *([] if is_the_same else paragraphs(second, room)),
    ]


def _fails_at_the_limits(result: Result) -> bool:
    return bool(result.counterexample and result.counterexample.is_large)


def _failure(result: Result, failure: Counterexample, room: Room) -> Iterator[Line]:
    if failure is not result.counterexample and not failure.sides:
        yield Line(say("also"), failure.verdict.words)
    outputs = list(_outputs(failure, room._replace(lines=_share(room.lines // 4))))
    # The input matters most, so it gets all the room that is left.
    left = room.lines - sum(line.value.count("\n") + 1 for line in outputs)
    dialogue, room_left = failure.run.dialogue, room._replace(lines=_share(left))
    if not (dialogue and dialogue.deal):
        yield from _input(result, failure, room_left)
    if dialogue and not result.ran.transcript:
        shown = _or_nothing(excerpt(dialogues.whole(dialogue), room_left))
        yield Line(say("dialogue"), shown, failure.about_input if dialogue.deal else "")
    yield from outputs
    if failure.run.printed.strip() and not result.ran.transcript:
        yield Line(say("printed"), excerpt(failure.run.printed, Room(lines=_FEWEST_LINES + 2)))
    if failure.sides and result.replay and len(result.counterexamples) > 1:
        yield _again(result, failure)
    if failure is result.counterexample:
        yield from _growth(result)
    is_cut_short = failure.verdict is not Verdict.WRONG_ANSWER or not failure.actual
    if (is_cut_short or failure.has_lost_a_thread) and failure.errors and not result.ran.transcript:
        lines = max(_share(room.lines // 2), _FEWEST_LINES_OF_A_CRASH)
        yield Line("stderr", excerpt(failure.errors, Room(lines=lines)), kind="code")


def _as_given(result: Result, text: str) -> str:
    return result.signature.call(text, may_fold=True) if result.signature else text.rstrip()


def _input(result: Result, failure: Counterexample, room: Room) -> Iterator[Line]:
    shown = excerpt(whole := _as_given(result, failure.input), room)
    if failure.is_large and shown != whole:
        yield Line(say("input"), failure.about_input)
    else:
        yield Line(say("input"), _or_nothing(shown), failure.about_input)
    if edge := failure.boundary:
        ends = {"name": edge.name, "passes": edge.passes, "fails": edge.fails}
        said = say("this shows at {name} = {fails:,}, and not at {passes:,}", **ends)
        if edge.is_right and failure is not result.near_miss:
            said = say("passes at {name} = {passes:,}, and fails at {fails:,}", **ends)
        yield Line(say("size"), said)
    if failure.file and shown != whole:
        yield _pasted(say("whole"), str(failure.file), remark=in_bytes(len(failure.input)))


def _growth(result: Result) -> Iterator[Line]:
    if result.costs.growth:
        yield Line(say("grows"), joined("\n", growth.in_words(result.costs.growth)))


def _unjudged(result: Result, failure: Counterexample, room: Room) -> Iterator[Line]:
    doubt, room = failure.ruling.doubt, room._replace(lines=_share(room.lines // 4))
    assert doubt
    shown = excerpt(_as_given(result, failure.input), room)
    yield Line(say("unjudged"), _or_nothing(shown), doubt.reason)
    *expected, got = _outputs(failure, room)
    is_stored = failure.ruling.given.answer
    yield from (line if is_stored else line._replace(label=say("reference")) for line in expected)
    yield got


def _share(lines: int) -> int:
    return min(max(lines, _FEWEST_LINES), Room().lines)


def _outputs(failure: Counterexample, room: Room) -> Iterator[Line]:
    expected, actual = failure.expected, failure.actual
    if failure.sides:
        yield from _sides(failure, room)
        yield from (Line(say("note"), hint) for hint in [failure.ruling.reason] if hint)
        return
    is_wrong = failure.verdict is Verdict.WRONG_ANSWER and not failure.run.fault
    if failure.is_large and not is_wrong:
        label = say("time") if failure.run.cause is Cause.CPU_TIME else ""
        words = joined(": ", ["" if label else failure.verdict.words, failure.ruling.reason])
        yield Line(label or say("got"), words)
        return
    is_long = expected and actual and max(len(expected), len(actual)) > _AT_A_GLANCE
    if is_wrong and expected.split() == actual.split():
        expected, actual = excerpt(expected, room), excerpt(with_visible_blanks(actual), room)
    elif (difference := failure.ruling.difference) and is_long:
        expected = around(expected, difference[0], room)
        actual = around(actual, difference[1], room)
    else:
        expected, actual = excerpt(expected, room), excerpt(actual, room)
    if failure.ruling.has_an_answer and (is_wrong or not failure.run.dialogue):
        yield Line(say("expected"), _or_nothing(expected), _about_expected(failure))
    if failure.ways:
        yield Line(say("ways"), joined("\n", failure.ways), kind="code")
    if is_wrong:
        yield Line(say("got"), _or_nothing(actual), failure.ruling.reason)
    else:
        yield Line(say("got"), joined(": ", [failure.verdict.words, failure.ruling.reason]))


def _about_expected(failure: Counterexample) -> str:
    """The remark beside the expected output. For SWEA's `#3`, it names the test that differs."""
    at = failure.ruling.difference
    start = failure.expected[: failure.expected.find("\n", at[0]) + 1 or None] if at else ""
    numbers = _TEST_NUMBER.findall(start)
    if numbers and len(_TEST_NUMBER.findall(failure.expected)) > 1:
        return say("test #{number} is the first that differs", number=numbers[-1])
    return failure.about_expected


def _sides(failure: Counterexample, room: Room) -> Iterator[Line]:
    """Who printed what, when solutions disagree. A short word is used as the label."""
    sides = failure.sides
    if all(re.fullmatch(r"[A-Za-z]{1,9}", side.output) for side in sides):
        yield from (Line(side.output, ", ".join(side.names)) for side in sides)
        return
    is_long = any(len(side.output) > _AT_A_GLANCE for side in sides)
    for output, names, difference in sides:
        shown = around(output, difference, room) if is_long and output else output
        yield Line(say("output"), _or_nothing(shown), ", ".join(names))


def _samples(result: Result) -> Iterator[Line]:
    """A row for each sample. If there are many, those that failed are the ones shown."""
    if not (samples := result.samples):
        return
    shown = sorted(samples, key=lambda each: each.verdict in (Verdict.PASS, None))[:_SAMPLE_ROWS]
    shown = [each for each in samples if each in shown]
    names = [translated(each.name) for each in shown]
    verdicts = list(map(summary.of_a_sample, shown))
    times = ["" if e.seconds is None else say("{seconds:.2f} s", seconds=e.seconds) for e in shown]
    rows = list(map("  ".join, zip(_padded(names), _padded(verdicts), times, strict=True)))
    if len(shown) < len(samples):
        passed = sum(each.verdict is Verdict.PASS for each in samples)
        rows.append(say("… in all, {passed:,} of {all:,} pass", passed=passed, all=len(samples)))
    source = [say("from {path}", path=result.ran.samples_from)] if result.ran.samples_from else []
    yield Line(say("samples"), "\n".join(map(str.rstrip, [*source, *rows])))


def _padded(column: list[str]) -> list[str]:
    width = max(map(cell_len, column))
    return [set_cell_size(each, width) for each in column]


def _again(result: Result, failure: Counterexample) -> Line:
    return _pasted(say("again"), *replay.pieces((*result.replay, *failure.replay)))


def _hints(result: Result, failure: Counterexample) -> Iterator[Line]:
    if failure.unsteady:
        yield Line("", say("Its output for this input changes between runs."), kind="hint")
    yield from (Line("", hint, kind="hint") for hint in result.explanation.hints)


def _facts(result: Result) -> Iterator[Line]:
    """The lines about the whole run, such as what was covered."""
    failure, is_search = result.counterexample, not result.ran.transcript
    if result.ran.now_passes:
        yield Line(
            say("fixed"),
            say("{input} now passes", input=result.in_brief(result.ran.now_passes.text)),
        )
    if (declared := result.declared) and not result.as_declared:
        verdict, pair = Verdict(declared.verdict).words, brief(declared.given.text)
        yield Line(say("declared"), say("{verdict} on {input}", verdict=verdict, input=pair))
    if result.signature and result.passed and result.signature.name != "solution":
        yield Line(say("called"), str(result.signature))
    yield from _counts(result)
    if isinstance(result.outcome, Passed):
        yield from _costs(result, result.outcome)
        yield from _growth(result)
    if result.near_miss:
        yield from _input(result, result.near_miss, Room(lines=_FEWEST_LINES))
    # Not for a failure: the line that rules out an engine would look like the bug's line.
    if result.how.engine and is_search and not failure:
        yield Line(say("engine"), joined("\n", [result.how.engine, result.how.no_faster_engine]))
    later = result.explanation.notes if failure else ()
    yield from (Line(say("note"), note) for note in result.notes if note not in later)
    if failure and failure.sides and (len(result.counterexamples) > 1 or not result.replay):
        return  # Each disagreement has shown its own command.
    if result.trouble and is_search and result.replay:
        yield _again(result, result.trouble)
    elif failure and is_search:
        arguments = failure.pair or f"({excerpt(repr(failure.input))})"
        if result.signature:
            arguments = f"({excerpt(', '.join(values.lines_of(failure.input)))})"
        yield _pasted(say("again"), f"{result.candidate}{arguments}")


def _costs(result: Result, passed: Passed) -> Iterator[Line]:
    """The time and memory used. If no input reached the limits, say that instead."""
    if passed.untried:
        yield Line(say("limits"), passed.untried.value)
    is_too_slow = gaps.OVER_THE_LIMIT in result.gaps
    if large := result.costs.largest if is_too_slow else result.large:
        most = max(large.seconds, result.costs.slowest[0] if result.costs.slowest else 0)
        costs = [say("{seconds:.2f} s of {limit:g} s", seconds=most, limit=result.costs.time_limit)]
        if large.megabytes:
            costs.append(
                say(
                    "{used:,.0f} MB of {limit:,g} MB",
                    used=large.megabytes,
                    limit=result.costs.memory_limit,
                )
            )
        yield Line(say("slowest"), ", ".join(costs))
        if large.most_tests:
            yield Line(say("tests"), say("up to {count:,} in one input", count=large.most_tests))
        if large.unanswered:
            yield Line(say("answers"), _about_unanswered(large, result.ran.covered.noun))
    elif result.costs.slowest and not (passed.untried or Need.LIMITS in passed.evidence.needs):
        seconds, given = result.costs.slowest
        slowest = say(
            "of the inputs timed, {input}: {seconds:.3f} s, {share:.1%} of the {limit:g} s limit",
            input=result.in_brief(given.text),
            seconds=seconds,
            share=seconds / result.costs.time_limit,
            limit=result.costs.time_limit,
        )
        yield Line(say("slowest"), slowest)


def _about_unanswered(large: Large, noun: Noun) -> str:
    inputs = counted(large.unanswered, noun)
    if large.is_compared_with_a_copy:
        said = Message(
            "the reference is too slow or fails on {inputs}, so there it was compared with a copy "
            "of itself, to find an overflow",
            inputs=inputs,
        )
    else:
        said = Message(
            "the reference is too slow or fails on {inputs}, so only crashes and limits were "
            "judged there",
            inputs=inputs,
        )
    if not large.answered_bytes:
        return said
    largest = Message("the largest with an answer has {size}", size=in_bytes(large.answered_bytes))
    return clauses([said, largest])


def _counts(result: Result) -> Iterator[Line]:
    covered, noun = result.ran.covered, result.ran.covered.noun
    if result.failures:
        share = say(
            "{count:,} of {inputs}", count=result.failures, inputs=counted(result.cases, noun)
        )
        yield Line(say("failures"), share)
    if result.compared and result.passed:
        others = ", ".join(name for name in result.compared if name != result.candidate)
        yield Line(say("compared"), others)
    if result.cases and (result.passed or result.interrupted) and not result.ran.transcript:
        yield Line(say("covered"), covered.words)
        if covered.ranges:
            yield Line(say("values"), joined(", ", (each.words for each in covered.ranges)))
    for reason, count in Counter(each.reason for each in result.ran.dropped).most_common():
        first = next(each for each in result.ran.dropped if each.reason == reason)
        said = say("{inputs}, such as this one, as {why}", inputs=counted(count, noun), why=first)
        yield Line(say("dropped"), excerpt(said, _PROSE))
    yield from (Line(say("thin"), summary.gap_in_words(result, gap)) for gap in result.gaps)
    if isinstance(result.outcome, Passed) and result.outcome.draft:
        advice = say("check it, fill in each ?, and give it as --constraints")
        yield Line(say("draft"), result.outcome.draft, advice, kind="code")
    if covered.left and result.how.stop is not Stop.FAILURE:
        said = say("{inputs} of the sweep did not run", inputs=counted(covered.left, noun))
        yield Line(say("unfinished"), said)
