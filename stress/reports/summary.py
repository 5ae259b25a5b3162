"""A result in a few words, and many results in a few lines."""

from collections import Counter
from typing import Literal

from stress.model import gaps
from stress.model.evidence import Gap
from stress.model.message import Counted, Message, one_line
from stress.model.results.counterexample import Counterexample
from stress.model.results.outcome import Passed
from stress.model.results.result import Result, Skipped
from stress.model.tally import Sample
from stress.model.verdict import Verdict
from stress.model.words import clauses
from stress.reports.language import say, translated

FEW_RESULTS = 20  # With more, reports give totals and failures, and no line for each pass.

Mood = Literal["good", "bad", "doubtful"]


def mark(result: Result) -> str:
    if result.verdict in (Verdict.ERROR, Verdict.UNCONFIRMED) or (
        result.interrupted and result.passed
    ):
        return "?"
    if result.exit_status or not result.passed:
        return "✗"
    return "~" if result.thin else "✓"


def mood(result: Result) -> Mood:
    if mark(result) in "?~" or result.as_declared:
        return "doubtful"
    return "bad" if result.exit_status else "good"


def verdict(result: Result) -> str:
    words = say("thin pass") if result.thin else translated(result.verdict.words)
    if result.verdict is Verdict.UNCONFIRMED and result.counterexample:
        words = say("unconfirmed: {verdict}", verdict=result.counterexample.verdict.words)
    if result.is_of_a_group:
        words = say("{count} solutions disagree", count=len(result.compared))
    if result.interrupted:
        if not result.thin and (result.passed or not result.cases):
            return say("interrupted")
        return say("{verdict}, interrupted", verdict=words)
    if result.counterexample and result.counterexample.fails_the_sample:
        return say("fails the sample: unfinished, or another problem?")
    if result.as_declared:
        return say("{verdict}, as declared", verdict=words)
    return say("{verdict}, NOT as declared", verdict=words) if result.declared else words


def of_a_sample(sample: Sample) -> str:
    if not sample.verdict:
        return say("not judged")
    return translated(sample.verdict.words) if sample.is_checked else say("ran; it has no answer")


def input_in_brief(result: Result, failure: Counterexample) -> str:
    """A failing input on one line. A large one is described."""
    return failure.about_input if failure.is_large else result.in_brief(failure.input)


def evidence(result: Result) -> str:
    """The failing input or what was covered, short enough for a row of a table."""
    if result.second_try and (second := result.second_try[1]):
        return f"{translated(result.second_try[0])}: {verdict(second)}"
    if found := result.counterexample:
        shown = input_in_brief(result, found)
        return say("{input}, the smallest", input=shown) if found.minimal == "proved" else shown
    parts = [result.ran.covered.words] if result.cases else []
    if result.thin:
        parts.append(thin(result))
    elif result.compared:
        parts.append(say("all {count} solutions agree", count=len(result.compared)))
    if result.ran.dropped:
        parts.append(say("{count:,} dropped", count=len(result.ran.dropped)))
    if result.explanation.undefined_behaviour and not result.thin:
        parts.append(say("undefined behaviour"))
    return translated(clauses(parts))


def headings() -> tuple[str, ...]:
    return say("candidate"), say("problem"), say("verdict"), say("evidence")


def totals(results: list[Result]) -> list[str]:
    """How many have each verdict."""
    counts = Counter(f"{mark(result)} {verdict(result)}" for result in results)
    title = Counted("{count} file checked:", "{count:,} files checked:", count=len(results))
    return [translated(title), *(f"{count:6,}  {words}" for words, count in counts.most_common())]


def is_notable(result: Result) -> bool:
    """Whether it has more to say than its line in a table."""
    if not isinstance(result.outcome, Passed) or result.exit_status:
        return True
    news = result.explanation.undefined_behaviour, result.ran.now_passes, result.outcome.unjudged
    return any(news)


def thin(result: Result, options: str = "") -> str:
    """Why a pass is thin, and what to do about it. Only its first gap is given."""
    return gap_in_words(result, result.gaps[0], options)


def gap_in_words(result: Result, gap: Gap, options: str = "") -> str:
    advice = gap.advice
    if gap == gaps.STOPPED_EARLY:
        advice = Message("run it without {options}", options=options or say("--budget and --cases"))
        if result.ran.covered.left:
            advice = Message("the rest of the sweep has them")
        elif result.interrupted:
            advice = Message("let it finish")
    return translated(clauses([gap.reason, advice]))


def left_out(skipped: list[Skipped]) -> list[str]:
    """List the skipped files that look like solutions, and count the others."""
    rows = [(one_line(each.path), each.reason) for each in skipped if each.notable]
    others = Counter(each.reason for each in skipped if not each.notable)
    for reason, count in others.most_common():
        rows.append((Counted("{count} file", "{count:,} files", count=count), reason))
    title = Counted(
        "{count} source file skipped:", "{count:,} source files skipped:", count=len(skipped)
    )
    return [translated(title), *(f"  {translated(what)}: {translated(why)}" for what, why in rows)]
