"""The large inputs that one program makes."""

from msgspec import Struct

from stress.inputs.shapes import mending
from stress.inputs.shapes.shape import Shape, SiteMap
from stress.model.input import Sizes

BACKWARDS = -1  # As a family's maker: the validator, and not one of the generators.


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
        for size, full in self.full.items() if share < 1 else ():
            full = min(full, shape[size].top or full)
            top = self.layout.about(max(int(full * share), mending.SMALL), size, full)
            shape = shape.with_(size, top=min(top, full))
        return shape
