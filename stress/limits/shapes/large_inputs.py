"""A problem's large inputs. Their shapes are worked out once, and kept in the cache."""

import platform
from collections.abc import Hashable, Mapping
from contextlib import suppress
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
from stress.model.input import Input, Sizes, of_text
from stress.model.message import Message
from stress.storage import cache

_KEPT_PROBLEMS, _KEPT_FAILURES = 5000, 4
_SMALL_SIZE = 100
_REVISION = 4  # Raise it when shapes are worked out in a better way.


class _Format1(msgspec.Struct, tag_field="version", tag=1):
    families: list[Family]
    failed: list[Shaped] = []  # Shapes that a search found, on which some solution failed.


class LargeInputs:
    def __init__(self, bounds: KnownBounds) -> None:
        tools = bounds.tools
        # A site's id is an address in a build, so the key has the compiler and the machine.
        sources = filter(None, (tool.program.source for tool in tools))
        versions = [source.language.installed_version() for source in sources]
        identities = [tool.identity for tool in tools]
        identities += [] if bounds.reference else [repr(bounds.tests)]
        samples = [each.key for each in bounds.usual.samples]
        key = cache.digest(
            _REVISION,
            identities,
            versions,
            platform.machine(),
            samples,
            bounds.is_from_a_collection,
        )
        self._entry = cache.entry("shapes-1", f"{key}.json") if all(identities) else None
        self._bounds = bounds
        # What to report if the shapes do not reach the limits.
        self.shortfall = gaps.TOO_LARGE if bounds.is_described else gaps.NO_SHAPE
        self._saved = self._read() or self._planned()
        self.families = self._saved.families
        self._met: dict[Hashable, Mapping[int, Site]] = {}  # The sites of each input, by its key.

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
            self._written(self._saved)

    def make(self, origin: Shaped, is_likely_again: bool = True) -> Input | None:
        """Make a shape's input. Return None unless the unchanged validator accepts it."""
        family, validator = self.families[origin.family], self._bounds.validator
        shaper = replace(self.shaper(origin), is_likely_again=is_likely_again)
        made = most_tests.repeated(shaper, origin.shape)
        check = validator.recalled if is_likely_again else validator.run
        if not made.is_valid or check(made.text).fault:
            return None
        sizes = () if family.names else reach.named(family.layout, made.sites, with_parameters=True)
        given = of_text(made.text, origin)._replace(sizes=sizes)
        self._met[given.key] = made.sites
        return given

    def shaper(self, origin: Shaped) -> Shaper:
        family = self.families[origin.family]
        return self._bounds.shaper(family.maker, family.layout)

    def is_valid(self, text: str) -> bool:
        return not self._bounds.validator.run(text).fault

    def scales(self, given: Input) -> Scales:
        """The ways to make a smaller input of the same shape as one that was made here."""
        family, met = self.families[given.origin.family], self._met[given.key]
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

    def _planned(self) -> _Format1:
        planned = _Format1(planning.plan_families(self._bounds))
        if self._bounds.budget.is_late:  # A calmer run may plan better.
            self._entry = None
        return self._written(planned)

    def _read(self) -> _Format1 | None:
        with suppress(OSError, msgspec.MsgspecError):
            if self._entry:
                cache.mark_as_used(self._entry)
                return msgspec.json.decode(self._entry.read_bytes(), type=_Format1)
        return None

    def _written(self, saved: _Format1) -> _Format1:
        if self._entry:
            with cache.replacing(self._entry, _KEPT_PROBLEMS) as draft:
                draft.write_bytes(msgspec.json.encode(saved))
        return saved
