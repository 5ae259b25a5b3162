"""`--list`: the variants, the bundled solvers, and which languages are installed."""

from collections.abc import Iterable

from rich.text import Text

from stress.hide_and_seek import bundled, variants
from stress.programs import languages
from stress.programs.languages.definition import Language
from stress.reports import folding
from stress.reports.language import say, translated


def everything(width: int) -> Text:
    def table(*headings: str, rows: Iterable[tuple[str, ...]]) -> Text:
        first = [Text(heading, "bold") for heading in (*headings, "")]
        others = ([Text(translated(cell)) for cell in row] for row in rows)
        return folding.table([first, *others], width)

    return Text("\n\n").join(
        [
            table(say("variant"), say("range"), rows=variants.listed()),
            table(say("solver"), say("variant"), rows=bundled.listed()),
            table(say("language"), say("extensions"), rows=map(_row, languages.ALL.values())),
        ]
    )


def _row(language: Language) -> tuple[str, ...]:
    missing = say("missing: install {tools}", tools=language.install)
    state = say("installed") if language.is_installed() else missing
    return language.name, " ".join(language.extensions), state
