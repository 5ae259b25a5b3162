"""The large inputs that one program makes."""

from msgspec import Struct

from stress.inputs.shapes import mending
from stress.inputs.shapes.shape import Shape, SiteMap
from stress.inputs.shapes.shaper import ANY_NUMBER, Shaper
from stress.model.input import Sizes

_MIDDLING, _MIDDLING_BYTES = 25, 10_000  # A middling input is a 25th as long, or has 10 kB.


class Family(Struct):
    """The shapes that one program makes."""

    maker: int  # A generator's index, or BACKWARDS.
    layout: SiteMap
    shapes: list[Shape]
    is_at_the_limits: bool
    sizes: Sizes
    length: int  # The length of its largest input.
    names: SiteMap | None  # If the maker is a generator: the validator's layout, to name the sizes.
    full: dict[int, int]  # The greatest value of each size.
    middling: float = 1  # The share of the full sizes at which a search is quick.
    with_many_tests: list[Shape] = []
    is_their_count_stated: bool = False  # Whether the validator bounds the count of tests.

    def scaled(self, shape: Shape, share: float) -> Shape:
        """The shape with its sizes lowered to this share of the full ones."""
        if share >= 1:
            return shape
        for size, full in self.full.items():
            full = min(full, shape[size].top or full)
            top = self.layout.about(max(int(full * share), mending.SMALL), size, full)
            shape = shape.with_(size, top=min(top, full))
        return shape


def with_a_middling_size(family: Family, shaper: Shaper, largest: Shape) -> Family:
    """Lower `family.middling` until an input of that size is short."""
    length = family.length
    wanted = family.length / _MIDDLING
    while length > max(_MIDDLING_BYTES, wanted) and family.middling > 1e-4:
        family.middling /= 4 if length > 16 * wanted else 2
        smaller = family.scaled(largest, family.middling)
        length = len(shaper.unchecked(smaller, ANY_NUMBER).text)
    return family
