"""The catalogue of mistakes: one wrong solver for each kind of bug that people make."""

from solvers.mistakes import bounds, capacity, order, output, reasoning

CATALOGUE = (*order.ALL, *bounds.ALL, *capacity.ALL, *reasoning.ALL, *output.ALL)
