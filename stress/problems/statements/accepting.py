"""Decide which claims of a statement's sentences to take, and in which order."""

import re

from stress.inputs.constraints import properties
from stress.inputs.phrases.reader import Claim
from stress.problems.statements import columns, rivals
from stress.problems.statements.claims import Claims
from stress.problems.statements.fitting import Fit

_MOST_CLAIMS = 50  # The sentences of any later ones are unread.
_A_SIZE = re.compile(r"\||\babs|절[댓대]값")
_ONLY_A_SIGN = re.compile(r"(?:[01] <= [^\s;]+(?:; |$))+")


def accept_all(fit: Fit, found: list[Claims]) -> set[Claim]:
    """Accept each claim that fits, and return the others."""
    waiting = list(dict.fromkeys(claim for each in found for claim in _sure_claims(each)))
    too_many = waiting[_MOST_CLAIMS:]
    waiting = sorted(waiting[:_MOST_CLAIMS], key=_turn_of)
    of_sizes = {c for each in found if _A_SIZE.search(each.sentence.text) for c in each.all}

    def accept(claim: Claim) -> bool:
        return (claim in of_sizes or not _measures_a_number(fit, claim)) and _accept(fit, claim)

    for _ in range(2):  # A claim may need a later one, as a word's choices need its length.
        waiting = [claim for claim in waiting if not accept(claim)]
    return {*waiting, *too_many}


def _sure_claims(found: Claims) -> list[Claim]:
    return [each for each in found.all if found.is_understood or not rivals.is_an_order(each[-1])]


def _measures_a_number(fit: Fit, claim: Claim) -> bool:
    """Whether it is about `|n|` of a number, which the language takes for a size, not a length."""
    if ":" in claim[0]:  # It makes the name a word.
        return False
    fields = fit.description.fields
    numbers = (each.name for each in fields if not each.letters and each.count is None)
    return any(f"|{name}|" in claim[0] for name in numbers)


def _turn_of(claim: Claim) -> int:
    """Letters come first, since they tell words from numbers. `distinct` needs the bounds."""
    _, colon, said = claim[0].partition(":")
    if colon:
        return 0 if properties.gives_values(said) else 2
    return 3 if _ONLY_A_SIGN.fullmatch(claim[0]) else 1


def _accept(fit: Fit, claim: Claim) -> bool:
    has_a_rival = any(rivals.has_a_rival(each, fit.accepted) for each in claim[0].split("; "))
    if not (has_a_rival or _ONLY_A_SIGN.fullmatch(claim[0])):
        return any(map(fit.accept, claim))
    # These often repeat other bounds, as "positive integers" does.
    before = list(fit.accepted), dict(fit.stand_ins)
    ends = _ends_of(fit)
    if not fit.accept(claim[0]):
        return False
    is_a_repeat = ends == _ends_of(fit)
    if is_a_repeat or has_a_rival:
        fit.take_back(*before)
    return is_a_repeat or not has_a_rival


def _ends_of(fit: Fit) -> list[object]:
    return [(field.lows, field.highs) for field in fit.description.fields]


def is_unread(found: Claims, refused: set[Claim], fit: Fit) -> bool:
    is_partial = any(columns.is_only_for_each_row(each[-1], fit.description) for each in found.all)
    is_read = found.is_understood and refused.isdisjoint(found.all) and not is_partial
    return found.is_about_the_input and not is_read
