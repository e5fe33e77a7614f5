"""Charts, on matplotlib's `Figure` API so that no global state is touched."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from kakerlaviz._draw import art

_DASHES = ("-", "--", "-.", (0, (1, 1)))


def _chart(width: float = 5.6, height: float = 2.9) -> tuple[Figure, Axes]:
    figure = Figure((width, height), layout="constrained", facecolor=art.PAPER)
    axes = figure.subplots()
    axes.set_facecolor(art.PAPER)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def png(figure: Figure, dpi: int = 170) -> bytes:
    image = BytesIO()
    figure.savefig(image, format="png", dpi=dpi)
    return image.getvalue()


def closing_in(draws: Sequence[int], exact: Mapping[str, float]) -> Figure:
    """How often each outcome has come up so far. A draw is an index into `exact`."""
    figure, axes = _chart()
    seen, most = np.asarray(draws, dtype=int), max(len(draws), 10)
    at = np.unique(np.geomspace(1, most, 400).round().astype(int))
    at = at[at <= len(seen)]
    for index, (name, chance) in enumerate(exact.items()):
        share = np.cumsum(seen == index)[at - 1] / at
        axes.plot(at, share, color=art.SEATS[index], linestyle=_DASHES[index], label=name)
        axes.axhline(chance, color=art.SEATS[index], linewidth=5, alpha=0.18)
    axes.set(xscale="log", xlim=(1, most), ylim=(-0.03, 1.03))
    axes.set(xlabel="turns simulated (pale bands: the exact chances)", ylabel="share so far")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.xaxis.set_minor_formatter("")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=len(exact), frameon=False, columnspacing=1)
    return figure
