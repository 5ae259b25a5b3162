"""Write a shape as the rules that `sites.h` and `steer.py` follow.

The first line has four numbers: the width of the range for a read with no rule, how many of a
validator's checks may fail before it gives up, the count of rules, and the count of words. Each
rule and each word is then a list:

- A rule has the fields of `Rule` in `sites.h`, and then any choices to draw among. It lasts until
  its site has had so many visits, or to the end if that is 0, and then the next rule takes over.
- A word is its letters' codes. The choices of a word's site are indexes of these.
"""

from collections.abc import Iterator, Mapping

from stress.inputs.generators.steering import line_of
from stress.inputs.shapes.patterns import Pattern, Way
from stress.inputs.shapes.shape import ROUNDS, Setting, Shape, Site, SiteKind, SiteMap


def written(
    shape: Shape, layout: SiteMap, counted: Mapping[int, Site], width: int, tolerated: int
) -> str:
    """The rules as text. If the shape `needs_counts`, `counted` has the sites of a first run."""
    words: list[str] = []

    def choices(site: int, values: list[str]) -> list[int]:
        known = layout.sites.get(site)
        if known and known.kind is not SiteKind.WORD:
            return list(map(int, values))
        words.extend(values)
        return list(range(len(words) - len(values), len(words)))

    def rules(site: int) -> Iterator[list[int]]:
        setting = shape[site]
        count = counted[site].visits if site in counted else 0
        seen = choices(site, layout.seen.get(site, [])) if setting.is_seen else []

        def rule(pattern: Pattern, visits: int, among: list[int], more: int = 0) -> list[int]:
            _, way, start, end, offset, step, shift, is_mirrored = pattern.formula
            formula = way, start, end, offset + more, step, shift, count, int(is_mirrored)
            return [site, visits, setting.top, setting.reach, setting.within, *formula, *among]

        if site in layout.endings:
            yield rule(setting.pattern, shape[ROUNDS].top or 1, seen)
            yield rule(Pattern.LEAST, 0, choices(site, [layout.endings[site]]))
        elif setting.runs:
            *first, last = setting.runs
            for done, value in enumerate(first, 1):
                yield rule(Pattern.LEAST, max(done, count * done // len(setting.runs)), seen, value)
            yield rule(Pattern.LEAST, 0, seen, last)
        elif setting.then:
            yield rule(setting.pattern, 1 if setting.is_once else count // 2 or 1, seen)
            yield rule(setting.then, 0, seen)
        else:
            yield rule(setting.pattern, 0, seen)

    sites = (shape.settings.keys() | layout.endings.keys()) - {ROUNDS}
    lists = [rule for site in sorted(sites) for rule in rules(site)]
    first = f"{width} {tolerated} {len(lists)} {len(words)}\n"
    return first + "".join(map(line_of, [*lists, *(word.encode() for word in words)]))


def needs_counts(shape: Shape) -> bool:
    """Whether a pattern depends on how often its site draws."""
    return any(map(_needs_a_count, shape.settings.values()))


def _needs_a_count(setting: Setting) -> bool:
    has_parts = setting.runs or (setting.then and not setting.is_once)
    return bool(has_parts) or setting.pattern.formula.way in (Way.SPREAD, Way.SYMMETRIC)
