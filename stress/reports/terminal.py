"""Results as styled text. Users' text only ever becomes a Text, so it is never read as markup."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text

from stress.model.results.figures import Steps
from stress.model.results.result import Result, Skipped
from stress.model.results.suite import Suite
from stress.model.words import counted
from stress.reports import summary
from stress.reports.escaping import printable, printable_name
from stress.reports.excerpts import Room
from stress.reports.folding import (
    LOG,
    NARROWEST_COLUMN,
    Screen,
    beside,
    clipped,
    hanging,
    shortened,
    table,
    wrapped,
)
from stress.reports.language import say
from stress.reports.layout.line import PAGE, Line, Paragraph
from stress.reports.layout.paragraphs import lay_out, lay_out_afterthoughts
from stress.reports.layout.saved import show_suite

_VALUE, _REMARK = 13, 24  # The columns at which they start.
_PROSE_WIDTH, _CODE_WIDTH, _NAME_WIDTH = 96, 48, 24
_OTHER_ROWS = 12  # The heading, the command to run it again, blank lines and the prompt.
_STYLES = {"good": "bold green", "bad": "bold red", "doubtful": "bold yellow"}


def plain(result: Result) -> str:
    return report(result, LOG).plain


def report(result: Result, screen: Screen) -> Text:
    paragraphs = _paragraphs(lay_out(result, _room(screen)), screen.width)
    return Text("\n\n").join([_heading(result, screen.width), *paragraphs]) + "\n"


def afterthoughts(result: Result, printed: Result, screen: Screen) -> Text | None:
    """The paragraphs that were added to a report after it was printed."""
    now = lay_out_afterthoughts(result, _room(screen))
    before = lay_out_afterthoughts(printed, _room(screen))
    paragraphs = _paragraphs([each for each in now if each not in before], screen.width)
    return Text("\n\n").join(paragraphs) + "\n" if paragraphs else None


def _room(screen: Screen) -> Room:
    width = min(screen.width - _VALUE, PAGE.width)
    lines = min(screen.height - _OTHER_ROWS, PAGE.lines)
    return Room(width, lines)


def _text(words: str, style: str = "") -> Text:
    return Text(printable(words).expandtabs(), style)


def _lines(lines: Iterable[Text]) -> Text:
    return Text("\n").join(lines)


def _heading(result: Result, width: int) -> Text:
    rest = summary.verdict(result)
    if result.problem:
        rest = f"{printable_name(result.problem)}  {rest}"
    name = shortened(printable_name(result.candidate), width - cell_len(rest) - 4)
    title = Text(f"{summary.mark(result)} {name}  {rest}", _STYLES[summary.mood(result)])
    size = say("{seconds:.1f} s", seconds=result.seconds)
    if result.cases:
        size = f"{printable(counted(result.cases, result.ran.covered.noun))}, {size}"
    fits = title.cell_len + 4 + cell_len(size) <= width
    title = _lines(wrapped(title, width, margin=2))
    return Text.assemble(title, "    " if fits else "\n  ", (size, "dim"))


def _paragraphs(paragraphs: list[Paragraph], width: int) -> list[Text]:
    return [_lines(row for line in each for row in _rows(line, width)) for each in paragraphs]


def _rows(line: Line, width: int) -> list[Text]:
    """The rows that one line takes on a screen of this width."""
    if line.kind == "hint":
        return beside([], 2, wrapped(_text(line.value), min(width, _PROSE_WIDTH) - 2))
    if line.kind == "message":
        return beside([], 2, wrapped(_text(line.value), width - 2, margin=2))
    label = Text.assemble("  ", (line.label, "dim"))
    rows = beside([label], _VALUE, _fold_value(line, width))
    if line.remark:
        return _with_remark(rows, _text(line.remark, "cyan"), width)
    return rows


def _fold_value(line: Line, width: int) -> list[Text]:
    if line.pieces:
        return _continued(list(map(printable, line.pieces)), width - _VALUE)
    margin = 0 if line.kind == "words" else 4
    if line.kind != "repair" and not line.remark:  # It can be megabytes.
        return [Text(hanging(printable(line.value).expandtabs(), _VALUE, width, margin))]
    value = _text(line.value)
    if line.kind == "repair":
        value.highlight_regex(r"(?m)^-.*", "red")
        value.highlight_regex(r"(?m)^\+.*", "green")
    return wrapped(value, width - _VALUE, margin)


def _with_remark(rows: list[Text], remark: Text, width: int) -> list[Text]:
    """Put a remark beside the value if there is room, and otherwise under it."""
    column = max(_REMARK, rows[0].cell_len + 2)
    if remark.cell_len > width - column:
        column = max(_REMARK, *(row.cell_len + 2 for row in rows))
    if width - column >= min(NARROWEST_COLUMN, remark.cell_len):
        return beside(rows, column, wrapped(remark, width - column))
    return rows + beside([], _VALUE, wrapped(remark, width - _VALUE))


def _continued(pieces: list[str], width: int) -> list[Text]:
    """A command on several lines that a shell reads as one. A longer piece stays whole."""
    lines = pieces[:1]
    for piece in pieces[1:]:
        if cell_len(f"{lines[-1]} {piece} \\") <= width:
            lines[-1] += f" {piece}"
        else:
            lines[-1:] = f"{lines[-1]} \\", f"  {piece}"
    return list(map(Text, lines))


def overview(results: list[Result], width: int) -> Text:
    if len(results) <= summary.FEW_RESULTS:
        return _table(results, width)
    notable = sorted(filter(summary.is_notable, results), key=summary.verdict)
    totals = _folded("\n".join(summary.totals(results)), width)
    return Text("\n\n").join([_table(notable, width), totals]) if notable else totals


def _table(results: list[Result], width: int) -> Text:
    problems = [clipped(printable_name(result.problem), max(12, width // 4)) for result in results]
    verdicts = list(map(summary.verdict, results))
    # One long verdict is folded, and does not take the room of every name.
    others = 7 + max(map(cell_len, problems)) + min(max(map(cell_len, verdicts)), width // 3)
    room = width - others
    if room - _NAME_WIDTH - 2 >= NARROWEST_COLUMN:  # Then the evidence can stay in its row.
        room = max(_NAME_WIDTH, min(room - NARROWEST_COLUMN, room // 2) - 2)
    rows = [[Text(heading, "dim") for heading in ("", *summary.headings())]]
    for result, problem, verdict in zip(results, problems, verdicts, strict=True):
        style = _STYLES[summary.mood(result)]
        rows.append(
            [
                Text(summary.mark(result), style),
                Text(shortened(printable_name(result.candidate), room)),
                Text(problem),
                Text(verdict, style),
                _text(summary.evidence(result) or say("see above")),
            ]
        )
    return table(rows, width)


def saved(suite: Suite, width: int) -> Text:
    return _paragraphs([show_suite(suite)], width)[0]


def left_out(skipped: list[Skipped], width: int) -> Text:
    return _folded("\n" + "\n".join(summary.left_out(skipped)), width)


def _folded(words: str, width: int) -> Text:
    return _lines(wrapped(_text(words), width, margin=4))


def steps(runs: Sequence[Steps], width: int) -> Text:
    """The steps of one or more runs, side by side if they fit."""
    blocks = [_steps(each, width) for each in runs]
    columns = [max(line.cell_len for line in block) + 2 for block in blocks]
    if sum(columns) - 2 > width:
        return Text("\n\n").join(map(_lines, blocks))
    lines: list[Text] = []
    for index, block in enumerate(blocks):
        lines = beside(lines, sum(columns[:index]), block)
    return _lines(lines)


def _steps(run: Steps, width: int) -> list[Text]:
    lines = wrapped(
        Text.assemble(_text(run.title, "bold"), "    ", _text(run.legend, "dim")), width
    )
    column = min(_CODE_WIDTH, width * 3 // 5) + 2
    for step in run.lines:
        text = _text(step.text, "red" if step.is_wrong else "")
        changes = wrapped(_text(step.changes), width - column) if step.changes else []
        if text.cell_len <= column - 2:
            lines += beside([text], column, changes)
        else:
            lines += wrapped(text, width, margin=8) + beside([], column, changes)
    return lines
