"""Shrink a large input that fails: first its sizes and its patterns, and then its draws."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from stress.inputs.generators import shrink
from stress.inputs.generators.generator import Made
from stress.inputs.shapes.patterns import Pattern
from stress.inputs.shapes.shape import Shaped, SiteKind
from stress.inputs.shrink_loop import OutOfBudget, repeat_while_shrinking
from stress.limits.fair_runner import FairRunner, JudgedRun
from stress.limits.shapes.scales import Scale
from stress.limits.workbench import Workbench
from stress.model.input import Given, Input, make_input
from stress.model.progress import Phase
from stress.model.results.large import Boundary
from stress.model.ruling import Ruling
from stress.programs.processes.watchdog import clock

_ROUGHLY = 1.3  # The first binary search ends when its two ends are within this factor.
_CLEARLY_LESS = 0.7  # The share of the size at which the greatest values are tried.
# If no element can be removed from a run with more draws than this, the failure depends on the
# size. The shape then describes it well enough.
_FEW = 60

# Runs the program on a valid input. The second argument allows a fast engine.
Rule = Callable[[Input, bool], Ruling]


def shrunk(bench: Workbench, failure: Ruling, rule: Rule) -> tuple[Ruling, Boundary | None]:
    """A smaller input that fails in the same way, and its boundary if one was found.

    The input still has a shape, unless its draws were shrunk.
    """
    bench.phase = Phase.SHRINKING
    tuning = bench.job.effort.tuning.large
    shrinker = _ShapeShrinker(bench, rule, failure)
    for step, seconds in [
        (shrinker.lower_roughly, tuning.rough_seconds),
        (shrinker.simplify_patterns, tuning.pattern_seconds),
        (shrinker.lower_exactly, tuning.exact_seconds),
    ]:
        shrinker.deadline = clock() + seconds
        with suppress(OutOfBudget):
            step()
    by_draws = bench.do(shrinker.by_draws, clock() + tuning.draw_seconds)
    if by_draws:
        return by_draws, None
    boundary = shrinker.boundary
    if not boundary:
        return shrinker.best, None
    below = just_below(bench, shrinker.best.given, boundary)
    return shrinker.best, boundary._replace(is_right=below is not None and _is_right(below))


def _is_right(judged: JudgedRun) -> bool:
    """Whether the run passed, and its output was checked."""
    ruling = judged.ruling
    return ruling.passed and judged.prepared.has_an_answer and not ruling.unchecked


def just_below(bench: Workbench, shaped: Input, boundary: Boundary) -> JudgedRun | None:
    """Run the unchanged program on this input's shape, at the boundary's lower value."""
    scales = bench.inputs.scales(shaped)
    runner = FairRunner(bench.job.problem.judge, bench.program)
    for scale in (each for site in scales.sizes() for each in scales.alone(site)):
        if scale.names[0] != boundary.name:
            continue
        if made := bench.near(scale, boundary.passes):
            _, given = made
            return bench.do(runner.run, given)
    return None


@dataclass
class _ShapeShrinker:
    bench: Workbench
    rule: Rule
    best: Ruling
    deadline: float = 0
    boundary: Boundary | None = None  # The boundary of `best`.

    def lower_roughly(self) -> None:
        repeat_while_shrinking(lambda: self.best.given.key, self._halve_the_tests)
        self._lower_together()
        for scale in self._each_size():
            self._consider(scale.at(scale.least))

    def _halve_the_tests(self) -> None:
        origin = self.best.given.origin
        if half := origin.shape.tests // 2:
            self._consider(origin.with_tests(half))

    def simplify_patterns(self) -> None:
        layout = self.bench.inputs.shaper(self.best.given.origin).layout
        # A sum overflows sooner with the greatest values.
        numbers = [site.id for site in layout.others if site.kind is SiteKind.NUMBER]
        for sites in _all_and_each(numbers):
            for scale in self.bench.inputs.scales(self.best.given).together()[:1]:
                smaller = scale.at(int(scale.full * _CLEARLY_LESS))
                if self._consider(_with_pattern(smaller, sites, Pattern.GREATEST)):
                    self._lower_together()
        for sites in _all_and_each([site.id for site in layout.others]):
            self._consider(_with_pattern(self.best.given.origin, sites, Pattern.LEAST))

    def lower_exactly(self) -> None:
        for scale in self._each_size():
            if scale.full > scale.least:
                self._lower(scale, precision=1)

    def _each_size(self) -> Iterator[Scale]:
        """A scale for each size, the greatest last. Each is made from the current best input."""
        for site in self.bench.inputs.scales(self.best.given).sizes():
            yield from self.bench.inputs.scales(self.best.given).alone(site)

    def _lower_together(self) -> None:
        for scale in self.bench.inputs.scales(self.best.given).together()[:1]:
            self._lower(scale, _ROUGHLY)

    def _lower(self, scale: Scale, precision: float) -> None:
        """Lower a size by a binary search, which tries as many sizes at once as there are jobs."""
        low, high = scale.least - 1, scale.full
        passed = 0  # The last size that was seen to pass.

        def tried(size: int) -> tuple[int, Ruling | None]:
            made = self.bench.near(scale, size)
            if made and low < made[0] < high:
                return made[0], self.rule(made[1], False)
            return size, None

        while high > max(low + 1, low * precision):
            self._check_the_time()
            for size, ruling in self.bench.map(tried, _between(low, high, self.bench.jobs)):
                if ruling and self._fails_alike(ruling):
                    self.best = ruling
                    high = size
                    break
                low = max(low, size)
                if ruling and ruling.passed:
                    passed = size
            is_a_boundary = 0 < passed < high and len(scale.sites) == 1
            self.boundary = Boundary(scale.names[0], passed, high) if is_a_boundary else None

    def _consider(self, origin: Shaped) -> bool:
        """Keep this shape if its input is smaller, and fails in the same way."""
        self._check_the_time()
        given = self.bench.do(self.bench.inputs.make, origin, False)
        if not given or given.rank >= self.best.given.rank:
            return False
        ruling = self.bench.do(self.rule, given, False)
        if not self._fails_alike(ruling):
            return False
        self.best = ruling
        self.boundary = None
        return True

    def by_draws(self, deadline: float) -> Ruling | None:
        """Shrink the draws. None unless the result is short, since a shape then says more."""
        self.deadline = deadline
        inputs = self.bench.inputs
        origin = self.best.given.origin
        shaper = inputs.shaper(origin)
        others = [site.id for site in shaper.layout.others]
        plain = _with_pattern(origin, others, Pattern.LEAST).shape

        def make(answers: shrink.Answers) -> Made | None:
            self._check_the_time()
            return shaper.recorded(plain, answers or (0,))

        def fails(text: str) -> bool:
            given = make_input(text, Given.BY_SHRINKING)
            return inputs.is_valid(text) and self._fails_alike(self.rule(given, True))

        start = shaper.recorded(origin.shape)
        if not start or start.text != self.best.given.text:
            return None
        draws = shrink.DrawShrinker(start, make, fails, self.bench.job.effort.tuning.sources)
        with suppress(OutOfBudget):
            draws.apply(shrink.remove_elements)
            has_lost_elements = draws.best.draws < start.draws
            if draws.best.draws <= (shrink.VERY_LONG if has_lost_elements else _FEW):
                shrink.shrink(draws)
        if draws.best.text == start.text or draws.best.draws > shrink.VERY_LONG:
            return None
        fresh = self.rule(make_input(draws.best.text, Given.BY_SHRINKING), False)
        return fresh if self._fails_alike(fresh) else None

    def _fails_alike(self, ruling: Ruling) -> bool:
        return ruling.failed and ruling.run.cause is self.best.run.cause

    def _check_the_time(self) -> None:
        if clock() > self.deadline:
            raise OutOfBudget


def _with_pattern(origin: Shaped, sites: list[int], pattern: Pattern) -> Shaped:
    return origin._replace(shape=origin.shape.with_patterns(dict.fromkeys(sites, pattern)))


def _all_and_each(sites: list[int]) -> list[list[int]]:
    singly = [[site] for site in sites]
    return [sites, *singly] if len(sites) > 1 else singly


def _between(low: int, high: int, count: int) -> list[int]:
    """Sizes spread between two ends: by ratio while these are far apart, as small sizes are quick.

    >>> _between(0, 1000, 2), _between(70, 100, 2), _between(4, 6, 2)
    ([10, 100], [80, 90], [5])
    """
    shares = [step / (count + 1) for step in range(1, count + 1)]
    start = max(low, 1)
    if high > 4 * start:
        sizes = {round(start * (high / start) ** share) for share in shares}
    else:
        sizes = {low + round((high - low) * share) for share in shares}
    return sorted(size for size in sizes if low < size < high) or [low + 1]
