"""Bring the catalogues up to date with the source: `python tools/translations.py`.

It adds each new message to the `.po` files, drops those that are gone, and compiles the `.mo`
files. Then it lists what is still to be translated, and exits with 1 if there is any.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, extract, mofile, pofile

from oracle.variant_files import built_in
from solvers.mistakes import CATALOGUE
from stress.reports.language import FOLDER

ROOT = Path(__file__).parent.parent
_MARKS = dict.fromkeys(["Message", "CheckError", "BadOption", "Phrase", "say"]) | {
    "Counted": (1, 2)
}
_FILES = [("**/shims/**", "ignore"), ("**.py", "python"), ("**.html", "jinja2")]

Template = str | tuple[str, ...]  # Or a singular and a plural.


def in_the_source() -> dict[Template, set[str]]:
    """Each message, with the files that say it."""
    found: dict[Template, set[str]] = {}
    for template, file in *_marked(), *_in_data():
        if template:
            found.setdefault(template, set()).add(file)
    return found


def _marked() -> Iterator[tuple[Template, str]]:
    for package in "stress", "oracle":
        for file, _, template, *_ in extract.extract_from_dir(ROOT / package, _FILES, {}, _MARKS):
            yield template, f"{package}/{file}"


def _in_data() -> Iterator[tuple[Template, str]]:
    for mistake in (solver.mistake for solver in CATALOGUE if solver.mistake):
        for words in mistake.label, mistake.cause, mistake.cause_on_pair, mistake.cure:
            yield words, "solvers/mistakes"
    yield from ((variant.title, "oracle/variants") for variant in built_in().values())


def read(file: Path) -> Catalog:
    with file.open("rb") as stream:
        return pofile.read_po(stream, abort_invalid=True)


def faults(catalogue: Catalog, wanted: dict[Template, set[str]]) -> Iterator[str]:
    entries = {entry.id: entry for entry in catalogue if entry.id}
    yield from (f"stale: {each!r}" for each in entries.keys() - wanted.keys())
    for template in wanted:
        entry = entries.get(template)
        if not entry or entry.fuzzy or not all(forms := _forms(entry.string)):
            yield f"missing: {template!r}"
        elif any(_fields(form) != _fields(_forms(template)[-1]) for form in forms):
            yield f"other fields: {template!r}"


def _forms(text: Template | list[str] | None) -> list[str]:
    return [text or ""] if not text or isinstance(text, str) else list(text)


def _fields(text: str) -> set[tuple[str | None, ...]]:
    return {parsed[1:] for parsed in Formatter().parse(text) if parsed[1] is not None}


def _update(file: Path, wanted: dict[Template, set[str]]) -> Catalog:
    catalogue, template = read(file), Catalog()
    for text, files in wanted.items():
        template.add(text, locations=[(name, None) for name in sorted(files)])
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as source, file.with_suffix(".mo").open("wb") as compiled:
        pofile.write_po(source, catalogue, width=100, ignore_obsolete=True)
        mofile.write_mo(compiled, catalogue)
    return catalogue


if __name__ == "__main__":
    _wanted = in_the_source()
    _catalogues = [_update(file, _wanted) for file in FOLDER.rglob("*.po")]
    sys.exit("\n".join(fault for each in _catalogues for fault in faults(each, _wanted)) or 0)
