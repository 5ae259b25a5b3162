"""The pictures of the HTML report, as PNG bytes."""

from io import BytesIO
from itertools import groupby, pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from oracle.halving import Ints
from oracle.variant import Move, Pair, Route, Variant
from stress.hide_and_seek import grid
from stress.hide_and_seek.grid import FAILED, PASSED, SAMPLED, UNCHECKED
from stress.hide_and_seek.spans import Spans

_MAX_ARROWS = 40


def plane(variant: Variant, coverage: Spans, failing: list[Pair]) -> bytes:
    """A map of the checked and failing pairs, on log scales so that small pairs can be seen."""
    bounds = grid.bounds(variant)
    checked = _checked_cells(variant, coverage)
    widths = np.diff(bounds)
    size = np.outer(widths, widths) - np.diag(widths) * variant.distinct
    shade = (checked > 0).astype(int) + ((checked == size) & (size > 0))
    ns, ks = np.array(failing, int).reshape(-1, 2).T
    shade[ns, ks] = 0

    figure = Figure((5.6, 5.5), dpi=130, layout="constrained")
    axes = figure.add_subplot(xlabel="N", ylabel="K", xscale="log", yscale="log", aspect="equal")
    shift = 1 - variant.low  # A log scale has no zero.
    lines = bounds + shift - 0.5
    colours = ListedColormap([UNCHECKED, SAMPLED, PASSED])
    axes.pcolormesh(lines, lines, shade.T, cmap=colours, vmin=0, vmax=2)
    middles = np.sqrt(lines[:-1] * lines[1:])
    area = 22 if len(failing) < 100 else 4
    axes.scatter(middles[ns], middles[ks], area, FAILED, marker="x", linewidths=area**0.5 / 3)
    ticks = [x for x in (variant.low, *(10**p for p in range(7))) if variant.holds(x)]
    for axis in axes.xaxis, axes.yaxis:
        axis.set_ticks([tick + shift for tick in ticks], list(map(str, ticks)))
        axis.set_minor_locator(NullLocator())
    return _png(figure)


def _checked_cells(variant: Variant, coverage: Spans) -> Ints:
    bounds = grid.bounds(variant)
    checked = np.zeros((len(bounds) - 1,) * 2, np.int64)
    for batch in coverage:
        cell = grid.cell(variant, batch.n)
        for start, stop in batch.spans:
            checked[cell] += np.diff(bounds.clip(start, stop))
    return checked


def number_line(route: Route) -> bytes:
    """A fastest path as arcs: moves up above the line, moves down below it."""
    stops, labels = _choose_arrows(route)
    # Positions are evenly spaced. On a true scale, doublings would hide the early steps.
    place = {position: index for index, position in enumerate(sorted(set(stops)))}
    width = min(12, max(5.6, 0.55 * len(place)))
    figure = Figure((width, 2.1), dpi=130, layout="constrained")
    axes = figure.add_subplot(xlim=(-0.5, len(place) - 0.5), ylim=(-1, 1))
    axes.set_axis_off()
    axes.axhline(0, color="grey", linewidth=1)
    for position, x in place.items():
        is_an_end = position in (stops[0], stops[-1])
        colour = SAMPLED if is_an_end else "white"
        box = {"boxstyle": "round", "facecolor": colour, "edgecolor": "grey"}
        axes.text(x, 0, str(position), ha="center", va="center", bbox=box, fontsize=9)
    for (before, after), label in zip(pairwise(stops), labels, strict=True):
        _draw_arc(axes, place[before], place[after], label)
    return _png(figure)


def _choose_arrows(route: Route) -> tuple[list[int], list[str]]:
    """The positions to draw, and the label of the arrow between each two.

    In a long route, a repeated move gets one arrow. If it is still long, so does its last part.
    """
    labels = list(map(_label, route.moves))
    if len(labels) <= _MAX_ARROWS:
        return list(route.path), labels
    stops = [route.path[0]]
    merged = []
    step = 0
    for label, repeats in groupby(labels):
        times = len(list(repeats))
        step += times
        stops.append(route.path[step])
        merged.append(f"{label} ({times:,}×)" if times > 1 else label)
    if len(merged) <= _MAX_ARROWS:
        return stops, merged
    return [*stops[:_MAX_ARROWS], stops[-1]], [*merged[: _MAX_ARROWS - 1], "…"]


def _draw_arc(axes: Axes, start: int, stop: int, label: str) -> None:
    side = 1 if stop > start else -1
    height = 0.45 if abs(stop - start) == 1 else 0.7
    xs = np.linspace(start, stop, 30)
    bend = np.sin(np.linspace(0, np.pi, 30))
    ys = side * (0.15 + (height - 0.15) * bend)
    axes.plot(xs[:-1], ys[:-1], color="black", linewidth=1)
    tip = xs[-1], ys[-1]
    tail = xs[-3], ys[-3]
    axes.annotate("", tip, tail, arrowprops={"arrowstyle": "->"})
    axes.text(xs.mean(), side * (height + 0.13), label, ha="center", va="center", fontsize=9)


def _label(move: Move) -> str:
    return str(move) if move.cost == 1 else f"{move}, {move.cost} s"


def _png(figure: Figure) -> bytes:
    image = BytesIO()
    figure.savefig(image, format="png", metadata={"Software": None})
    return image.getvalue()
