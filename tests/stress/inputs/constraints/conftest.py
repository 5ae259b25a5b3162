import pytest

from stress.inputs.constraints import reader, tools
from stress.inputs.constraints.mending import NoRoom
from stress.inputs.constraints.writer import Writer
from stress.inputs.generators import steering
from stress.inputs.generators.shims import steer
from stress.inputs.spread.names import Level
from stress.inputs.usual import Usual
from stress.limits.shapes.large_inputs import LargeInputs
from stress.model.limits import Limits
from stress.model.settings.tuning import Tuning
from stress.problems.setups import constraints
from stress.problems.setups.bounds import BuiltTools


class Listed(steer.Draws):
    """Draws that follow a tape, and are 0 after it."""

    def __init__(self, tape):
        super().__init__(steering.Steering(0).request(0))
        self.tape, self.made = iter(tape), []

    def below(self, bound, low=0, site=None):
        self.made.append((next(self.tape, 0), bound))
        return self.made[-1][0]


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

    def every_run(self):
        """The text of each sequence of draws, or None where the draws made none."""
        tape = []
        while True:
            draws = Listed(tape)
            try:
                yield Writer(self.description, draws, Level()).text()
            except NoRoom:
                yield None
            while draws.made and draws.made[-1][0] + 1 == draws.made[-1][1]:
                draws.made.pop()
            if not draws.made:
                return
            tape = [answer for answer, _ in draws.made]
            tape[-1] += 1

    def at_the_limits(self):
        built = BuiltTools(None, None, None, [], Usual())
        bounds = self.constraints.learn_bounds(built, Limits(10, 512), Tuning(), False)
        large = LargeInputs(bounds.known)
        return [made.text for made in map(large.make, large.standard()) if made]


@pytest.fixture
def described():
    return Described
