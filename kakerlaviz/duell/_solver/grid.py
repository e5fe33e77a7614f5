"""Results that print briefly, and alike on every machine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from kakerlaviz._core.formatting import Chances, N, listing, percent, signed
from kakerlaviz._core.review import rounded

_MOST_PICTURED = 30  # rows; a longer table is readable only as text


class _ChancesInPlay(Chances[str, N]):
    def __repr__(self) -> str:
        return repr(Chances({name: chance for name, chance in self.items() if chance}))


def for_each(names: Sequence[str], chances: Iterable[N]) -> Chances[str, N]:
    return Chances(zip(names, chances, strict=True))


def for_choices(names: Sequence[str], chances: Iterable[N]) -> Chances[str, N]:
    """Pair up a long list, such as the flip orders. It prints only those that are played."""
    return _ChancesInPlay(zip(names, chances, strict=True))


@dataclass(frozen=True, repr=False)
class Grid(Generic[N]):
    """Numbers with labels. NumPy and `theory` take it as a list of rows."""

    title: str
    rows: Sequence[str | int]
    columns: Sequence[str | int]
    cells: tuple[tuple[N, ...], ...]

    def __getitem__(self, index: int) -> tuple[N, ...]:
        return self.cells[index]

    def __iter__(self) -> Iterator[tuple[N, ...]]:
        return iter(self.cells)

    def __len__(self) -> int:
        return len(self.cells)

    def __repr__(self) -> str:
        def text(cell: Any) -> str:
            return f"{cell:.3f}" if isinstance(cell, float) else str(cell)

        lines = [["", *map(text, self.columns)]]
        lines += [[str(name), *map(text, row)] for name, row in zip(self.rows, self, strict=True)]
        width = max(len(word) for line in lines for word in line)
        return "\n".join([self.title, *(" ".join(w.rjust(width) for w in line) for line in lines)])

    def _repr_png_(self) -> bytes | None:
        from kakerlaviz._draw import chart

        if len(self.rows) > _MOST_PICTURED:
            return None
        rows, columns, cells = self.rows, self.columns, self.cells
        if len(rows) > len(columns):  # 24 flip orders read better across a page than down it
            rows, columns, cells = columns, rows, tuple(zip(*cells, strict=True))
        chances = isinstance(cells[0][0], float)
        labels = [[percent(c, 0) if chances else signed(c) for c in line] for line in cells]
        values = [[float(cell) for cell in line] for line in cells]
        figure = chart.heat_map(self.title, rows, columns, values, labels, 0.5 if chances else 0)
        return chart.png(figure, 85)


def listed(mix: Mapping[str, float]) -> str:
    return listing(f"{row} {rounded(chance, 0)}" for row, chance in mix.items() if chance)
