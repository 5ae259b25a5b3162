"""Results as styled text. Users' text only ever becomes a Text, so it is never read as markup."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import fill, indent

from rich.table import Table
from rich.text import Text

from stress.reports import wording
from stress.reports.wording import excerpt, printable
from stress.result import Counterexample, Result, Skipped
from stress.trace import Trace
from stress.verdict import Verdict

_LABEL, _VALUE, _WIDTH = 11, 11, 96


def is_notable(result: Result) -> bool:
    """Whether it has more to say than its line in a table."""
    return not result.passed or bool(result.exit_status or result.finding or result.now_passes)


def plain(result: Result) -> str:
    return report(result).plain


def report(result: Result) -> Text:
    size = f"{wording.counted(result.cases, 'pair')}, " * bool(result.cases)
    title = f"{_mark(result)} {result.candidate}  {result.variant.name}  {wording.verdict(result)}"
    heading = Text.assemble(
        (printable(title), _style(result)), (f"    {size}{result.seconds:.1f} s", "dim")
    )
    paragraphs = [heading, *(Text("\n").join(lines) for lines in _paragraphs(result) if lines)]
    return Text("\n\n").join(paragraphs) + "\n"


def _paragraphs(result: Result) -> Iterator[list[Text]]:
    if result.message:
        yield [Text(indent(printable(excerpt(result.message)), "  "))]
    for found in result.counterexamples:
        yield list(_failure(result, found))
        if found is result.counterexample:
            yield [Text(indent(fill(hint, _WIDTH - 2), "  ")) for hint in wording.hints(result)]
    if written := result.transcript:
        streams = ("stdout", written.output), ("stderr", written.errors)
        yield [_field(name, text.rstrip("\n") or "(nothing)") for name, text in streams]
    lines = [_field(*fact) for fact in wording.facts(result)]
    if result.counterexample and not result.transcript:
        lines.append(_field("again", wording.replay(result, result.counterexample)))
    yield lines


def _failure(result: Result, found: Counterexample) -> Iterator[Text]:
    if found is not result.counterexample:
        yield _field("also", found.verdict.words)
    yield _field("input", f"{found.n} {found.k}", wording.minimality(result, found))
    shows_path = result.variant.asks != "path"
    yield _field("expected", excerpt(found.expected), wording.path(found) * shows_path)
    if found.verdict is Verdict.WRONG_ANSWER:
        yield _field("got", excerpt(found.actual) or "(nothing)", found.reason)
    else:
        yield _field("got", f"{found.verdict.words}: {found.reason}".rstrip(": "))
        if found.errors and not result.transcript:
            yield _field("stderr", excerpt(found.errors))


def _field(label: str, value: str, remark: str = "") -> Text:
    value, margin = printable(value), "\n" + " " * (2 + _LABEL)
    if remark:
        value = f"{value:{_VALUE - 2}}  " if "\n" not in value else f"{value}\n"
    label = f"  {label:{_LABEL}}"
    return Text.assemble((label, "dim"), value.replace("\n", margin), (printable(remark), "cyan"))


def table(results: list[Result]) -> Table:
    grid = Table(box=None, pad_edge=False, header_style="dim")
    for heading in "", "candidate", "variant", "verdict", "evidence":
        grid.add_column(heading, overflow="fold")
    for result in results:
        cells = _mark(result), result.candidate, result.variant.name, wording.verdict(result)
        styles = _style(result), "", "", _style(result), ""
        texts = map(printable, (*cells, _evidence(result)))
        grid.add_row(*(Text(text, style) for text, style in zip(texts, styles, strict=True)))
    return grid


def left_out(skipped: list[Skipped]) -> Text:
    return Text(printable("\n" + "\n".join(wording.left_out(skipped))))


def _evidence(result: Result) -> str:
    if found := result.counterexample:
        return f"{found.n} {found.k}" + ", the smallest" * (found.minimal == "proved")
    if not result.cases:
        return "see above"
    parts = [wording.coverage(result)]
    if result.thin:
        parts.append(wording.thin(result))
    if result.finding:
        parts.append("sanitizer finding")
    return "; ".join(parts)


def side_by_side(traces: list[Trace]) -> Table:
    grid = Table(box=None, pad_edge=False, caption="(position,time)", caption_justify="left")
    for trace in traces:
        grid.add_column("{} on {} {}".format(trace.solver, *trace.pair))
    columns = [
        [Text(line, "red" * wrong) for line, wrong in wording.steps(trace)] for trace in traces
    ]
    for row in zip_longest(*columns):
        grid.add_row(*row)
    return grid


def _mark(result: Result) -> str:
    if result.verdict is Verdict.ERROR or (result.interrupted and result.passed):
        return "?"
    if result.thin and not result.exit_status:
        return "~"
    return "✓" if result.passed and not result.exit_status else "✗"


def _style(result: Result) -> str:
    if _mark(result) in "?~" or result.as_declared:
        return "bold yellow"
    return "bold red" if result.exit_status else "bold green"
