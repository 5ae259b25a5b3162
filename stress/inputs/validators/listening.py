"""Run a testlib validator on an input, and record ("hear") what each of its sites reads."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from stress.inputs.shapes.shape import Site, SiteKind, SiteMap, sites_of
from stress.programs.tool import Tool

_KEPT_VALUES, _LONGEST_WORD = 48, 300

Read = tuple[int, str]  # A site and its value.


class Heard(NamedTuple):
    sites: dict[int, Site]
    lines: list[list[Read]]  # Only the first few hundred values of each site are kept.

    @property
    def reads(self) -> list[Read]:
        return [read for line in self.lines for read in line]


def listen(listener: Tool, text: str) -> Heard | None:
    """What the validator reads in this input, or None if it refuses the input."""
    run = listener.run(text)
    told, _, record = run.output.partition("\0")
    if run.fault or not record:
        return None
    lines: list[list[Read]] = [[]]
    for line in told.split("\n"):
        site, _, value = line.partition(" ")
        if site.isdigit():
            lines[-1].append((int(site), value))
        elif lines[-1]:
            lines.append([])
    table_of_sites = record.rstrip("\0").partition("\n")[2]
    return Heard(sites_of(table_of_sites), [line for line in lines if line])


def first_layout(heard: Sequence[Heard]) -> SiteMap:
    """A first layout, with the values seen, the words' lengths and the possible end marks."""
    met = (site for each in heard for site in each.sites.values())
    sites = {site.id: site for site in sorted(met, key=lambda site: site.greatest)}
    endings = _endings(heard)
    values: defaultdict[int, list[str]] = defaultdict(list)
    for each in heard:
        reads = each.reads
        for site, value in reads[: len(reads) - len(endings)]:
            values[site].append(value)
    seen = {}
    for site, texts in values.items():
        if sites[site].kind is SiteKind.WORD:
            seen[site + 2] = [str(code) for code in sorted(set("".join(texts).encode()))]
            texts = sorted(text for text in texts if len(text) <= _LONGEST_WORD)
        else:
            texts = sorted(texts, key=int)
        seen[site] = texts[:: 1 + len(texts) // _KEPT_VALUES]
    return SiteMap(sites, seen=seen, lengths=_lengths(heard, sites), endings=endings)


def _lengths(heard: Sequence[Heard], sites: dict[int, Site]) -> dict[int, int]:
    """Find the words whose length always equals an earlier number, as with `|S| = N`."""
    equal: dict[int, list[int]] = {}  # For each word, the numbers that have always been its length.
    lengths: defaultdict[int, set[int]] = defaultdict(set)
    for each in heard:
        numbers: dict[int, str] = {}
        for site, value in each.reads:
            if sites[site].kind is SiteKind.NUMBER:
                numbers[site] = value
            elif sites[site].kind is SiteKind.WORD:
                so_far = equal.get(site, list(numbers))
                equal[site] = [key for key in so_far if numbers.get(key) == str(len(value))]
                lengths[site].add(len(value))
    found = {}
    for word, candidates in equal.items():
        # A length that is the same in several inputs may equal a number by chance.
        is_sure = len(lengths[word]) > 1 or len(heard) == 1
        if candidates and is_sure:
            found[word + 1] = candidates[-1]  # The site after a word's is that of its length.
    return found


def _endings(heard: Sequence[Heard]) -> dict[int, str]:
    """The values that every input ends with. The survey checks whether they are an end mark."""
    ends = (each.lines[-1][::-1] if each.lines else [] for each in heard)
    from_the_end = zip(*ends, strict=False)
    last = [reads[0] for reads in takewhile(lambda reads: len(set(reads)) == 1, from_the_end)]
    is_repeated = any(each.sites[site].visits > 1 for each in heard for site, _ in last)
    return dict(last) if is_repeated else {}
