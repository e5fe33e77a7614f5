"""How a simulation and a tournament draw themselves."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile
from textwrap import shorten, wrap
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from kakerlaviz._core.formatting import clipped
from kakerlaviz._core.runners import Share
from kakerlaviz._draw import art, chart

if TYPE_CHECKING:
    from kakerlaviz._simulation.simulate import Simulation
    from kakerlaviz._simulation.standings import Tournament

_GREY = "#b9b0a0"
_DPI = 96
_LINE = 0.19  # inches for a line of text
_LONGEST_LABEL = 20
_MOST_LABELLED = 40  # bots whose heat map still has room for numbers


def simulation(
    run: Simulation, heading: Sequence[str], shares: Mapping[str, Share], length: str
) -> bytes:
    notes = _wrapped(run.notes)
    height = 1.3 + 0.55 * len(shares) + _LINE * (len(heading) + len(notes))
    figure, (wins, lengths) = chart.panels(2, 9, height)

    colours = [*art.SEATS[: len(run.wins)], _GREY, _GREY]
    for row, (label, share) in enumerate(shares.items()):
        wins.barh(row, share.share, 0.36, color=colours[row])
        wins.plot(share.interval, [row, row], "|-", color=art.INK)
        wins.text(0.012, row - 0.25, chart.plain(f"{label}: {share}"), in_layout=False)
    wins.set(xlim=(0, 1), ylim=(len(shares) - 0.6, -0.7), yticks=[], xlabel="share of games")
    wins.xaxis.set_major_formatter(PercentFormatter(1))

    lengths.set_title(length, fontsize=10)
    if run.lengths:
        _histogram(lengths, run)
    else:
        lengths.set_axis_off()
    return _png(figure, heading, notes)


def _histogram(axes: Axes, run: Simulation) -> None:
    turns, games = np.array(list(run.lengths.items())).T
    # A few very long games would squeeze all the others into one bar.
    last = turns[(games.cumsum() >= 0.999 * games.sum()).argmax()]
    step = -(-(last - turns[0] + 1) // 60)
    edges = (np.arange(turns[0], last + step + 1, step) - 0.5).tolist()
    axes.hist(turns, edges, weights=games / run.games, color=art.FAINT_INK, rwidth=0.85)
    longest = f" (the longest took {turns[-1]:,})" if turns[-1] > edges[-1] else ""
    axes.set(xlabel=f"turns{longest}", ylabel="share of games")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def tournament(run: Tournament, heading: Sequence[str], footnotes: Sequence[str]) -> bytes:
    count, notes = len(run.ranking), _wrapped(footnotes)
    cell = min(0.42, 14 / count)
    side = max(3.2, 1.15 * cell * count)
    height = 1.7 + cell * count + _LINE * (len(heading) + len(notes))
    figure = Figure((6.4 + side, height), layout="constrained", facecolor=art.PAPER)
    ranking, heat = figure.subplots(1, 2, width_ratios=(4, side), sharey=True)
    _heat_map(heat, run)
    _ranking(chart.styled(ranking), run)
    return _png(figure, heading, notes)


def _ranking(axes: Axes, run: Tournament) -> None:
    for row, own in enumerate(run.ranking):
        if own.games:
            axes.barh(row, own.score, 0.7, color=art.GOLD if own.place == 1 else _GREY)
            axes.plot(own.interval, [row, row], "|-", color=art.INK)
            axes.text(own.interval[1] + 0.02, row, f"{own.score:.1%}", va="center")
    labels = [f"{own.place}. {_short(own.name, run.scores)}" for own in run.ranking]
    axes.set_yticks(range(len(labels)), labels)
    axes.set(xlim=(0, 1.2), xticks=np.linspace(0, 1, 5), ylim=(len(labels) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_title("Share of all its games won", fontsize=10)


def _heat_map(axes: Axes, run: Tournament) -> None:
    names = list(run.scores)
    cells = np.array([[run.scores[own].get(other, np.nan) for other in names] for own in names])
    axes.set_facecolor(_GREY)
    axes.imshow(cells, cmap=chart.HEAT, norm=CenteredNorm(0.5, 0.5), aspect="auto")
    if len(names) <= _MOST_LABELLED:
        for down, across in np.argwhere(~np.isnan(cells)):
            label = f"{100 * cells[down, across]:.0f}"
            axes.text(across, down, label, ha="center", va="center", color=art.INK, fontsize=9)
    labels = [_short(name, names) for name in names]
    axes.set_xticks(range(len(names)), labels, rotation=40, ha="right", rotation_mode="anchor")
    axes.tick_params(labelleft=True)
    axes.set_title("% won by row against column", fontsize=10)


def _png(figure: Figure, heading: Sequence[str], notes: Sequence[str]) -> bytes:
    figure.suptitle("\n".join(heading), x=0.01, ha="left", fontsize=10, color=art.INK)
    figure.supxlabel(chart.plain("\n".join(notes)), x=0.01, ha="left", fontsize=9, color=art.INK)
    return chart.png(figure, _DPI)


def _short(name: str, names: Collection[str]) -> str:
    """Long names lose the words with which they all begin, as a course's downloads do."""
    long = [other for other in names if len(other) > _LONGEST_LABEL]
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*long, strict=False))
    shared = re.sub(r"[^\W_]*$", "", "".join(letters[0] for letters in alike))
    if shared and name in long and len(long) > 1:
        name = "…" + name.removeprefix(shared)
    return chart.plain(clipped(name, _LONGEST_LABEL))


def _wrapped(notes: Sequence[str]) -> list[str]:
    short = (shorten(note, 330, placeholder=" …") for note in notes)
    return [line for note in short for line in wrap(note, 120, subsequent_indent="    ")]
