"""`--list`: the variants, the bundled solvers, and which languages are installed."""

from collections.abc import Iterable

from rich.console import Group
from rich.table import Table

from stress.problems.hide_and_seek import bundled, variants
from stress.programs import languages


def everything() -> Group:
    tools = (
        (
            language.name,
            " ".join(language.extensions),
            "installed" if language.is_installed() else f"missing: install {language.install}",
        )
        for language in languages.ALL.values()
    )
    return Group(
        _table(("variant", "range", ""), variants.listed()),
        "",
        _table(("solver", "variant", ""), bundled.listed()),
        "",
        _table(("language", "extensions", ""), tools),
    )


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Table:
    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    return table
