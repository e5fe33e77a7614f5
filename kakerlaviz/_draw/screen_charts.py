"""How simulated shares approach the exact chances."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import _
from kakerlaviz._draw import art
from kakerlaviz._draw.chart import DASHES, panels


def convergence(draws: NDArray[np.int_], exact: Mapping[str, float]) -> Figure:
    """How often each outcome has come up so far. A draw is an index into `exact`."""
    figure, (axes,) = panels()
    most = max(len(draws), 10)
    at = np.unique(np.geomspace(1, most, 400).round().astype(int))
    at = at[at <= len(draws)]
    for index, (name, chance) in enumerate(exact.items()):
        share = np.cumsum(draws == index)[at - 1] / at
        colour = (*art.SEATS, art.RED, art.INK)[index]
        axes.plot(at, share, color=colour, linestyle=DASHES[index % len(DASHES)], label=name)
        axes.axhline(chance, color=colour, linewidth=5, alpha=0.18)
    axes.set(xscale="log", xlim=(1, most), ylim=(-0.03, 1.03))
    axes.set(xlabel=_("turns simulated (pale bands: the exact chances)"), ylabel=_("share so far"))
    axes.xaxis.set_major_formatter(lambda x, place: local(f"{x:,.0f}"))
    axes.xaxis.set_minor_formatter("")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    columns = len(exact) if len(exact) < 5 else 3
    figure.legend(loc="outside upper center", ncols=columns, frameon=False, columnspacing=1)
    return figure
