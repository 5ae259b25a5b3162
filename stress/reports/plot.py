"""A program's cost and the reference's against the size, as PNG bytes."""

from io import BytesIO

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from stress.model.results.growth import Growth

_HEADROOM = 100  # The estimate is drawn up to this many times the limit.


def curves(growth: Growth, limit: float, yours: str, reference: str, of_the_limit: str) -> bytes:
    """Draw on logarithmic axes, where a power is straight. The last three are colours."""
    figure = Figure((5.6, 3.8), dpi=130, layout="constrained")
    axes = figure.add_subplot(
        xscale="log", yscale="log", ylabel="MB" if growth.is_of_memory else "s"
    )
    # Its fonts have no Korean, and a dollar sign would start a formula.
    axes.set_xlabel(growth.names[0] if growth.names[0].isascii() else "", parse_math=False)
    axes.plot(*zip(*growth.points, strict=True), "o-", color=yours)
    if theirs := [point for point in growth.reference if point.cost]:
        axes.plot(*zip(*theirs, strict=True), "s-", color=reference)
    if law := growth.law:
        sizes = np.geomspace(growth.points[-1].size, growth.full, 200)
        costs = np.array([law.estimate(growth.points[-1], size) for size in sizes])
        shown = costs < _HEADROOM * limit
        axes.plot(sizes[shown], costs[shown], "--", color=yours)
    axes.axhline(limit, linestyle=":", color=of_the_limit)
    axes.axvline(growth.full, linestyle=":", color=of_the_limit)
    axes.set_xticks([growth.points[0].size, growth.full])
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
        axis.set_minor_formatter(NullFormatter())
    image = BytesIO()
    figure.savefig(image, format="png", metadata={"Software": None})
    return image.getvalue()
