"""Restore the powers and subscripts that a copy has flattened, as `105` and `ai`."""

import re
from collections.abc import Iterable
from dataclasses import replace

from stress.problems.statements.page import Page, Paragraph
from stress.problems.statements.pages.characters import braced

_ALONE = r"(?<![0-9A-Za-z_.])(?<![0-9],)"
_ENDS = r"(?![0-9A-Za-z]|[.,][0-9]{3}(?![0-9])|\.[0-9])"
_OF_TEN = r"(?P<ten>10)(?:[2-9]|1[0-9]|[125]0{2,6})"
_OF_TWO = r"(?P<two>2)(?:1[5-9]|[2-5][0-9]|6[0-4])"
_POWER = re.compile(f"{_ALONE}(?:{_OF_TEN}|{_OF_TWO}){_ENDS}")
_AS_A_BOUND = r"(?:[≤<·×*]=?|exceeds?|[Aa]t most|than|(?:up|equal|1) to|1 and|modulo|\[[0-9],) ?-?"
_EVIDENCE = re.compile(
    rf"{_AS_A_BOUND}10(?:[3-9]|1[0-8]){_ENDS}"
    rf"|{_ALONE}10(?:[3-9]|1[0-8])(?: ?이하|보다|[을를] 넘| ?\+ ?[79])"
    rf"|{_ALONE}2(?:3[012]|6[034]) ?- ?1{_ENDS}|< ?2(?:3[012]|6[034]){_ENDS}"
)
_BEFORE_A_BOUND = re.compile(rf"(?:{_AS_A_BOUND}|[≥>]=? ?)$")
_AFTER_A_BOUND = re.compile(r" ?(?:[≤<≥>]|\+ ?[79]|- ?1\b|이하|보다|[을를] 넘)")
_WORD_SIZES = ("230", "231", "232", "260", "262", "263", "264")
_DOUBTFUL = re.compile(rf"[≤<]=? ?2(1[5-9]|[23][0-9]|6[0-4]){_ENDS}")
_TOLERANCE = re.compile(rf"{_ALONE}10 ?- ?([1-9]|1[0-2]){_ENDS}")

# A fraction loses its bar. The only common one is n(n-1)/2, the number of pairs.
_PAIRS = re.compile(r"\b([A-Za-z]) ?[·×]? ?\(\1[+-]1\)(?=2(?![0-9]))")

_START = r"(?<![A-Za-z_'])(?<![A-Za-z][0-9])"
_END = r"(?![A-Za-z0-9_])"
# A name has a subscript if it is seen with the index i or j, or in a list such as `a1, …, an`.
_INDEXED = re.compile(
    rf"{_START}(?:(?!Hi\b|i[ij])([A-Za-z])(?:i|j|ij)"
    rf"|([a-z][A-Za-z]{{1,11}})i(?= ?[≤<≥>=≠\]]|, ?[a-z]{{1,12}}i\b)){_END}"
    rf"|{_START}([A-Za-z]{{1,12}})[01] ?,? ?(?:\3[12]|…)"
)
_SUBSCRIPT = re.compile(
    rf"{_START}(?P<name>[A-Za-z]{{1,12}}?)"
    r"(?P<index>ij|[0-9]{1,2}|2?[ijklmnqrtHKMNQTW])(?P<step>[+-]1(?![0-9]))?"
    rf"(?P<second>, ?j|,[0-9mnkMNW](?![≤<]))?{_END}"
)


def restored(page: Page) -> Page:
    """The page with its scripts restored, if it shows none and so may have lost them."""
    text = "\n".join(
        each.text for each in (*page.story, *page.constraints, *page.input, *page.output)
    )
    if re.search(r"(?<!`)\$(?!`)", text):
        return page
    names: set[str] = set()
    if not re.search(r"\b[A-Za-z]_[{ij0-9]", text):
        names = {"".join(groups) for groups in _INDEXED.findall(text)}
    shows_a_power = bool(re.search(r"[0-9]\^[{0-9-]", text))
    has_lost_powers = not shows_a_power and bool(_EVIDENCE.search(text))
    powers: dict[str, str] = {}

    def section(paragraphs: Iterable[Paragraph], is_about_the_input: bool) -> tuple[Paragraph, ...]:
        done = []
        for paragraph in paragraphs:
            text = _with_subscripts(paragraph, names, page.parameters)
            if has_lost_powers:
                text = _with_powers(text, is_about_the_input, powers)
            text = _PAIRS.sub(r"\g<0>/", text)
            done.append(paragraph._replace(text=_with_a_tolerance(text, powers)))
        return tuple(done)

    page = replace(
        page,
        story=section(page.story, is_about_the_input=False),
        constraints=section(page.constraints, is_about_the_input=True),
        input=section(page.input, is_about_the_input=True),
        output=section(page.output, is_about_the_input=False),
        restored_powers=tuple(powers.items()),
    )
    return page if shows_a_power else replace(page, doubtful_powers=_find_doubtful_powers(page))


def _find_doubtful_powers(page: Page) -> tuple[tuple[str, str], ...]:
    text = "\n".join(each.text for each in (*page.constraints, *page.input))
    return tuple({f"2{power}": f"2^{power}" for power in _DOUBTFUL.findall(text)}.items())


def _with_powers(text: str, is_about_the_input: bool, powers: dict[str, str]) -> str:
    def power(found: re.Match[str]) -> str:
        before = text[max(0, found.start() - 12) : found.start()]
        after = text[found.end() : found.end() + 9]
        is_a_bound = bool(_BEFORE_A_BOUND.search(before) or _AFTER_A_BOUND.match(after))
        if found["ten"]:
            is_one = is_a_bound or is_about_the_input
        else:  # Many bounds, such as 250, only look like a power of two.
            is_below = before.rstrip().endswith("<") or bool(re.match(r" ?- ?1\b", after))
            is_one = is_a_bound and (is_below or found[0] in _WORD_SIZES)
        if not is_one:
            return found[0]
        base = found["ten"] or found["two"]
        powers[found[0]] = f"{base}^{found[0].removeprefix(base)}"
        return f"{base}^{braced(found[0].removeprefix(base))}"

    return _POWER.sub(power, text)


def _with_a_tolerance(text: str, powers: dict[str, str]) -> str:
    if not re.search("error|within|오차", text):
        return text
    powers.update((found[0], f"10^-{found[1]}") for found in _TOLERANCE.finditer(text))
    return _TOLERANCE.sub(r"10^{-\1}", text)


def _with_subscripts(paragraph: Paragraph, names: set[str], parameters: tuple[str, ...]) -> str:
    text = paragraph.text

    def subscript(found: re.Match[str]) -> str:
        name, index, step, second = found.groups("")
        if name not in names or name + index in parameters:
            return found[0]
        before = text[max(0, found.start() - 20) : found.start()]
        after = text[found.end() : found.end() + 20]
        ends_a_list = paragraph.is_a_block or bool(re.search(r"… ?\W? ?$", before))
        is_in_a_formula = before.endswith(tuple("≤<>=≠+(")) or after.startswith(tuple("≤<>=≠+"))
        # `an` and `at` are words, unless they stand in a formula.
        if (
            index.islower()
            and index not in ("i", "j", "ij")
            and not (ends_a_list or is_in_a_formula)
        ):
            return found[0]
        # `ai+1` is the next item only beside `ai` itself.
        if step and not (
            ends_a_list or second or re.search(rf"{name}{index}(?![+-]1)", before + after)
        ):
            return f"{name}_{braced(index)}{step}"
        return f"{name}_{braced(index + step + second.replace(' ', ''))}"

    if not names:
        return text
    return re.sub(
        r"(?<=[\w}]),(?=[A-Za-z]+_|…)|(?<=…),(?! )", ", ", _SUBSCRIPT.sub(subscript, text)
    )
