"""Time theory.equilibria beside Nashpy's vertex enumeration: python benchmarks/equilibria.py

Times are the processor's, and means over seeded random games. "Ties" have payoffs of 0 to 2, so
they are degenerate. Nashpy works in floats, and its finds are counted once each.
"""

from __future__ import annotations

import warnings
from contextlib import suppress
from random import Random
from time import process_time
from typing import Any

import nashpy
import numpy as np

from kakerlaviz import theory

GAMES = 3


def by_nashpy(cells: Any) -> int:
    payoffs = np.array(cells, dtype=float).transpose(2, 0, 1)
    found = set()
    with warnings.catch_warnings(action="ignore"), suppress(RuntimeError):  # Qhull may give up
        for mixes in nashpy.Game(*payoffs / payoffs.max()).vertex_enumeration():
            found.add(tuple(np.concatenate(mixes).round(6)))
    return len(found)


def main() -> None:
    print("| Game | Ours, s | Nashpy, s | Nashpy / ours | We find | Nashpy finds |")
    print("|---|---|---|---|---|---|")
    for size in (4, 6, 8):
        for kind, top in (("no ties", 10**6), ("ties", 2)):
            rng = Random(size)
            games = [
                [
                    [(rng.randint(0, top), rng.randint(0, top)) for _ in range(size)]
                    for _ in range(size)
                ]
                for _ in range(GAMES)
            ]
            start = process_time()
            ours = sum(len(theory.equilibria(game)) for game in games)
            middle = process_time()
            theirs = sum(map(by_nashpy, games))
            own, peer = (middle - start) / GAMES, (process_time() - middle) / GAMES
            figures = f"{own:.3f} | {peer:.3f} | {peer / own:.1f} | {ours} | {theirs}"
            print(f"| {size} by {size}, {kind} | {figures} |")


if __name__ == "__main__":
    main()
