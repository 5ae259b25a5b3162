"""Whether an input is at the problem's limits, and its sizes by the validator's names."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations_with_replacement

from stress.inputs.shapes.shape import OPEN, ROUNDS, Kind, Layout, Site
from stress.model.input import Sizes

_NEARLY = 0.9
_LONG_WORD = 50  # A shorter one, such as a name, hardly makes an input larger.
_MOST_NAMES = 5


def is_reached(
    layout: Layout, runs: Sequence[Mapping[int, Site]], numbers: Collection[int]
) -> bool:
    """Each size must be at its limit in one of the runs. With none, the widest number must."""
    if sizes := [layout.sites[size] for size in layout.sizes]:
        return all(any(_is_at_its_limit(s, layout, met, numbers) for met in runs) for s in sizes)
    widest = max(layout.parameters, key=lambda site: site.high - site.low, default=None)
    if not widest:
        return bool(layout.sites) and any(runs)
    found = [met[widest.id] for met in runs if widest.id in met]
    return any(2 * s.greatest >= s.high + s.low or s.greatest in numbers for s in found)


def _is_at_its_limit(
    size: Site, layout: Layout, met: Mapping[int, Site], numbers: Collection[int]
) -> bool:
    def is_near(value: int, limits: Collection[int]) -> bool:
        return any(_NEARLY * limit <= value <= limit + 1 for limit in limits)

    visits = max((site.visits for site in met.values()), default=0)
    if size.id == ROUNDS:
        return visits > _LONG_WORD and is_near(visits, numbers)
    is_a_word = size.kind is Kind.LENGTH
    if not (site := met.get(size.id)):  # It is in another branch, or a seen word took its place.
        word = met.get(size.id - 1)
        is_one_of_few = len(set(layout.seen.get(size.id - 1, ()))) < 8
        return bool(met) and (
            not word or word.visits > 2 or is_one_of_few or size.high < _LONG_WORD
        )
    high = size.high if is_a_word else site.high
    if site.greatest >= _NEARLY * high or (is_a_word and high < _LONG_WORD):
        return True
    if is_a_word and high == OPEN and site.visits > _LONG_WORD:
        return True
    # A check may bound it by a number, by other sizes, or by a sum or a product.
    others = [met[key].greatest for key in layout.sizes if key in met and key != size.id]
    products = [a * b for a, b in combinations_with_replacement(others, 2)]
    by_others = [*others, *products, *(a * (a - 1) // 2 for a in others)]
    if is_near(site.greatest, by_others) and site.greatest > _LONG_WORD:
        return True
    if high == OPEN:
        digits = [len(str(number)) for number in numbers if is_a_word and number > 99]
        return is_near(site.greatest, numbers) or site.greatest + 1 in digits
    totals = [met[key].visits for key in layout.repeated.get(size.id, ()) if key in met]
    least = max(_NEARLY * high, 1.5 * max(others, default=0))
    return any(total >= least and is_near(total, numbers) for total in totals)


def named(layout: Layout, met: Mapping[int, Site], with_parameters: bool) -> Sizes:
    """In the order in which the input has them."""
    wanted = {*layout.sizes, layout.tests}
    if with_parameters or not layout.sizes:
        wanted |= {site.id for site in layout.parameters}
    sizes: dict[str, int] = {}
    for site in (each for each in met.values() if each.id in wanted and each.name):
        name = site.name if site.visits == 1 else site.name.rstrip("0123456789[]_ ")
        sizes.setdefault(f"|{name}|" if site.kind is Kind.LENGTH else name, site.greatest)
    return tuple(sizes.items())[:_MOST_NAMES]
