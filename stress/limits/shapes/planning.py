"""Plan a problem's standard shapes: from its constraints, its validator or its generators."""

from collections.abc import Iterator, Mapping

from stress.inputs.shapes import survey
from stress.inputs.shapes.shape import OPEN, Shape, Site, SiteKind, SiteMap
from stress.inputs.shapes.shaper import Attempt, Shaper
from stress.inputs.validators.known_bounds import BACKWARDS, KnownBounds
from stress.limits.shapes import reach, themes
from stress.limits.shapes.family import Family, with_a_middling_size
from stress.limits.shapes.most_tests import ManyTestsPlanner
from stress.limits.shapes.raising import Grower
from stress.model.limits import MB

_MODES = 4  # How many seeds to try, since each may take a generator down another branch.
_LIGHT_TEST = 10  # Draws. With tests this short, an input gets as many as the usual inputs have.
_FEW_SHAPES = 3
# The longest input of many tests: by the user's own bounds, and by a collection's.
_BYTES_OF_TESTS, _BYTES_OF_A_COLLECTIONS_TESTS = 24 * MB, 2 * MB


def plan_families(bounds: KnownBounds) -> list[Family]:
    """The families whose shapes a check runs. The first is the nearest to the limits."""
    if bounds.is_described:
        # The constraints language is slow to import.
        from stress.limits.shapes import from_constraints

        return from_constraints.plan_families(bounds)
    families = _nearest_families(bounds)
    if families and bounds.tests:
        families[0] = _with_many_tests(bounds, families[0])
    return families


def _nearest_families(bounds: KnownBounds) -> list[Family]:
    """The family that is nearest to the limits, and a second if the first has few shapes."""
    found: list[Family] = []
    bounds.validator.build()
    bounds.budget.restart()
    for maker, shaper, small in _small_shapes(bounds):
        family = _grow_a_family(bounds, maker, shaper, small)
        if not family:
            continue
        found.append(family)
        found.sort(key=lambda each: (not each.is_at_the_limits, -each.length))
        best = found[0]
        for other in found:
            if other.is_at_the_limits and other.maker != best.maker:
                return [best, other]
        if best.is_at_the_limits and _is_varied(best):
            return [best]
    return found[:1]


def _is_varied(family: Family) -> bool:
    return len(family.shapes) >= _FEW_SHAPES or not family.layout.sizes


def _small_shapes(bounds: KnownBounds) -> Iterator[tuple[int, Shaper, Shape]]:
    """Small valid shapes with their makers: first the validator's, and then the generators'."""
    if bounds.backwards:
        shaper, valid = bounds.read_backwards
        if valid:
            yield BACKWARDS, shaper, valid
        if len(shaper.layout.sizes) > 1:  # Try again, in case the sizes must be equal.
            shaper, valid = bounds.survey_backwards(bounds.usual_texts, bounds.tests, spread=0)
            if valid:
                yield BACKWARDS, shaper, valid
    for seed in range(1, _MODES + 1):
        for index, generator in enumerate(bounds.generators):
            if generator.is_steered and bounds.budget:
                shaper = bounds.shaper(index, SiteMap(many_tests=bounds.tests))
                shape = survey.surveyed(shaper, seed)
                if shaper.attempt(shape).is_valid:
                    yield index, shaper, shape


def _grow_a_family(bounds: KnownBounds, maker: int, shaper: Shaper, small: Shape) -> Family | None:
    """Grow a small valid shape to the limits, and vary it. None if that fails."""
    layout = shaper.layout
    grower = Grower(shaper, bounds.numbers)
    largest = list(grower.shapes(small))
    runs = [shaper.unchecked(shape) for shape in largest]
    first = runs[0]
    if not first.is_valid:
        return None
    if first.draws <= _LIGHT_TEST:
        largest = _with_the_usual_count_of_tests(bounds, shaper, largest)

    names = None
    met = [run.sites for run in runs]
    if bounds.listener and not shaper.is_backwards:
        met = [bounds.heard(run.text) for run in runs]
        names = _validators_layout(bounds, met[0])
    if bounds.listener:
        is_reached = reach.is_reached(names or layout, met, bounds.numbers)
    else:
        is_reached = reach.is_stretched_enough(layout, first, grower, bounds.usual_texts)

    shapes = themes.standard(shaper, largest, len(first.text), bounds.tuning.large)
    shapes[2:2] = themes.longest_paths(shaper, largest[0], first.sites)
    family = Family(
        maker=maker,
        layout=layout,
        shapes=shapes,
        is_at_the_limits=is_reached,
        sizes=reach.named(names or layout, met[0], with_parameters=False),
        length=len(first.text),
        names=names,
        full={size: _greatest_in(runs, size) or largest[0][size].top for size in layout.sizes},
    )
    return with_a_middling_size(family, shaper, largest[0])


def _greatest_in(runs: list[Attempt], size: int) -> int:
    return max(run.sites[size].greatest if size in run.sites else 0 for run in runs)


def _with_the_usual_count_of_tests(
    bounds: KnownBounds, shaper: Shaper, largest: list[Shape]
) -> list[Shape]:
    """The first shape with as many tests as the usual inputs have. Unchanged if that is invalid."""
    counter = shaper.layout.tests
    if not bounds.tests or counter is None or not shaper.is_backwards:
        return largest
    more = largest[0].with_(counter, top=bounds.tests.most)
    return [more] if shaper.attempt(more).is_valid else largest


def _validators_layout(bounds: KnownBounds, met: Mapping[int, Site]) -> SiteMap:
    """The validator's layout, which names a generator's sizes.

    If the validator's survey failed, its first read is taken to be the size.
    """
    shaper, valid = bounds.read_backwards
    if valid or shaper.layout.sizes:
        return shaper.layout
    reads = [key for key, site in met.items() if site.kind in (SiteKind.NUMBER, SiteKind.LENGTH)]
    counter = None
    if reads and bounds.tests and bounds.tests.is_counted:
        counter = reads.pop(0)
    return SiteMap(dict(met), reads[:1], tests=counter) if reads else SiteMap()


def _with_many_tests(bounds: KnownBounds, family: Family) -> Family:
    planner = ManyTestsPlanner(
        bounds.shaper(family.maker, family.layout),
        bounds.validator,
        bounds.numbers,
        most_bytes=_BYTES_OF_A_COLLECTIONS_TESTS
        if bounds.is_from_a_collection
        else _BYTES_OF_TESTS,
        has_a_bound=_is_the_count_bounded(bounds),
    )
    return planner.added_to(family)


def _is_the_count_bounded(bounds: KnownBounds) -> bool:
    """Whether the validator reads the count of tests with an upper bound."""
    if not (bounds.backwards and bounds.tests and bounds.tests.is_counted):
        return False
    sites = list(bounds.read_backwards.shaper.layout.sites.values())
    return bool(sites) and sites[0].high < OPEN - 1
