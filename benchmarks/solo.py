"""Time `loop.solo` beside plain Python: python benchmarks/solo.py

Each solve runs in a new process, so that its peak memory is its own. Imports are not timed.
The peer is textbook value iteration on dicts, with its moves from the same engine.
"""

from __future__ import annotations

import json
import subprocess
import sys
from itertools import combinations_with_replacement
from time import perf_counter

from kakerlaviz import loop
from kakerlaviz.loop._rules import dice, movement
from kakerlaviz.loop._rules.board import ROACH
from kakerlaviz.loop._rules.model import State

LONG = loop.Path(20, 20, (5, 15, 26, 36))
BOARDS = {
    "default": loop.Board(),
    "largest": loop.Board((*range(1, 13), *range(1, 9)), (*[ROACH] * 7, *range(13)), LONG, LONG),
    "largest, slow dice": loop.Board((1,), ("roach",) * 19 + (0,), *[loop.Path(20, 20)] * 2),
}


def plain_python(board: loop.Board) -> float:
    track, rules, rolls = board.track, loop.Intro(2, board), dice.both_dice(board).chance
    placements: list[tuple[str, ...]] = [
        beetles
        for beetles in combinations_with_replacement(track.spaces, 3)
        if all(beetles.count(space) == 1 for space in movement.occupied((beetles,)))
    ]
    kinds: dict[tuple[int, bool], float] = {}
    for roll, chance in rolls.items():
        kinds[roll.total, roll.roach] = kinds.get((roll.total, roll.roach), 0) + float(chance)
    sample = {roll.total: roll for roll in rolls}
    options = {
        (beetles, total): [
            movement.moved(track, beetles, move)
            for move in movement.advances(State(rules, (beetles,), roll=roll))
        ]
        for beetles in placements
        for total, roll in sample.items()
    }
    caught = {
        beetles: [movement.sent_back(track, beetles, colour) for colour in ("pink", "yellow")]
        for beetles in placements
    }
    turns = {beetles: [0.0] * 5 for beetles in placements}
    change = 1.0
    while change > 1e-10:
        change = 0.0
        for beetles in reversed(placements[:-1]):  # the last has every beetle home
            row = [
                1
                + sum(
                    chance * min(turns[after][tiles + roach] for after in options[beetles, total])
                    for (total, roach), chance in kinds.items()
                )
                for tiles in range(4)
            ]
            row.append(sum(turns[after][0] for after in caught[beetles]) / 2)
            change = max(change, *(abs(a - b) for a, b in zip(row, turns[beetles], strict=True)))
            turns[beetles] = row
    return turns[placements[0]][0]


def peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def measure(name: str, solver: str) -> None:
    if solver == "NumPy":
        import kakerlaviz.loop._solver.value_iteration  # noqa: F401
    start = perf_counter()
    if solver == "NumPy":
        solution = loop.solo(BOARDS[name])
        turns, error = solution.turns, f"{solution.error:.0e}"
    else:
        turns, error = plain_python(BOARDS[name]), "none"
    print(json.dumps([perf_counter() - start, peak_megabytes(), turns, error]))


def main() -> None:
    print(f"{'board':20}{'solver':14}{'seconds':>8}{'peak MB':>9}{'turns':>16}{'bound':>8}")
    for name, solver in [("default", "plain Python"), *((name, "NumPy") for name in BOARDS)]:
        output = subprocess.check_output([sys.executable, __file__, name, solver])
        seconds, peak, turns, error = json.loads(output)
        memory = "?" if peak is None else f"{peak:.0f}"
        print(f"{name:20}{solver:14}{seconds:8.2f}{memory:>9}{turns:16.9f}{error:>8}")


if __name__ == "__main__":
    measure(*sys.argv[1:]) if sys.argv[1:] else main()
