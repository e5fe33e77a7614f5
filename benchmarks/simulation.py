"""Time random games beside plain Python, kv.Match and OpenSpiel: python benchmarks/simulation.py

The plain loops hold a position in a few lists and play one move at a time, with no checks and no
record. Their wins and lengths are printed too, to show that they play the same game.
`kv.simulate` is timed as it is called, on one core, its tables included. Times are processor time.
"""

from __future__ import annotations

import tracemalloc
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from itertools import combinations
from random import Random
from statistics import median
from time import process_time
from typing import Any

import kakerlaviz as kv
from kakerlaviz import duell, loop

RUNS = 3

Totals = tuple[int, int | None]
"""The games won by seat 1, and the turns in all games if they were counted."""


def plain_duell(rules: duell.Basic, games: int) -> Totals:
    random, reach = Random(1).random, rules.reach
    rows, flips = [*range(rules.rows)], range(rules.rows, rules.reds, -1)
    reds = [*combinations(rows, rules.reds)]
    wins = turns = 0
    for _ in range(games):
        roaches, toward, winner = [0] * rules.rows, 1, 0  # +1 is toward seat 1
        while not winner:
            turns += 1
            red, down = reds[int(random() * len(reds))], rows[:]
            for left in flips:
                row = down.pop(int(random() * left))
                if row in red:
                    for other in down:
                        roaches[other] -= toward
                        if roaches[other] * toward == -reach:
                            winner = -toward
                    break
                roaches[row] += toward
                if roaches[row] * toward == reach:
                    winner = toward
                    break
            toward = -toward
        wins += winner == 1
    return wins, turns


def plain_intro(rules: loop.Intro, games: int) -> Totals:
    random, board, track = Random(1).random, rules.board, rules.board.track
    number, goal = track.index, track.index["goal"]
    faces = [(points, face) for points in board.points_die for face in board.cockroach_die]
    rolls = [(p, True) if isinstance(face, str) else (p + face, False) for p, face in faces]
    ahead = [[number[there] for there in track.ahead[space]] for space in track.spaces]
    landings = [
        [
            list({number[walk[-1]] for walk in track.walks(space, total)})
            for total in range(max(rolls)[0] + 1)
        ]
        for space in track.spaces
    ]
    exposed = [
        {number[at] for at in path[1:-1] if at not in track.blue} for path in track.paths.values()
    ]
    wins = turns = 0
    for _ in range(games):
        yard, taken, seat, tiles = [[0, 0, 0], [0, 0, 0]], set[int](), 0, 0
        while True:
            turns += 1
            mine, (total, roach), moves = yard[seat], rolls[int(random() * len(rolls))], []
            for start in set(mine):
                if start != goal:
                    ends = landings[start][total][:]
                    for end in ends:
                        if end in taken:
                            ends += ahead[end]
                        elif (start, end) not in moves:
                            moves.append((start, end))
            start, end = moves[int(random() * len(moves))]
            mine[mine.index(start)] = end
            taken.discard(start)
            if end != goal:
                taken.add(end)
            elif mine.count(goal) == 3:
                break
            tiles += roach
            if tiles == 4:
                tiles, caught = 0, exposed[random() < 0.5]
                yard = [[0 if at in caught else at for at in beetles] for beetles in yard]
                taken -= caught
            seat = 1 - seat
        wins += seat
    return wins, turns


def tuned(rules: Any, games: int) -> Totals:
    bot = loop.bots.Random() if isinstance(rules, loop.Intro) else duell.bots.Random()
    run = kv.simulate(rules, [bot, bot], games, seed=1, progress=lambda share: None)
    return run.wins[1], sum(turns * count for turns, count in run.lengths.items())


def through_match(rules: Any, games: int) -> Totals:
    dice, wins = Random(1), 0
    for _ in range(games):
        match = kv.Match(rules)
        while not match.winners:
            (turn,) = match.game.engine.turns(match.state)
            match.play(dice.choices(turn.moves, turn.chances or None)[0])
        wins += match.winners == (1,)
    return wins, None


def through_openspiel(rules: Any, games: int) -> Totals:
    game, dice, wins = kv.interop.openspiel_game(rules), Random(1), 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                actions, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(dice.choices(actions, chances)[0])
            else:
                state.apply_action(dice.choice(state.legal_actions()))
        wins += state.returns()[1] > 0
    return wins, None


def timed(play: Callable[[], Totals]) -> tuple[float, Totals]:
    start = process_time()
    totals = play()
    return process_time() - start, totals


def compare(rules: Any, plain: Callable[[Any, int], Totals], sizes: tuple[int, int, int]) -> None:
    peers = {
        "plain Python": (plain, sizes[0]),
        "kv.simulate": (tuned, sizes[1]),
        "kv.Match": (through_match, sizes[2]),
    }
    if find_spec("pyspiel"):
        peers["OpenSpiel"] = (through_openspiel, sizes[2])
    for play, _ in peers.values():
        play(rules, 10)  # imports are not timed
    # The peers take turns, so that a busy moment on the machine slows them all.
    runs = [
        {name: timed(partial(play, rules, games)) for name, (play, games) in peers.items()}
        for _ in range(RUNS)
    ]
    speeds = {name: peers[name][1] / median(run[name][0] for run in runs) for name in peers}
    print(f"\n{rules}: median of {RUNS} runs")
    print(f"{'':14}{'games':>12}{'a second':>12}{'x plain':>9}{'seat 1 wins':>13}{'turns':>8}")
    for name, (_, games) in peers.items():
        _, (wins, turns) = runs[0][name]
        ratio, length = (
            speeds[name] / speeds["plain Python"],
            f"{turns / games:.2f}" if turns else "",
        )
        print(
            f"{name:14}{games:12,}{speeds[name]:12,.0f}{ratio:9.3g}{wins / games:13.1%}{length:>8}"
        )


def scale(rules: Any, games: int) -> None:
    for size in games, 10 * games:
        seconds, _ = timed(partial(tuned, rules, size))
        tracemalloc.start()
        tuned(rules, size)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"kv.simulate, {size:,} games: {seconds:.2f} s, {peak / 1e6:.1f} MB at most")


if __name__ == "__main__":
    compare(duell.Basic(), plain_duell, (100_000, 5_000_000, 500))
    scale(duell.Basic(), 3_000_000)
    compare(duell.Basic(rows=5, reds=2), plain_duell, (100_000, 5_000_000, 500))
    compare(loop.Intro(), plain_intro, (10_000, 200_000, 100))
    scale(loop.Intro(), 65_536)
