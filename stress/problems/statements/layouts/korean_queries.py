"""The forms of a query's line, which Korean statements list as "1 i x: …" and "2 l r: …"."""

import re

from stress.problems.statements.layouts.korean_lines import Line, Outline
from stress.problems.statements.layouts.korean_values import Value

_QUERIES = re.compile("쿼리|질의|질문|명령|연산")
_A_FORM = re.compile(
    r"""(?:^|(?<=[`"“])|(?<=\. ))(?P<tag>[0-9]|[a-z_]{3,12})"""
    r"""(?P<names>(?: [A-Za-z]\d?){1,6}(?=[`"”])|(?: [A-Za-z]\d?){0,6}(?=[`"”]? ?:))"""
)


def give_forms(outline: Outline, line: Line) -> None:
    """Give a repeated line of queries the forms that the statement lists, if it lists several."""
    about = " ".join([line.said, *(noun for value in line.values for noun in value.nouns)])
    if not (line is outline.lines[-1] and line.repeats and _QUERIES.search(about)):
        return
    forms: dict[str, list[str]] = {}
    for sentence in outline.sentences:
        for found in _A_FORM.finditer(sentence.said):
            names = found["names"].split()
            forms[found["tag"]] = forms.get(found["tag"]) or names
    all_names = list(dict.fromkeys(name for names in forms.values() for name in names))
    earlier = {value.name for value in outline.values(before=line)}
    if len(forms) < 2 or not all_names or not earlier.isdisjoint(all_names):
        return
    line.forms = [" ".join([_quoted(tag), *names]) for tag, names in forms.items()]
    line.values = [Value(name, "", is_repeated=True, nouns=[""]) for name in all_names]
    # Queries seldom come in just any order, and a name's bounds may be those of only one form.
    outline.unsure.append(line.said)


def _quoted(tag: str) -> str:
    return tag if tag.isdigit() else f'"{tag}"'
