"""Small random changes to a shape, for the search for a worse one."""

from random import Random

from stress.inputs.shapes.patterns import PAIRS, Pattern, Way
from stress.inputs.shapes.shape import Shape
from stress.inputs.validators.known_bounds import BACKWARDS
from stress.limits.shapes.family import Family

_RANDOM = [each for each in Pattern if each.formula.way is Way.RANDOM]
_ONE_VALUE = [*_RANDOM, Pattern.NEAR_ZERO]
_ANY = [*_RANDOM, Pattern.RISING, Pattern.FALLING, Pattern.UP, Pattern.DOWN]
_ONLY_BACKWARDS = [Pattern.NEAR_ZERO, Pattern.DISTINCT, Pattern.EARLIER]


def mutated(shape: Shape, family: Family, chance: Random) -> Shape:
    """The shape with one site or a few changed at random. It may not be valid."""
    layout, is_backwards = family.layout, family.maker == BACKWARDS
    patterns = _ANY + _ONLY_BACKWARDS * is_backwards
    sites = layout.others + [layout.sites[size] for size in layout.sizes[:-1]]
    while sites:
        site, die = chance.choice(sites), chance.random()
        if layout.pairs and is_backwards and die < 0.2:
            (one, other), (first, second) = chance.choice(layout.pairs), chance.choice(list(PAIRS))
            shape = shape.with_patterns({one.id: first, other.id: second})
        elif site not in layout.elements:
            shape = shape.with_patterns({site.id: chance.choice(_ONE_VALUE)})
        elif die < 0.6:
            shape = shape.with_patterns({site.id: chance.choice(patterns)})
        else:
            first, then = chance.sample(patterns, 2)
            shape = shape.with_(site.id, pattern=first, then=then, is_once=False)
        if chance.random() < 0.6:
            break
    return shape.with_seed(chance.randrange(1, 10**6))
