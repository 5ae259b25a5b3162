"""The lines that show how a statement was read."""

import re

from stress.model.message import joined
from stress.model.results.result import Result
from stress.model.results.statement import AsRead
from stress.reports.excerpts import excerpt
from stress.reports.language import say
from stress.reports.layout.line import PROSE, Line, Paragraph, to_paste

_WIDTH = 66  # It fits beside its label on a narrow terminal.
_MOST_SENTENCES = 5
_COMPARES = re.compile("[<>=≤≥]")


def show_reading(result: Result) -> Paragraph:
    """All that was read. Beside a failure, `show_doubts` has shown the unread sentences."""
    statement = result.statement
    if not statement:
        return []
    lines = []
    if statement.makes_inputs:
        lines.append(Line(say("read as"), compact(statement.constraints), kind="code"))
    lines += (Line(say("missing"), excerpt(each, PROSE)) for each in statement.missing)
    if statement.why_unused:
        lines.append(Line(say("not used"), excerpt(statement.why_unused, PROSE)))
    if statement.constraints and statement.restored_powers:
        powers = (say("{text} as {power}", text=a, power=b) for a, b in statement.restored_powers)
        lines.append(Line(say("powers"), say("read {powers}", powers=joined(", ", powers))))
    if statement.supplied:
        bounds = "; ".join(statement.supplied)
        lines.append(Line(say("supplied"), say("{bounds}, which it does not state", bounds=bounds)))
    if not result.counterexample:
        lines += _show_unread(statement)
    if statement.comparing:
        lines.append(Line(say("outputs"), " ".join(statement.comparing)))
    if not lines:
        return []
    return [Line(say("statement"), str(statement.path)), *lines]


def show_doubts(result: Result) -> Paragraph:
    """What a failure assumes, and how the user can settle that."""
    lines = [Line(say("assumes"), excerpt(each, PROSE)) for each in result.assumptions]
    statement = result.statement
    if statement and statement.unread:
        lines += _show_unread(statement)
        if set(statement.assumes) & set(result.assumptions):
            advice = say(
                "If the input breaks this, add it to the constraints below, as in `a: distinct`, "
                "and give them as --constraints."
            )
            lines.append(Line("", advice))
    if result.skeleton:
        code, file = result.skeleton
        lines.append(Line(say("checker"), say("write FILL_IN in this, and give it as --checker")))
        lines.append(Line("", code.replace("\n\n", "\n").rstrip(), kind="code"))
        if file:
            lines.append(to_paste(say("copy"), str(file)))
    return lines


def _show_unread(statement: AsRead) -> list[Line]:
    rows = [f'"{excerpt(each, PROSE)}"' for each in statement.unread[:_MOST_SENTENCES]]
    if not rows:
        return []
    if more := len(statement.unread) - len(rows):
        rows.append(say("… and {count:,} more, which --json lists", count=more))
    return [Line(say("unread"), "\n".join(rows))]


def compact(constraints: str) -> str:
    r"""The same constraints on fewer lines. A layout with a block keeps its lines.

    >>> print(compact("T tests:\n  N\n\n1 <= T <= 9\n1 <= N <= 5"))
    T tests:
      N
    1 <= T <= 9; 1 <= N <= 5
    """
    lines = [line.rstrip() for line in constraints.split("\n") if line.strip()]
    has_a_block = any(line.endswith(":") for line in lines)
    rows: list[str] = []
    is_past_the_layout = not has_a_block
    may_join = False
    for line in lines:
        if may_join and len(rows[-1]) + len(line) + 2 <= _WIDTH:
            rows[-1] += f"; {line}"
        else:
            rows.append(line)
        is_past_the_layout |= bool(_COMPARES.search(line))
        may_join = is_past_the_layout
    return "\n".join(rows)
