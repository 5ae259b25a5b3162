"""A problem's large inputs. Their shapes are worked out once, and kept in the cache."""

import platform
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import msgspec

from stress.inputs.shapes import description, reach
from stress.inputs.shapes.planning import Family, Planner
from stress.inputs.shapes.shape import Shape
from stress.model.input import Input, Sizes, of_text
from stress.model.message import Message
from stress.storage import cache

_KEPT_PROBLEMS, _KEPT_FAILURES = 5000, 4


class Shaped(NamedTuple):
    """The origin of a large input."""

    family: int
    shape: Shape


class _Format1(msgspec.Struct, tag_field="version", tag=1):
    families: list[Family]
    failed: list[Shaped] = []  # Those that a search found, and some solution failed.


class LargeInputs:
    def __init__(self, planner: Planner) -> None:
        tools = planner.validator, planner.reference, *(each.tool for each in planner.generators)
        # A site is an address in a build.
        sources = filter(None, (tool.program.source for tool in tools))
        versions = [source.language.installed_version() for source in sources]
        identities = [tool.identity for tool in tools]
        samples = [each.key for each in planner.usual.samples]
        key = cache.digest(identities, versions, platform.machine(), samples)
        self._entry = cache.entry("shapes-1", f"{key}.json") if all(identities) else None
        self._planner = planner
        self._saved = self._read() or self._written(_Format1(planner.families()))
        self.families = self._saved.families

    def standard(self) -> list[Shaped]:
        own = (Shaped(at, shape) for at, each in enumerate(self.families) for shape in each.shapes)
        return [*own, *self._saved.failed]

    def remember(self, failed: Shaped) -> None:
        """So that the next check fails too, whatever its own search finds."""
        if failed not in self.standard():
            self._saved.failed = [failed, *self._saved.failed][:_KEPT_FAILURES]
            self._written(self._saved)

    def make(self, origin: Shaped, is_likely_again: bool = True) -> Input | None:
        """None unless the unchanged validator accepts it."""
        family, validator = self.families[origin.family], self._planner.validator
        shaper = self._planner.shaper(family.maker, family.layout)
        made = replace(shaper, is_likely_again=is_likely_again).unchecked(origin.shape)
        check = validator.recalled if is_likely_again else validator.run
        if not made.is_valid or check(made.text).fault:
            return None
        sizes = () if family.names else reach.named(family.layout, made.sites, with_parameters=True)
        return of_text(made.text, origin)._replace(sizes=sizes)

    def is_at_the_limits(self, origin: Shaped) -> bool:
        """Whether it has the sizes that its family reports."""
        family = self.families[origin.family]
        sizes = [(origin.shape[size], family.shapes[0][size]) for size in family.layout.sizes]
        return family.is_at_the_limits and all(own == first for own, first in sizes)

    def scaled(self, origin: Shaped, share: float) -> Shaped:
        return origin._replace(shape=self.families[origin.family].scaled(origin.shape, share))

    def described(self, given: Input) -> tuple[Sizes, Message]:
        family = self.families[given.origin.family]
        if family.names:
            heard = self._planner.heard(given.text)
            given = given._replace(sizes=reach.named(family.names, heard, with_parameters=True))
        return given.sizes, description.of(given, given.origin.shape, family.layout)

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
