"""A problem's large inputs. Their shapes are worked out once, and kept in the cache."""

import platform
from collections.abc import Hashable, Mapping
from dataclasses import replace

import msgspec
from msgspec import structs

from stress.inputs.shapes.shape import Shaped, Site
from stress.inputs.shapes.shaper import Shaper
from stress.inputs.validators.known_bounds import KnownBounds
from stress.limits.shapes import most_tests, planning, reach, wording
from stress.limits.shapes.family import Family
from stress.limits.shapes.scales import Scales
from stress.model import gaps
from stress.model.input import Input, Sizes, make_input
from stress.model.message import Message
from stress.model.settings.tuning import Tuning
from stress.storage import cache
from stress.storage.shelf import Shelf

_KEPT_PROBLEMS, _KEPT_FAILURES = 5000, 4
_SMALL_SIZE = 100
_DRAWS_OF_ANY_SHAPE, _TIMES_THE_LARGEST = 500_000, 8
_REVISION = 5  # Raise it when shapes are worked out in a better way.


class _SavedShapes(msgspec.Struct, tag_field="version", tag=1):
    families: list[Family]
    failed: list[Shaped] = []  # Shapes that a search found, on which some solution failed.


_SHELF = Shelf("shapes-1", _SavedShapes, _KEPT_PROBLEMS)


def _cache_key(bounds: KnownBounds) -> str | None:
    """A digest of all that the shapes depend on, or None if a tool cannot be identified."""
    tools = bounds.tools
    identities = [tool.identity for tool in tools]
    if not all(identities):
        return None
    if not bounds.reference:
        identities.append(repr(bounds.tests))
    # A site's id is an address in a build, so the key has the compiler and the machine.
    sources = [tool.program.source for tool in tools if tool.program.source]
    versions = [source.language.installed_version() for source in sources]
    samples = [each.key for each in bounds.usual.samples]
    if _budgets(bounds.tuning) != _budgets(Tuning()):
        identities.append(repr(_budgets(bounds.tuning)))
    return cache.digest(
        _REVISION, identities, versions, platform.machine(), samples, bounds.is_from_a_collection
    )


def _budgets(tuning: Tuning) -> tuple[int | None, int]:
    """The budgets on which the shapes depend. The uniform runs give the usual inputs."""
    return tuning.large.themes, tuning.sources.uniform_runs


class LargeInputs:
    """Makes a problem's large inputs from their shapes, and describes them."""

    def __init__(self, bounds: KnownBounds) -> None:
        self._bounds = bounds
        # What to report if the shapes do not reach the limits.
        self.shortfall = gaps.TOO_LARGE if bounds.is_described else gaps.NO_SHAPE
        self._key = _cache_key(bounds)
        self._saved = self._load_or_plan()
        self.families = self._saved.families
        self._met: dict[Hashable, Mapping[int, Site]] = {}  # The sites of each input, by its key.

    def _load_or_plan(self) -> _SavedShapes:
        cached = _SHELF.load(self._key) if self._key else None
        if cached:
            return cached
        planned = _SavedShapes(planning.plan_families(self._bounds))
        if self._bounds.budget.is_late:  # The clock ended the planning. A calmer run may do better.
            self._key = None
        self._save(planned)
        return planned

    def _save(self, shapes: _SavedShapes) -> None:
        if self._key:
            _SHELF.save(self._key, shapes)

    def standard(self) -> list[Shaped]:
        """The shapes of one large test."""
        own = (Shaped(at, shape) for at, each in enumerate(self.families) for shape in each.shapes)
        return [*own, *self._saved.failed]

    def with_many_tests(self, is_guessed: bool) -> list[Shaped]:
        """The shapes of many tests whose count the statement allows, or those where it may not."""
        if not self.families:
            return []
        first = self.families[0]
        is_stated = first.is_their_count_stated and not self._bounds.is_from_a_collection
        return [Shaped(0, each) for each in first.with_many_tests if is_guessed != is_stated]

    @property
    def may_hold_many_tests(self) -> bool:
        return any(each.layout.many_tests for each in self.families)

    def lower_orders(self) -> list[tuple[float, Shaped]]:
        """The first shape at a tenth of its sizes, a hundredth, and so on down to small ones."""
        if not (standard := self.standard()):
            return []
        first = standard[0]
        greatest = max(self.families[first.family].full.values(), default=0)
        shares = (10**-power for power in range(1, len(str(greatest))))
        return [(s, self.scaled(first, s)) for s in shares if greatest * s >= _SMALL_SIZE]

    def remember(self, failed: Shaped) -> None:
        """Keep a failing shape, so that the next check runs it whatever its own search finds."""
        if failed not in self.standard() and not failed.shape.tests:
            self._saved.failed = [failed, *self._saved.failed][:_KEPT_FAILURES]
            self._save(self._saved)

    def make(self, origin: Shaped, is_likely_again: bool = True) -> Input | None:
        """Make a shape's input. Return None unless the unchanged validator accepts it."""
        family = self.families[origin.family]
        validator = self._bounds.validator
        shaper = replace(self.shaper(origin), is_likely_again=is_likely_again)
        made = most_tests.repeated(shaper, origin.shape)
        check = validator.recalled if is_likely_again else validator.run
        if not made.is_valid or check(made.text).fault:
            return None
        sizes = () if family.names else reach.named(family.layout, made.sites, with_parameters=True)
        given = make_input(made.text, origin)._replace(sizes=sizes)
        self._met[given.key] = made.sites
        return given

    def shaper(self, origin: Shaped) -> Shaper:
        family = self.families[origin.family]
        shaper = self._bounds.shaper(family.maker, family.layout)
        if not shaper.is_backwards or self._bounds.is_described:
            return shaper
        # A pattern may never give the value that ends a list. Each draw prints at least a byte.
        most = max(_DRAWS_OF_ANY_SHAPE, _TIMES_THE_LARGEST * family.length)
        return replace(shaper, most_draws=min(most, shaper.most_draws))

    def is_valid(self, text: str) -> bool:
        return not self._bounds.validator.run(text).fault

    def scales(self, given: Input) -> Scales:
        """The ways to make a smaller input of the same shape as one that was made here."""
        family = self.families[given.origin.family]
        met = self._met[given.key]
        if family.names:  # Name each of a generator's sizes after the validator's of equal value.
            names = {value: name for name, value in reversed(self._sizes(given))}
            met = {k: structs.replace(s, name=names.get(s.greatest, "")) for k, s in met.items()}
        return Scales(given.origin, family.layout, met)

    def is_at_the_limits(self, origin: Shaped) -> bool:
        """Whether its family reaches the limits, and this shape has the family's full sizes."""
        family = self.families[origin.family]
        sizes = [(origin.shape[size], family.shapes[0][size]) for size in family.layout.sizes]
        is_full = not origin.shape.tests and all(own == first for own, first in sizes)
        return family.is_at_the_limits and is_full

    def scaled(self, origin: Shaped, share: float) -> Shaped:
        return origin._replace(shape=self.families[origin.family].scaled(origin.shape, share))

    def middling(self, origin: Shaped) -> Shaped:
        """The shape at a size that is small enough for a quick search."""
        return self.scaled(origin, self.families[origin.family].middling)

    def described(self, given: Input) -> tuple[Sizes, Message]:
        given = given._replace(sizes=self._sizes(given))
        return given.sizes, wording.describe_input(given, self.families[given.origin.family].layout)

    def _sizes(self, given: Input) -> Sizes:
        if not (names := self.families[given.origin.family].names):
            return given.sizes
        return reach.named(names, self._bounds.heard(given.text), with_parameters=True)
