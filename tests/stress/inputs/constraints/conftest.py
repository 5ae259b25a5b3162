import pytest

from stress.inputs.constraints import reader, tools
from stress.inputs.generators import steering
from stress.inputs.spread.names import Level
from stress.model.limits import Limits
from stress.problems.setups import constraints


class Described:
    def __init__(self, text, signature=None):
        self.constraints = constraints.read(text, signature_for=lambda _: signature)
        self.description = self.constraints.description

    def accepts(self, text):
        return reader.breach(self.description, text) is None

    def inputs(self, count=60):
        """Small ones, with extreme draws among them. A run that made none is left out."""
        writer = tools.generator(self.description, Level(5, 10), Limits(10, 512))
        hows = [steering.biased(seed, 3000) for seed in range(count)]
        hows += map(steering.Steering, range(count))
        return [made.text for made in writer.make_each(hows, 0) if made]


@pytest.fixture
def described():
    return Described
