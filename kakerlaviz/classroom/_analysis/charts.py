"""Charts of a class's results."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import _
from kakerlaviz._draw import art
from kakerlaviz._draw.chart import panels
from kakerlaviz.classroom._analysis import text as findings

if TYPE_CHECKING:
    from kakerlaviz.classroom._analysis.results import Results, Side


def mixes(results: Results) -> Figure:
    figure, halves = panels(len(results._sides), 7.6, 2.4)
    for axes, side in zip(halves, results._sides, strict=True):
        _bars(axes, side)
    _key(figure, halves[0], results.choices.simulated)
    return figure


def _bars(axes: Axes, side: Side) -> None:
    students, places = sum(side.counts.values()), np.arange(len(side.counts))
    shares = np.array([*side.counts.values()]) / students
    errors = abs(np.array([*side.intervals.values()]).T - shares)
    colour, optimal = art.SEATS[side._role == "flipping"], [*side.optimal.values()]
    axes.bar(
        places - 0.2,
        shares,
        0.38,
        yerr=errors,
        capsize=4,
        color=colour,
        label=_(findings.CLASS_BAR),
    )
    hatched = {"fill": False, "hatch": "///", "edgecolor": art.FAINT_INK}
    axes.bar(places + 0.2, optimal, 0.38, label=_(findings.OPTIMAL_BAR), **hatched)  # type: ignore[arg-type]
    axes.set_xticks(
        places, [local(f"{row} ({seen:,})") for row, seen in side.counts.items()], size=11
    )
    axes.set_ylim(0, 1.02)
    axes.set_title(_(findings.TITLES[side._role]), weight="bold")
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _key(figure: Figure, axes: Axes, simulated: bool) -> None:
    handles, labels = axes.get_legend_handles_labels()
    if simulated:
        handles, labels = [*handles, Patch(visible=False)], [*labels, _(findings.SIMULATED_KEY)]
    figure.legend(handles, labels, loc="outside lower center", ncols=3, frameon=False, fontsize=9)
