"""The sentences of the solver, the coach and the mind reader."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from kakerlaviz._core.phrases import count, listing, percent
from kakerlaviz.duell._model import ROWS, Rules

if TYPE_CHECKING:
    from kakerlaviz.duell._hunches import Habit
    from kakerlaviz.theory._choices import Evidence

MATRIX_TITLE = "The guesser's chance to win, by flip order and the red's row (solved, rounded)"
NET_STEPS_TITLE = "The guesser's net steps, by flip order and the red's row (exact)"
_SOLVED = "(solved, rounded)"
_CALCULATED = "(exact, then rounded)"


def _percent(chance: float, digits: int = 1) -> str:
    return percent(round(chance, 10), digits)  # the last digits differ between machines


def _points(chance: float) -> str:
    size = abs(chance) * 100
    return "under 0.1 points" if size < 0.05 else f"{size:.1f} points"


def _mix(mix: Mapping[str, float]) -> str:
    return listing(f"{row} {_percent(chance, 0)}" for row, chance in mix.items() if chance)


def _rows(mix: Mapping[str, float]) -> list[str]:
    return [row for row, chance in mix.items() if chance]


# The solver


def solution(rules: Rules, positions: int, value: float) -> str:
    return (
        f"{rules}, solved in {count(positions, 'position')}: "
        f"the first guesser wins {_percent(value, 4)} of games (rounded; proven to 1e-9)."
    )


def grid_title(down: str, across: str) -> str:
    return f"The guesser's chance to win, by the steps of {down} (down) and {across} {_SOLVED}"


def punishment(reply: str, value: float, cost: float) -> str:
    if not cost:
        return f"No reply gains on this mix: the guesser wins {_percent(value)} {_SOLVED}."
    move = f"Hiding the red in row {reply}" if reply in ROWS else f"Flipping {'-'.join(reply)}"
    return (
        f"{move} punishes this mix. The guesser then wins {_percent(value)}, "
        f"so the mix costs {_points(cost)} of winning chance {_SOLVED}."
    )


def matchup(
    names: Sequence[str], wins: Sequence[float], endless: float, turns: float | None
) -> str:
    if turns is None:
        return f"{names[0]} and {names[1]} play for ever, and nobody wins (exact)."
    never = f", and {_percent(endless, 2)} of games never end" if endless else ""
    return (
        f"{names[0]} (first deceiver) wins {_percent(wins[0], 2)}, "
        f"{names[1]} (first guesser) wins {_percent(wins[1], 2)}{never}. "
        f"A finished game lasts {turns:.2f} turns on average {_CALCULATED}."
    )


def best_reply(bot: str, wins: Sequence[float], exploitability: float) -> str:
    edge = f"{_points(exploitability)} over" if exploitability else "no more than"
    return (
        f"The best reply to {bot} wins {_percent(wins[0], 2)} as first deceiver and "
        f"{_percent(wins[1], 2)} as first guesser: {edge} half on average {_CALCULATED}."
    )


# Hints


def hide_hint(hide: Mapping[str, float], crowns: Sequence[str], chance: float) -> str:
    crown = f"Crown {crowns[0]}. " if crowns else ""
    if len(crowns) > 1:
        crown = f"Crowning {listing(crowns, 'or')} is equally good. Say you crown {crowns[0]}. "
    return (
        f"{crown}Hide the red at random, with these chances: {_mix(hide)}. "
        f"With perfect play you win {_percent(chance)} of games from here {_SOLVED}."
    )


def flip_hint(advice: Mapping[str, float], belief: Mapping[str, float]) -> str:
    rows = _rows(advice)
    flip = f"at random, with these chances: {_mix(advice)}" if len(rows) > 1 else f"row {rows[0]}"
    return f"Flip {flip}. A perfect deceiver's red would be in {_mix(belief)} {_SOLVED}."


# The review


def crown_error(name: str, crown: str, better: str, cost: float) -> str:
    return (
        f"{name} crowned {crown}, which gave up {_points(cost)} of winning chance. "
        f"Crowning {better} was best."
    )


def hide_error(name: str, red: str, mix: Mapping[str, float], cost: float) -> str:
    return (
        f"{name} hid the red in row {red}, which gave up {_points(cost)} of winning chance. "
        f"A perfect deceiver hides it only in {listing(_rows(mix), 'or')} here."
    )


def flip_error(name: str, row: str, better: str, belief: Mapping[str, float], cost: float) -> str:
    return (
        f"{name} flipped row {row}, which gave up {_points(cost)} of winning chance. "
        f"Row {better} was better: a perfect deceiver's red would be in {_mix(belief)}."
    )


def _causes(names: Sequence[str], errors: Sequence[float], luck: float) -> str:
    costs = [f"{name} {_points(cost)}" for name, cost in zip(names, errors, strict=True) if cost]
    blame = f"Errors cost {listing(costs)}" if costs else "Nobody made an error"
    fortune = f"gave {names[luck < 0]} {_points(luck)}" if abs(luck) > 1e-9 else "played no part"
    return f"{blame}, and luck {fortune} {_SOLVED}."


def turn_summary(
    names: Sequence[str], before: float, after: float, errors: Sequence[float], luck: float
) -> str:
    return (
        f"The winning chance of {names[0]} went from {_percent(before)} to {_percent(after)}. "
        + _causes(names, errors, luck)
    )


def game_summary(names: Sequence[str], turns: int, errors: Sequence[float], luck: float) -> str:
    if not turns:
        return "No turn is finished yet."
    return f"{count(turns, 'turn')} played. {_causes(names, errors, luck)}"


def too_few_turns(name: str, hides: int, flips: int) -> str:
    return (
        f"Too few turns to tell whether {name} is predictable: only {count(hides, 'hide')} and "
        f"{count(flips, 'first flip')} were free choices among good moves."
    )


def unpredictable(name: str) -> str:
    return f"The tests found no habit in the choices of {name}, though a weak one could go unseen."


def predictable(name: str, role: str, kind: str, evidence: Evidence) -> str:
    choices = "hides" if role == "hide" else "first flips"
    habit = "favour some rows more than perfect play" if kind == "bias" else "follow a pattern"
    return f"{name} looks predictable: the {choices} {habit}. {evidence}"


# The mind reader

_FEW_GUESSES = 12
_ORIGINS = {
    "shift": "the row chosen the time before",
    "queen": "the queen's row",
    "own leader": "the row of the cockroach nearest to winning",
    "other leader": "the row of the cockroach nearest to my end",
    "echo": "the row where I had last done the same",
}
_DISTANCES = ("{}", "the row after {}", "the row two on from {}", "the row before {}")


def hit_rate(hits: int, guesses: int) -> str:
    if not guesses:
        return "I have made no guesses yet."
    return (
        f"I foresaw {hits:,} of {count(guesses, 'choice')} ({percent(hits / guesses, 0)}, counted)."
        " Luck alone foresees 25%."
    )


def habit(name: str, role: str, seen: Habit) -> str:
    place = f"row {ROWS[seen.distance]}"
    if seen.hunch in _ORIGINS:
        place = _DISTANCES[seen.distance].format(_ORIGINS[seen.hunch])
    act = "hid the red in" if role == "hide" else "began by flipping"
    when = f" when the last choice was {seen.after}" if seen.after else ""
    if len(seen.after) == 2:
        when = f" when the last two choices were {listing(seen.after)}"
    return (
        f"{name} {act} {place} {count(seen.times, 'time')} out of {seen.out_of:,}{when}. "
        "Luck alone does that one time in four."
    )


def no_habit(guesses: int) -> str:
    if guesses < _FEW_GUESSES:
        return "I have seen too few turns to be sure of any habit."
    return "I have noticed no habit that luck could not explain."
