"""`--list`: the variants, the bundled solvers, and which languages are installed."""

from collections.abc import Iterable

from rich.console import Group
from rich.table import Table

from oracle.variant_files import built_in
from solvers import registry
from stress.candidates import languages, toolchain


def everything() -> Group:
    variants = ((v.name, f"{v.low}..{v.high}", v.title) for v in built_in().values())
    solvers = (
        (s.name, s.variant, f"wrong: {s.mistake.label}" if s.mistake else "right")
        for s in registry.ALL
    )
    tools = (
        (
            language.name,
            " ".join(language.extensions),
            "installed"
            if toolchain.installed(language)
            else f"missing: install {language.install}",
        )
        for language in languages.ALL.values()
    )
    return Group(
        _table(("variant", "range", ""), variants),
        "",
        _table(("solver", "variant", ""), solvers),
        "",
        _table(("language", "extensions", ""), tools),
    )


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Table:
    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    return table
