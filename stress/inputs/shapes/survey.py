"""Find a program's sites, and which of them are sizes, from a few small runs."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from stress.inputs.many_tests import count_in
from stress.inputs.shapes.patterns import Pattern
from stress.inputs.shapes.shape import OPEN, ROUNDS, Setting, Shape, Site, SiteKind, SiteMap
from stress.inputs.shapes.shaper import ANY_NUMBER, Attempt, Shaper

_WIDTH = 6  # Each read's range is narrowed to this, so that no input is large.
_STEPS = 1, 3, 9  # Added to a site's least value. A size makes the input grow at each step.
_SEEDS = 6  # Runs to reach each branch of a validator. A generator gets one, to stay in one mode.
_MOST_SITES = 60
_COUNTED_SIZE = 12  # The size at which visits are counted.
_PLAIN_LETTERS = 70  # If a read allows more letters, a later check probably limits them.


def surveyed(shaper: Shaper, seed: int) -> Shape:
    """Fill in the shaper's layout, and return a first shape, which may not be valid."""
    survey = _Survey(shaper, seed)
    if shaper.layout.endings:
        survey.test_the_end_mark()
    survey.look_with_each_seed()
    for _ in range(2):  # Twice, since a count of 0 hides what another size does.
        survey.find_sizes()
    survey.free_the_sizes()
    survey.count_the_visits()
    if shaper.is_backwards:
        return _with_first_patterns(shaper.layout, survey.shape, survey.heard)
    return survey.shape


class _Survey:
    """The state of a survey. Its runs add to the shaper's layout."""

    def __init__(self, shaper: Shaper, seed: int) -> None:
        self._shaper = shaper
        self._layout = layout = shaper.layout
        self._seeds = range(seed, seed + (_SEEDS if shaper.is_backwards else 1))
        self.heard = layout.sites  # What the validator read in the usual inputs.
        layout.sites = {}
        lengths = layout.lengths.items()
        self.shape = Shape({key: Setting(Pattern.GREATEST, within=n) for key, n in lengths}, seed)

    def test_the_end_mark(self) -> None:
        """If the usual inputs' last values do end a list, take that list's length as a size."""
        layout = self._layout
        plain = self.shape
        for key in layout.endings:  # The list must not end by chance.
            site = self.heard[key]
            if site.kind is not SiteKind.WORD:
                self._fix_at(site, site.low + _WIDTH)
        rounds = Site(ROUNDS, SiteKind.GOES_ON, visits=1, low=1, high=OPEN, greatest=1, name="")
        runs = self._raise_in_steps(rounds)
        lengths = [_most_visits(each, layout.endings) - 1 for each in runs]
        if lengths == list(_STEPS):
            self._take_as_a_size(rounds, runs)
            layout.sites[ROUNDS] = rounds
        else:
            layout.endings = {}
            self.shape = plain

    def find_sizes(self) -> None:
        for site in self._layout.others[:_MOST_SITES]:
            if site.kind not in (SiteKind.NUMBER, SiteKind.LENGTH):
                continue
            runs = self._raise_in_steps(site)
            if _grows(runs) or _raises_a_bound(site, runs):
                self._layout.repeated[site.id] = _repeated(runs)
                self._take_as_a_size(site, runs)

    def free_the_sizes(self) -> None:
        for size in self._layout.sizes:
            self.shape = self.shape.with_(size, top=0)

    def count_the_visits(self) -> None:
        """Count each site's visits again, now that the sizes and the tests are set."""
        layout = self._layout
        layout.sites = {key: replace(site, visits=0) for key, site in layout.sites.items()}
        for seed in self._seeds:
            self._look(layout.capped(self.shape, _COUNTED_SIZE).with_seed(seed))
        # A site that these runs missed is taken to repeat.
        layout.sites = {key: replace(s, visits=s.visits or 2) for key, s in layout.sites.items()}

    def look_with_each_seed(self) -> None:
        for seed in self._seeds:
            self._look(self.shape.with_seed(seed))

    def _look(self, shape: Shape) -> Attempt:
        """Run a shape, and add the sites that it reaches to the layout."""
        layout = self._layout
        known = layout.sites
        layout.sites = self.heard | known  # The rules need the kind of each site that was heard.
        made = self._shaper.unchecked(shape, ANY_NUMBER, is_small=True, width=_WIDTH)
        layout.sites = known | {key: _wider(s, known.get(key)) for key, s in made.sites.items()}
        return made

    def _raise_in_steps(self, site: Site) -> list[Attempt]:
        greatest = self.shape.with_(site.id, pattern=Pattern.GREATEST)
        return [self._look(greatest.with_(site.id, top=site.low + step)) for step in _STEPS]

    def _take_as_a_size(self, site: Site, runs: Sequence[Attempt]) -> None:
        layout = self._layout
        if layout.tests is None and _counts_tests(layout, runs):
            layout.tests = site.id
            self._fix_at(site, max(1, site.low))
        else:
            layout.sizes.append(site.id)
            self._fix_at(site, site.low + _STEPS[1])

    def _fix_at(self, site: Site, value: int) -> None:
        self.shape = self.shape.with_(site.id, pattern=Pattern.GREATEST, top=value)


def _wider(site: Site, known: Site | None) -> Site:
    if not known:
        return site
    visits, high = max(site.visits, known.visits), max(site.high, known.high)
    return replace(site, visits=visits, low=min(site.low, known.low), high=high)


def _grows(runs: Sequence[Attempt]) -> bool:
    first, second, third = (len(each.text) for each in runs)
    return 0 < first < second < third - 2 or (0 < first < second and runs[2].is_too_large)


def _counts_tests(layout: SiteMap, runs: Sequence[Attempt]) -> bool:
    """Whether the site that these runs raise is the count of tests.

    If the first line has no count, the first size that adds lines is taken to be that.
    """
    if not layout.many_tests:
        return False
    is_counted = layout.many_tests.is_counted
    first, second, _ = (count_in(e.text) if is_counted else e.text.count("\n") for e in runs)
    return first < second


def _most_visits(run: Attempt, sites: Iterable[int]) -> int:
    return max((run.sites[key].visits for key in sites if key in run.sites), default=0)


def _repeated(runs: Sequence[Attempt]) -> list[int]:
    """The sites that draw more often as the size rises."""
    first, _, third = (each.sites for each in runs)
    return [
        key for key, site in third.items() if key not in first or site.visits > first[key].visits
    ]


def _raises_a_bound(site: Site, runs: Sequence[Attempt]) -> bool:
    """Whether another site's bound rises with this one, as an edge's ends do with N."""
    _, second, third = (each.sites for each in runs)
    if site.id not in third or third[site.id].visits > 1:
        return False
    return any(key in second and each.high > second[key].high + 2 for key, each in third.items())


def _with_first_patterns(layout: SiteMap, shape: Shape, heard: dict[int, Site]) -> Shape:
    """The patterns and bounds to try first, for a validator that runs backwards."""
    for site in layout.others:
        shape = shape.with_(site.id, top=0)
        if site in layout.parameters:
            shape = shape.with_(site.id, pattern=Pattern.GREATEST)
        elif site.high == OPEN - 1:  # It allows any 64 bits, so a later check may bound a sum.
            shape = shape.with_(site.id, pattern=Pattern.NEAR_ZERO)
        if site.kind is SiteKind.LETTER and site.high > _PLAIN_LETTERS:
            shape = shape.with_(site.id, is_seen=True)
    for site in layout.sites.values():
        if site.high == OPEN and site.id not in (ROUNDS, layout.tests):
            top = heard[site.id].greatest if site.id in heard else _WIDTH
            shape = shape.with_(site.id, top=top)
    return shape
