"""Twenty problems, each with a solution that is seldom wrong.

A problem is a class. Each of `generator`, `correct`, `wrong` and `checker` is the body of a
program, and `strategy` makes the same inputs for Hypothesis. `least` is a shortest failing input
that the generator can make, as a model worked it out.
"""

from bugs import arrays, graphs, grids, queries, strings

ALL = [*arrays.ALL, *strings.ALL, *grids.ALL, *graphs.ALL, *queries.ALL]
