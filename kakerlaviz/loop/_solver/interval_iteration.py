"""Interval iteration for two players. docs/kakerlaloop-odds.md says why its bounds hold.

A cell belongs to a pair of placements: that of the player who has just moved, and the other's. For
each number of tiles up it holds two whole numbers, in units of `1 / ONE`: a chance to win that the
first player can be sure of, and minus one that the other can be sure of. So whoever moves takes the
largest of both, zero claims nothing, and rounding toward zero never claims too much.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakerlaviz._core.work import Work, part
from kakerlaviz.loop._rules.board import Board
from kakerlaviz.loop._rules.model import Intro
from kakerlaviz.loop._solver.transitions import Numbers, Placements, roll_counts

Whole = NDArray[np.int32]
Index = int | NDArray[np.integer]

ONE = 2**29
TILES = Intro.tiles
_CELL = (TILES + 1, 2)  # with every tile up, the coin is about to fall
_WIDE = math.prod(_CELL)
_WHOLE_CELL = np.dtype((np.void, 4 * _WIDE))  # NumPy moves one of these faster than ten numbers
_TILE, _BAND = 1024, 256  # cells and columns whose options fit in a processor's cache
_BLOCK = 50_000  # pairs of placements
_USUAL_RATE = 0.35  # by which a sweep shrinks the gap. It only steers the progress bar.
_SWEEPS, _UPDATES = (200, 5000), 2 * 10**8  # a stage may make so many updates, within these sweeps
_TRIAL_SWEEPS = 30  # after which their rate shows how many more are needed


class ValueTable:
    """Where the two paths are alike, a pair and its mirror image share a cell."""

    def __init__(self, board: Board, beetles: int) -> None:
        self.placements = placements = Placements(board.track, beetles)
        numbers = np.arange(len(placements.rows))
        self.mirror = placements.mirror_images() if board.pink == board.yellow else numbers
        self.columns = np.flatnonzero(numbers <= self.mirror)
        self._column = self.columns.searchsorted(np.minimum(numbers, self.mirror))
        self._flipped = numbers > self.mirror
        self.clear()

    def clear(self) -> None:
        self.cells = np.zeros((len(self.mirror), len(self.columns), *_CELL), np.int32)
        self.cells[0, ..., 0] = ONE  # every beetle is home

    def index(self, mover: Index, other: Index) -> Numbers:
        """Where these pairs lie among all cells."""
        row = np.where(self._flipped.take(other), self.mirror.take(mover), mover)
        return np.asarray(row * len(self.columns) + self._column.take(other))

    def bounds(self, mover: Index, other: Index, tiles: Index) -> NDArray[np.float64]:
        """(..., low and high): the chance to win for the player who has just moved."""
        found = self.cells.reshape(-1, *_CELL)[self.index(mover, other), np.asarray(tiles)]
        return np.asarray(found / ONE + (0, 1))


class _Block(NamedTuple):
    """Cells that do not depend on each other between two visits of the cockroach."""

    rows: slice
    others: slice
    shared: Numbers
    """The cells in which two beetles share a space."""
    settled: Numbers
    """(choices of path, shared): the cells that the mover's beetle goes on to from those."""


def solve(board: Board, table: ValueTable, most_gap: float) -> Work[bool]:
    """Fill in `table`, and say whether its bounds came within `most_gap` of each other.

    A beetle in the goal stays there, so each stage, by the beetles still out, is solved in turn.
    """
    sweeper, beetles = _Sweeper(board, table), table.placements.rows.shape[1]
    spans = {}
    for out in range(1, beetles + 1):
        spans[out] = yield from part(sweeper.add_moves(out), 0, 0)
    sizes = {out: layers[-1].stop - layers[0].start for out, layers in spans.items()}
    done, total = 0, sum(sizes.values()) ** 2
    for more in spans:
        for fewer in range(1, more + 1):
            size = sizes[more] * sizes[fewer] * (1 if more == fewer else 2)
            # Later stages inherit this one's gap, so it leaves them room.
            aim = most_gap / 3 ** (6 - more - fewer)
            stage = sweeper.solve(spans[more], spans[fewer], aim, most_gap)
            if (yield from part(stage, done / total, (done + size) / total)) > most_gap:
                return False
            done += size
    return True


class _Sweeper:
    def __init__(self, board: Board, table: ValueTable) -> None:
        self._table, self._placements = table, table.placements
        self._totals, self._counts = roll_counts(board)
        self._after_the_coin = self._placements.after_the_coin()
        self._pushed = self._placements.pushed_on()
        self._holds = self._placements.holds()
        count, beetles = self._placements.rows.shape
        self._options = np.zeros((4 * beetles, len(self._totals), count), np.intp)
        self._firsts = np.zeros((count, 4 * beetles - 1), np.intp)
        """(placements, options but the first): the lowest total for which it is no mere repeat."""

    def add_moves(self, out: int) -> Work[list[slice]]:
        """Take the moves of a player alone, and return their layers."""
        layers = []
        for rows, options in self._placements.layers(out, self._totals):
            self._options[:, :, rows] = options[-1].T
            self._options[: len(options), :, rows] = options.transpose(0, 2, 1)
            repeats = np.diff(self._options[:, :, rows], axis=0) == 0
            self._firsts[rows] = repeats.cumprod(axis=1).sum(axis=1).T
            layers.append(rows)
            yield 0
        return layers

    def solve(
        self, layers: list[slice], other_layers: list[slice], aim: float, hope: float
    ) -> Work[float]:
        """Sweep one stage until its widest gap meets `aim`, or will not even meet `hope`."""
        blocks = []
        for rows, others in _in_order(layers, other_layers):
            blocks.append(self._block(rows, others))
            yield 0
        sizes = [_length(block.rows) * _length(self._columns(block.others)) for block in blocks]
        shares = (np.cumsum(sizes) / sum(sizes)).tolist()
        gap, unknown, most = 1.0, math.inf, int(np.clip(_UPDATES // sum(sizes), *_SWEEPS))
        for sweep in range(most):
            expected = sweep + max(1, math.log(aim / gap, _USUAL_RATE))
            gap, before, unknown = 0, unknown, 0
            for block, share in zip(blocks, shares, strict=True):
                cells = self._update(block)
                gaps = ONE - cells[..., 0] + cells[..., 1]
                gap = max(gap, int(gaps.max()) / ONE)
                unknown += int(gaps.sum(dtype=np.int64))
                yield (sweep + share) / expected
            if gap <= aim or unknown == before:
                break
            if sweep > _TRIAL_SWEEPS and gap * (unknown / before) ** (most - sweep) > hope:
                break
        return gap

    def _columns(self, placements: slice) -> slice:
        return slice(*self._table.columns.searchsorted([placements.start, placements.stop]))

    def _block(self, rows: slice, others: slice) -> _Block:
        """A cell in which two beetles share a space stands for the move that goes on from there.

        So the options of a player alone serve against every placement of the other player.
        """
        table, spaces = self._table, self._placements.rows
        columns = table.columns[self._columns(others)]
        row, column = np.nonzero(self._holds[:, columns][spaces[rows].T].any(axis=0))
        row, other = row + rows.start, columns[column]
        settled = np.array([row, row])
        for moved, pushed in zip(settled, self._pushed, strict=True):
            going = np.arange(len(row))
            while len(going):
                hit, beetle = np.nonzero(self._holds[spaces[moved[going]], other[going, None]])
                going = going[hit]
                moved[going] = pushed[beetle, moved[going]]
                going = going[np.diff(going, prepend=-1) > 0]
        return _Block(rows, others, table.index(row, other), table.index(settled, other))

    def _update(self, block: _Block) -> Whole:
        table, rows, columns = self._table, block.rows, self._columns(block.others)
        own, kept = table.columns[self._columns(rows)], table.columns[columns]
        rolled = self._roll(block.others, self._columns(rows))
        whole = table.cells.reshape(-1, _WIDE).view(_WHOLE_CELL).reshape(table.cells.shape[:2])
        whole[own, columns] = rolled[kept - block.others.start].T
        if len(table.columns) < len(table.mirror):
            whole[table.mirror[own], columns] = rolled[table.mirror[kept] - block.others.start].T

        by_tiles = table.cells.view(np.int64)[..., 0]  # both bounds as one item
        pink, yellow = (
            by_tiles.take(table.index(after[rows, None], after[kept]) * (TILES + 1)).view(np.int32)
            for after in self._after_the_coin
        )
        by_tiles[rows, columns, TILES] = ((pink + yellow) / 2).astype(np.int32).view(np.int64)

        first, second = whole.take(block.settled).view(np.int32)
        whole.put(block.shared, np.maximum(first, second).view(_WHOLE_CELL))
        return table.cells[rows, columns]

    def _roll(self, rollers: slice, columns: slice) -> NDArray[np.void]:
        """(rollers, columns): cells for the columns' player, who now waits for the roll."""
        cells = self._table.cells.reshape(len(self._firsts), -1)
        found = np.empty((_length(rollers), _length(columns) * _WIDE), np.int32)
        faces = self._counts.sum()
        bands = math.ceil(_length(columns) / _BAND)
        width = math.ceil(_length(columns) / bands)
        height = _TILE // width
        for left in range(0, _length(columns), width):
            band = slice(left * _WIDE, (left + width) * _WIDE)
            source = cells[:, columns.start * _WIDE : columns.stop * _WIDE][:, band]
            for top in range(rollers.start, rollers.stop, height):
                some = slice(top, min(top + height, rollers.stop))
                best = source[self._options[0, :, some]]
                for option, first in enumerate(self._firsts[some].min(axis=0).tolist(), 1):
                    if first == len(best):
                        break
                    np.maximum(
                        best[first:], source[self._options[option, first:, some]], out=best[first:]
                    )
                # Whole numbers far below 2**53, so these sums are exact.
                quiet, symbol = self._counts @ best.reshape(len(best), -1).astype(np.float64)
                quiet[:-2] += symbol[2:]  # a symbol turns one more tile
                quiet /= -faces
                swapped = np.empty(len(quiet), np.int32)
                swapped[::2], swapped[1::2] = quiet[1::2], quiet[::2]  # rounded toward zero
                found[top - rollers.start :][:height, band] = swapped.reshape(_length(some), -1)
        return found.view(_WHOLE_CELL)


def _in_order(layers: list[slice], other_layers: list[slice]) -> Iterator[tuple[slice, slice]]:
    """Blocks from the goal backward, each after all those that a move from it can lead to."""
    for layer in layers:
        before = [other for other in other_layers if other.start < layer.start]
        yield from ((some, layer) for some in _joined(before, layer))
        if layer in other_layers:
            before.append(layer)
        yield from ((layer, some) for some in _joined(before, layer))


def _joined(layers: list[slice], against: slice) -> Iterator[slice]:
    """Runs of layers, each enough for a block that is worth a call and yet soon done."""
    start = None
    for layer in layers:
        start = start or layer.start
        if layer is layers[-1] or (layer.stop - start) * _length(against) >= _BLOCK:
            yield slice(start, layer.stop)
            start = None


def _length(span: slice) -> int:
    return int(span.stop - span.start)
