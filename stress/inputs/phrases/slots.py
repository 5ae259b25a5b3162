"""Write what stands in a phrase's slots in the language of constraints."""

import re
from collections.abc import Mapping
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase, digits

from stress.inputs.phrases.tokens import ANY_TOKEN, Kind, Tokens, kind_of, names_in

_A_RANGE = re.compile(r"…|[-~–]|\bto\b|\bthrough\b")
_WHOLE_NUMBER = re.compile(r"-?[0-9]+")
_SHORTEST_RANGE = 5
_LONGEST_RANGE = 62  # All digits and letters.


def filled(slot: str, text: str, tokens: Tokens, numbers: Mapping[str, int]) -> str | None:
    """What this part of the sentence says, or None if it is not what the slot takes."""
    if slot in ("letters", "alphabet"):
        return _as_letters(_items(text, tokens))
    if slot == "literal":
        return f"`{tokens.content(text)}`"
    if slot == "choices":
        return _as_choices(_items(text, tokens))
    if text.lower() in numbers:
        return str(numbers[text.lower()])
    return " ".join(map(tokens.content, ANY_TOKEN.findall(text)))


def subjects_in(text: str, tokens: Tokens) -> tuple[str, ...]:
    subjects: list[str] = []
    for token in ANY_TOKEN.findall(text):
        content = tokens.content(token)
        subjects += names_in(content) or [f"({content})"]
    return tuple(subjects)


def _items(text: str, tokens: Tokens) -> list[tuple[Kind, str]]:
    """The items of a list, with any range such as "`a` to `e`" spelt out."""
    found = list(ANY_TOKEN.finditer(text))
    items: list[tuple[Kind, str]] = []
    for before, token in pairwise([None, *found]):
        assert token
        kind, content = kind_of(token[0]), tokens.content(token[0])
        if content == "…":
            continue
        gap = text[before.end() : token.start()] if before else ""
        follows_dots = before is not None and tokens.content(before[0]) == "…"
        if " from " in gap and items[-1][0] is Kind.ALPHABET:  # As in "letters from `a` to `e`".
            items.pop()
        if items and (follows_dots or _A_RANGE.search(gap)):
            items += ((kind, each) for each in _between(items[-1][1], content))
        items.append((kind, content))
    return items


def _between(first: str, last: str) -> list[str]:
    if len(first) == len(last) == 1 and ord(last) - ord(first) < _LONGEST_RANGE:
        return [chr(code) for code in range(ord(first) + 1, ord(last))]
    return ["…"]  # No letter and no choice, so the list is not understood.


def _as_letters(items: list[tuple[Kind, str]]) -> str | None:
    if len(items) == 1 and items[0][0] in (Kind.NAMES, Kind.AMOUNT):  # As in "consists of N".
        return None
    letters = []
    for kind, content in items:
        if kind is Kind.ALPHABET:
            letters.append(content)
        elif len(content) != 1 or content == "…":
            return None
        else:
            letters.append("space" if content == " " else f"`{content}`")
    listed = " ".join(letters)
    for alphabet in ascii_lowercase, ascii_uppercase, digits:  # A long run is easier read as `a-y`.
        for end in range(len(alphabet), _SHORTEST_RANGE - 1, -1):
            run = " ".join(f"`{letter}`" for letter in alphabet[:end])
            listed = listed.replace(run, f"{alphabet[0]}-{alphabet[end - 1]}")
    return listed


def _as_choices(items: list[tuple[Kind, str]]) -> str | None:
    choices = []
    for kind, content in items:
        is_a_bare_letter = len(content) == 1 and content.isalpha()
        if _WHOLE_NUMBER.fullmatch(content):
            choices.append(content)
        elif (kind is Kind.LITERAL or is_a_bare_letter) and not re.search(r'["\s…]', content):
            choices.append(f'"{content}"')
        else:
            return None
    return " | ".join(choices)
