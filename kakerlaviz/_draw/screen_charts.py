"""The charts that the screens show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from kakerlaviz._core.formatting import clipped, local
from kakerlaviz._core.language import _
from kakerlaviz._draw import art
from kakerlaviz._draw.chart import DASHES, panels, plain, styled

_LEFT, _RIGHT = 0.15, 0.97  # fixed margins, so that the page can lay a cursor over a time line


def convergence(draws: NDArray[np.int_], exact: Mapping[str, float]) -> Figure:
    """How often each outcome has come up so far. A draw is an index into `exact`."""
    figure, (axes,) = panels()
    most = max(len(draws), 10)
    at = np.unique(np.geomspace(1, most, 400).round().astype(int))
    at = at[at <= len(draws)]
    for index, (name, chance) in enumerate(exact.items()):
        share = np.cumsum(draws == index)[at - 1] / at
        axes.plot(at, share, color=art.SEATS[index], linestyle=DASHES[index], label=name)
        axes.axhline(chance, color=art.SEATS[index], linewidth=5, alpha=0.18)
    axes.set(xscale="log", xlim=(1, most), ylim=(-0.03, 1.03))
    axes.set(xlabel=_("turns simulated (pale bands: the exact chances)"), ylabel=_("share so far"))
    axes.xaxis.set_major_formatter(lambda x, place: local(f"{x:,.0f}"))
    axes.xaxis.set_minor_formatter("")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=len(exact), frameon=False, columnspacing=1)
    return figure


def across(moment: float, length: int) -> float:
    """Where a moment lies on a time line, as a share of the picture's width."""
    return _LEFT + (_RIGHT - _LEFT) * moment / max(length, 1)


def _time_lines(length: int, unit: str) -> tuple[Figure, Axes, Axes]:
    figure = Figure((5.3, 2.95), facecolor=art.PAPER)
    margins = {"left": _LEFT, "right": _RIGHT, "top": 0.9, "bottom": 0.16, "hspace": 0.5}
    upper, lower = map(styled, figure.subplots(2, sharex=True, gridspec_kw=margins))
    lower.set(xlim=(0, max(length, 1)), xlabel=unit)
    lower.xaxis.set_major_locator(MaxNLocator(integer=True, nbins=6))
    return figure, upper, lower


def _key(axes: Axes, entries: int) -> None:
    axes.legend(
        loc="lower center",
        bbox_to_anchor=(0.43, 0.95),
        ncols=entries,
        frameon=False,
        fontsize=9,
        columnspacing=0.8,
        handlelength=1.3,
        handletextpad=0.4,
    )


def winning_chances(
    name: str, chances: Sequence[float], causes: Mapping[str, Sequence[float]]
) -> Figure:
    """One player's winning chance by turn, and each turn's change split into its causes."""
    turns = len(chances) - 1
    figure, upper, lower = _time_lines(turns, _("turn"))
    upper.fill_between(range(turns + 1), chances, color=art.COLD, alpha=0.6)
    upper.fill_between(range(turns + 1), chances, 1, color=art.HOT, alpha=0.45)
    upper.plot(chances, ".-", color=art.INK)
    upper.set(ylim=(0, 1))
    upper.set_title(plain(_("{name}'s chance to win").format(name=clipped(name, 20))), fontsize=10)
    above, below = np.zeros(turns), np.zeros(turns)
    looks = ((art.SEATS[0], "///"), (art.SEATS[1], "xx"), ("#b9b0a0", ""))
    for (cause, changes), (colour, hatch) in zip(causes.items(), looks, strict=True):
        change = np.array(changes, dtype=float)
        base, label = np.where(change > 0, above, below), plain(clipped(cause, 20))
        lower.bar(np.arange(turns) + 0.5, change, 0.7, base, color=colour, hatch=hatch, label=label)
        above, below = above + change.clip(0), below + change.clip(None, 0)
    lower.axhline(0, color=art.INK, linewidth=0.8)
    low, high = min([-0.02, *below]), max([0.02, *above])
    lower.set(ylabel=_("change"), ylim=(1.1 * low, 1.1 * high))
    lower.yaxis.set_major_locator(MaxNLocator(nbins=4, steps=[1, 2, 5, 10]))
    for axes in (upper, lower):
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _key(lower, len(causes))
    return figure


def steps(names: Sequence[str], won: Sequence[list[int]], lost: Sequence[list[int]]) -> Figure:
    """Running totals for each seat."""
    figure, upper, lower = _time_lines(len(won[0]) - 1, _("move"))
    for axes, totals, title in ((upper, won, _("won by dice")), (lower, lost, _("lost to coin"))):
        for seat, name in enumerate(names):
            label = " " + plain(clipped(name, 9))  # matplotlib skips labels that begin with "_"
            axes.plot(totals[seat], color=art.SEATS[seat], linestyle=DASHES[seat], label=label)
        most = max(2, *map(max, totals))  # nothing at all still gets a scale of whole steps
        axes.set(ylabel=title, ylim=(-0.05 * most, 1.05 * most))
        axes.yaxis.set_major_locator(MaxNLocator(integer=True, nbins=3))
    _key(upper, len(names))
    return figure
