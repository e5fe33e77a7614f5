"""The house style of charts, on matplotlib's `Figure` API so that no global state is touched."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm, LinearSegmentedColormap
from matplotlib.figure import Figure

from kakerlaviz._draw import art
from kakerlaviz._draw.svg import DRAWN, ZOOM

DASHES = ("-", "--", "-.", (0, (1, 1)))
HEAT = LinearSegmentedColormap.from_list("heat", [art.COLD, art.WHITE, art.HOT])


def panels(count: int = 1, width: float = 5.6, height: float = 2.9) -> tuple[Figure, list[Axes]]:
    """A figure with so many panels side by side."""
    figure = Figure((width, height), layout="constrained", facecolor=art.PAPER)
    return figure, [styled(axes) for axes in figure.subplots(1, count, squeeze=False)[0]]


def styled(axes: Axes) -> Axes:
    axes.set_facecolor(art.PAPER)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def plain(text: str) -> str:
    """A user's text, which matplotlib must not read as mathematics."""
    return text.replace("$", r"\$")


def png(figure: Figure, dpi: int = 170) -> bytes:
    DRAWN.get()(figure)
    image = BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in a script it lacks
        figure.savefig(image, format="png", dpi=dpi * ZOOM.get())
    return image.getvalue()


def heat_map(
    title: str,
    rows: Sequence[object],
    columns: Sequence[object],
    cells: Sequence[Sequence[float]],
    labels: Sequence[Sequence[str]],
    middle: float,
) -> Figure:
    figure, (axes,) = panels(1, max(6, 1.2 + 0.43 * len(columns)), 1.2 + 0.4 * len(rows))
    axes.imshow(np.array(cells), cmap=HEAT, norm=CenteredNorm(middle), aspect="auto")
    for down, line in enumerate(labels):
        for across, label in enumerate(line):
            axes.text(across, down, label, ha="center", va="center", color=art.INK)
    slant = 60 if max(len(str(column)) for column in columns) > 3 else 0
    axes.set_xticks(range(len(columns)), map(str, columns), rotation=slant)
    axes.set_yticks(range(len(rows)), map(str, rows))
    axes.set_title(title, fontsize=10, wrap=True)
    return figure
