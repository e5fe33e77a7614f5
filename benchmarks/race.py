"""Time `loop.solve` beside plain Python: python benchmarks/race.py [--whole]

Each solve runs in a new process with an empty cache folder. Imports are not timed. The peer is
value iteration on dicts, with its moves from the same engine, sweeping from the goal backward until
no value moves by 1e-6. It proves no bounds. `--whole` adds three beetles, and their cache.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from itertools import combinations_with_replacement, product
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from solo import peak_megabytes

from kakerlaviz import loop
from kakerlaviz.loop._rules import dice, movement
from kakerlaviz.loop._rules.model import State
from kakerlaviz.loop._rules.track import COLOURS


def plain_python(rules: loop.Intro) -> float:
    track, rolls = rules.board.track, dice.both_dice(rules.board).chance
    sample = {roll.total: roll for roll in rolls}
    kinds: dict[tuple[int, bool], float] = {}
    for roll, chance in rolls.items():
        kinds[roll.total, roll.roach] = kinds.get((roll.total, roll.roach), 0) + float(chance)
    *placements, home = combinations_with_replacement(track.spaces, rules.beetles)
    pairs = [
        (mine, other)
        for mine, other in product(placements, repeat=2)
        if all((mine + other).count(at) == 1 for at in movement.occupied((mine, other)))
    ]
    pairs.sort(key=lambda pair: -sum(track.depth[at] for at in pair[0] + pair[1]))
    # By tiles up, the chance for the one who has just moved.
    moved = {pair: [0.5] * 5 for pair in pairs} | {(home, each): [1.0] * 5 for each in placements}
    updates = []
    for mine, other in pairs:
        options = {
            total: [
                moved[movement.moved(track, mine, move), other]
                for move in movement.advances(State(rules, (mine, other), roll=roll))
            ]
            for total, roll in sample.items()
        }
        throws = [(chance, roach, options[total]) for (total, roach), chance in kinds.items()]
        coins = [
            moved[movement.sent_back(track, other, side), movement.sent_back(track, mine, side)]
            for side in COLOURS
        ]
        updates.append((moved[other, mine], throws, coins))
    change = 1.0
    while change > 1e-6:
        change = 0.0
        for row, throws, (pink, yellow) in updates:
            for tiles in range(4):
                new = 1 - sum(p * max([r[tiles + up] for r in rows]) for p, up, rows in throws)
                change, row[tiles] = max(change, abs(new - row[tiles])), new
            row[4] = (pink[0] + yellow[0]) / 2
    return 1 - moved[placements[0], placements[0]][0]


def measure(beetles: str, solver: str) -> None:
    import kakerlaviz.loop._solver.interval_iteration  # noqa: F401

    rules, started, used = loop.Intro(beetles=int(beetles)), perf_counter(), process_time()
    if solver == "plain Python":
        value, gap = plain_python(rules), "none"
    else:
        found = loop.solve(rules, progress=lambda share: None)
        value, gap = found.value, f"{found.high - found.low:.0e}"
    times = perf_counter() - started, process_time() - used
    print(json.dumps([*times, peak_megabytes(), value, gap]))


def main(whole: bool) -> None:
    runs = [*product("12", ["plain Python", "loop.solve"])]
    runs += [("3", "loop.solve"), ("3", "from the cache")] * whole
    print(
        f"beetles {'solver':16}{'seconds':>8}{'CPU':>8}{'peak MB':>9}{'first wins':>13}{'gap':>7}"
    )
    with TemporaryDirectory() as folder:
        env = os.environ | {"KAKERLAVIZ_CACHE": folder, "OPENBLAS_NUM_THREADS": "1"}
        for beetles, solver in runs:
            output = subprocess.check_output([sys.executable, __file__, beetles, solver], env=env)
            seconds, cpu, peak, value, gap = json.loads(output)
            memory = "?" if peak is None else f"{peak:.0f}"
            print(f"{beetles:8}{solver:16}{seconds:8.2f}{cpu:8.2f}{memory:>9}{value:13.9f}{gap:>7}")


if __name__ == "__main__":
    measure(*sys.argv[1:]) if len(sys.argv) == 3 else main("--whole" in sys.argv)
