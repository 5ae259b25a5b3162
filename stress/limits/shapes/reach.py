"""Decide whether an input is at the problem's limits, and name its sizes."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations_with_replacement

from msgspec.structs import replace

from stress.inputs.shapes.shape import OPEN, ROUNDS, Site, SiteKind, SiteMap
from stress.inputs.shapes.shaper import Attempt
from stress.limits.shapes.raising import Grower
from stress.model.input import Sizes

_NEARLY = 0.9
_SHORT = 50  # A shorter word or list, such as a name, hardly makes an input larger.
_KEYWORDS = 8  # A word with fewer different values is taken to be a command, such as `push`.
_MOST_NAMES = 5


def is_reached(
    layout: SiteMap, runs: Sequence[Mapping[int, Site]], numbers: Collection[int]
) -> bool:
    """Whether each size is at its limit in one of the runs.

    If there are no sizes, the single number with the widest range decides.
    """
    if sizes := [layout.sites[size] for size in layout.sizes]:
        return all(any(_is_at_its_limit(s, layout, met, numbers) for met in runs) for s in sizes)
    widest = max(layout.parameters, key=lambda site: site.high - site.low, default=None)
    if not widest:
        return bool(layout.sites) and any(runs)
    found = [met[widest.id] for met in runs if widest.id in met]
    return any(2 * s.greatest >= s.high + s.low or s.greatest in numbers for s in found)


def is_stretched_enough(
    layout: SiteMap, made: Attempt, growth: Grower, usual: Sequence[str]
) -> bool:
    """Like `is_reached`, for a validator without testlib, whose sites are unknown.

    Each size must be near a number in its source. No value on the first line may be the same in all
    inputs, since that could be a size that the generator never draws.
    """
    first_lines = [text[:200].partition("\n")[0].split() for text in (made.text, *usual)]
    is_counted = layout.many_tests and layout.many_tests.is_counted
    if not is_counted and any(len(set(words)) == 1 for words in zip(*first_lines, strict=False)):
        return False
    if not layout.sizes:
        return bool(growth.bounded)
    met = {key: replace(site, high=OPEN) for key, site in made.sites.items()}
    return bool(growth.bounded & {*layout.sizes}) and is_reached(layout, [met], growth.numbers)


def _is_at_its_limit(
    size: Site, layout: SiteMap, met: Mapping[int, Site], numbers: Collection[int]
) -> bool:
    """Whether a size is at its own limit, or at one like `m <= n * (n - 1) / 2`."""
    if _is_at_its_own_limit(size, layout, met, numbers):
        return True
    others = [layout.sites[key] for key in layout.sizes if key in met]
    values = [met[s.id].greatest for s in others if _is_at_its_own_limit(s, layout, met, numbers)]
    products = [a * b for a, b in combinations_with_replacement(values, 2)]
    limits = [*values, *products, *(a * (a - 1) // 2 for a in values)]
    value = met[size.id].greatest if size.id in met else 0
    return value > _SHORT and _is_near(value, limits)


def _is_at_its_own_limit(
    size: Site, layout: SiteMap, met: Mapping[int, Site], numbers: Collection[int]
) -> bool:
    if size.id == ROUNDS:
        visits = max((site.visits for site in met.values()), default=0)
        return visits > _SHORT and _is_near(visits, numbers)
    site = met.get(size.id)
    if not site:
        return bool(met) and _may_be_missed(size, layout, met)
    is_a_word = size.kind is SiteKind.LENGTH
    high = size.high if is_a_word else site.high
    if site.greatest >= _NEARLY * high:
        return True
    if high == OPEN and _is_near(site.greatest, numbers):
        return True
    if is_a_word and _is_long_enough(site, high, numbers):
        return True
    return _has_a_total_at_its_limit(site, high, layout, met, numbers)


def _may_be_missed(size: Site, layout: SiteMap, met: Mapping[int, Site]) -> bool:
    """Whether it does not matter that a run never drew this size.

    The size is then in another branch, or it is a word's length and a sample's word was used.
    """
    word = met.get(size.id - 1)
    if not word:
        return True
    is_a_keyword = len(set(layout.seen.get(word.id, ()))) < _KEYWORDS
    return word.visits > 2 or is_a_keyword or size.high < _SHORT


def _is_long_enough(length: Site, high: int, numbers: Collection[int]) -> bool:
    """Whether a word need not be longer: it is short, one of many, or a number read as a word."""
    if high != OPEN:
        return high < _SHORT
    digits = [len(str(number - 1)) for number in numbers if number > 99]
    return length.visits > _SHORT or length.greatest in digits


def _has_a_total_at_its_limit(
    size: Site, high: int, layout: SiteMap, met: Mapping[int, Site], numbers: Collection[int]
) -> bool:
    """Whether a check bounds a sum or a product of this size, which is more than any one size."""
    others = [met[key].greatest for key in layout.sizes if key in met and key != size.id]
    above_the_others = 1.5 * max(others, default=0)
    near_its_own = _NEARLY * high if high < OPEN else 1.5 * size.greatest
    least = max(above_the_others, near_its_own)
    totals = [met[key].visits for key in layout.repeated.get(size.id, ()) if key in met]
    return any(total >= least and _is_near(total, numbers) for total in totals)


def _is_near(value: int, limits: Collection[int]) -> bool:
    return any(_NEARLY * limit <= value <= limit + 1 for limit in limits)


def named(layout: SiteMap, met: Mapping[int, Site], with_parameters: bool) -> Sizes:
    """The names and values of an input's sizes, in the order of the input."""
    wanted = {*layout.sizes, layout.tests}
    if with_parameters or not layout.sizes:
        wanted |= {site.id for site in layout.parameters}
    sizes: dict[str, int] = {}
    for site in (each for each in met.values() if each.id in wanted and each.name):
        sizes.setdefault(site.title, site.greatest)
    return tuple(sizes.items())[:_MOST_NAMES]
