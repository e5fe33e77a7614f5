"""Time the Duell solver beside SciPy's HiGHS and Nashpy: python benchmarks/solver.py

Ours solves the whole Queen game in a new process, with its tables, bounds and mixes. The others
make one sweep: they solve each of its 840 stage games once. Imports are timed apart.

Then the same for the slowest house rules with up to five rows and a reach of 4, which is found by
solving them all. Times are processor time.
"""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Callable
from itertools import combinations_with_replacement, product
from statistics import median
from time import process_time
from typing import Any

import nashpy  # type: ignore[import-untyped]
import numpy as np
from scipy.optimize import linprog

from kakerlaviz import duell

RUNS = 5

NEW_PROCESS = """
import json, resource, sys, time
start = time.process_time()
from kakerlaviz import duell
solve = duell.solve
imported = time.process_time()
best = solve(eval(sys.argv[1], vars(duell)), progress=lambda share: None).at()
solved = time.process_time()
unit = 1 if sys.platform == "darwin" else 1024
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
if sys.platform == "linux":  # where that also counts the parent's memory
    peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * unit
print(json.dumps(dict(
    imports=imported - start, seconds=solved - imported, peak=peak, gap=best.high - best.low
)))
"""


def ours(rules: duell.Basic | duell.Queen) -> dict[str, float]:
    command = [sys.executable, "-c", NEW_PROCESS, repr(rules)]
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
    start = process_time()
    errors = [abs(solver(game) - value) for game, value in games]
    seconds = process_time() - start
    if max(errors) > 1e-6:
        sys.exit(f"{solver.__name__} disagrees with our values by {max(errors):.1e}.")
    return seconds


def stage_games(rules: duell.Basic | duell.Queen) -> list[tuple[Any, float]]:
    solution = duell.solve(rules, progress=lambda share: None)
    shapes = combinations_with_replacement(range(1 - rules.reach, rules.reach), rules.rows)
    stages = [solution.at(shape, queen) for shape in shapes for queen in rules.crowns]
    return [(np.array(stage.matrix), stage.value) for stage in stages]


def house_rules() -> None:
    seconds: dict[duell.Basic | duell.Queen, float] = {}
    for rows, reach in product(range(2, 6), range(1, 5)):
        for reds in range(1, rows):
            queens = [duell.Queen(reach, rows=rows, reds=reds, queen_steps=n) for n in range(1, 5)]
            for rules in duell.Basic(reach, rows=rows, reds=reds), *queens:
                start = process_time()
                duell.solve(rules, progress=lambda share: None)
                seconds[rules] = process_time() - start
    worst = max(seconds, key=seconds.__getitem__)
    games = stage_games(worst)
    runs, peer = zip(*((ours(worst), sweep(highs, games)) for _ in range(3)), strict=True)
    whole = median(run["seconds"] for run in runs)
    print(f"{worst}, the slowest of {len(seconds)} variants, medians of 3 runs")
    print(f"  ours, the whole game        {whole:7.3f} s  bounds {runs[0]['gap']:.1e} apart")
    label = f"HiGHS, one sweep of {len(games)}"
    print(f"  {label:27} {median(peer):7.3f} s  ours takes 1/{median(peer) / whole:.1f} of that")


def main() -> None:
    games = stage_games(duell.Queen(4))

    # Taking turns lets a busy spell on the machine slow all three alike.
    rounds = [(ours(duell.Queen(4)), sweep(highs, games), sweep(nash, games)) for _ in range(RUNS)]
    whole = median(run["seconds"] for run, _, _ in rounds)
    imports = median(run["imports"] for run, _, _ in rounds)
    print(f"Queen(reach=4), medians of {RUNS} runs")
    print(f"  ours, the whole game        {whole:7.3f} s  (imports: {imports:.3f} s more)")
    others = {"HiGHS": [each[1] for each in rounds], "Nashpy": [each[2] for each in rounds]}
    for name, times in others.items():
        seconds = median(times)
        label = f"{name}, one sweep of {len(games)}"
        print(f"  {label:27} {seconds:7.3f} s  ours takes 1/{seconds / whole:.1f} of that")

    house_rules()
    for rules in duell.Queen(8), duell.Queen(4, rows=6):
        large = ours(rules)
        print(
            f"{rules}: {large['seconds']:.2f} s, peak memory {large['peak'] / 1e6:.0f} MB, "
            f"bounds {large['gap']:.1e} apart at the start"
        )


if __name__ == "__main__":
    main()
