"""Time the Duell solver beside SciPy's HiGHS and Nashpy: python benchmarks/solver.py

Ours solves the whole Queen game in a new process, with its tables, bounds and mixes. The others
make one sweep: they solve each of its 840 stage games once. Imports are timed apart.
"""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Callable
from itertools import combinations_with_replacement
from statistics import median
from time import perf_counter
from typing import Any

import nashpy  # type: ignore[import-untyped]
import numpy as np
from scipy.optimize import linprog

from kakerlaviz import duell

RUNS = 5

NEW_PROCESS = """
import json, resource, sys, time
start = time.perf_counter()
from kakerlaviz import duell
solve = duell.solve
imported = time.perf_counter()
best = solve(duell.Queen(int(sys.argv[1])), progress=lambda share: None).at((0, 0, 0, 0))
solved = time.perf_counter()
unit = 1 if sys.platform == "darwin" else 1024
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
print(json.dumps(dict(
    imports=imported - start, seconds=solved - imported, peak=peak, gap=best.high - best.low
)))
"""


def ours(reach: int) -> dict[str, float]:
    command = [sys.executable, "-c", NEW_PROCESS, str(reach)]
    result: dict[str, float] = json.loads(subprocess.check_output(command))
    return result


def highs(game: Any) -> float:
    """Maximise v, where the row mix wins at least v against every column."""
    height, width = game.shape
    result = linprog(
        [0] * height + [-1],
        A_ub=np.column_stack([-game.T, np.ones(width)]),
        b_ub=np.zeros(width),
        A_eq=[[1] * height + [0]],
        b_eq=[1],
        method="highs",
    )
    return -float(result.fun or 0)


def nash(game: Any) -> float:
    rows, columns = nashpy.Game(game).linear_program()
    return float(rows @ game @ columns)


def sweep(solver: Callable[[Any], float], games: list[tuple[Any, float]]) -> float:
    start = perf_counter()
    errors = [abs(solver(game) - value) for game, value in games]
    seconds = perf_counter() - start
    if max(errors) > 1e-6:
        sys.exit(f"{solver.__name__} disagrees with our values by {max(errors):.1e}.")
    return seconds


def main() -> None:
    solution = duell.solve(duell.Queen(4))
    shapes = combinations_with_replacement(range(-3, 4), 4)
    stages = [solution.at(shape, queen) for shape in shapes for queen in "ABCD"]
    games = [(np.array(stage.matrix), stage.value) for stage in stages]

    # Taking turns lets a busy spell on the machine slow all three alike.
    rounds = [(ours(4), sweep(highs, games), sweep(nash, games)) for _ in range(RUNS)]
    whole = median(run["seconds"] for run, _, _ in rounds)
    imports = median(run["imports"] for run, _, _ in rounds)
    print(f"Queen(reach=4), medians of {RUNS} runs")
    print(f"  ours, the whole game        {whole:7.3f} s  (imports: {imports:.3f} s more)")
    others = {"HiGHS": [each[1] for each in rounds], "Nashpy": [each[2] for each in rounds]}
    for name, times in others.items():
        seconds = median(times)
        label = f"{name}, one sweep of {len(games)}"
        print(f"  {label:27} {seconds:7.3f} s  ours takes 1/{seconds / whole:.1f} of that")

    large = ours(8)
    print(
        f"Queen(reach=8): {large['seconds']:.2f} s, peak memory {large['peak'] / 1e6:.0f} MB, "
        f"bounds {large['gap']:.1e} apart at the start"
    )


if __name__ == "__main__":
    main()
