"""The exact odds of the dice and the coin, summed over the engine's own moves."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import TypeVar

from kakerlaviz._core.checks import whole_number
from kakerlaviz._core.formatting import Chances
from kakerlaviz._draw.bars import bars
from kakerlaviz.loop._rules import dice, movement
from kakerlaviz.loop._rules.arguments import read_face_up, read_rules, read_state
from kakerlaviz.loop._rules.board import OUR_BOARD, Board, whose
from kakerlaviz.loop._rules.model import TO_CLAIM, Duel, Intro, Rules, State, read_board
from kakerlaviz.loop._rules.track import LOOP, Track

MAX_ROLLS = 1000
DANGER_ROLLS = 6  # more than any rule set has tiles, so that no exposed space reads as safe

K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True, repr=False)
class CatchOdds:
    """What the cockroach does to beetles that stand still. All of it is exact."""

    caught: Mapping[str, Fraction]
    """By the space where a beetle stands, its chance of being caught."""
    before_next_move: Mapping[str, Fraction] | None
    """In Intro, that chance up to its owner's next move, which is now for the seat to roll."""
    beetles_lost: Mapping[int, Fraction]
    """The chance of each number of beetles caught."""
    steps_lost: Mapping[int, Fraction]
    """The chance of each number of steps lost, counted by the shortest way from the start."""

    @property
    def mean_beetles(self) -> Fraction:
        return mean(self.beetles_lost)

    @property
    def mean_steps(self) -> Fraction:
        return mean(self.steps_lost)

    def __repr__(self) -> str:
        return (
            f"Exact odds, if no beetle moves\n  caught:       {self.caught}\n"
            f"  beetles lost: {self.beetles_lost}, mean {self.mean_beetles}\n"
            f"  steps lost:   {self.steps_lost}, mean {self.mean_steps}"
        )


def dice_totals(board: Board = OUR_BOARD) -> Mapping[int, Fraction]:
    """Give the chance of each total of the two dice of `board`, as Intro rolls them.

    >>> loop.dice_totals()[1]
    Fraction(1, 6)
    """
    rolls = dice.both_dice(read_board(board)).chance
    totals = _in_order((roll.total, chance) for roll, chance in rolls.items())
    return bars(totals, f"The total of the two dice (exact, for {whose(board, 'dice')})", "total")


def attack_within(rules: Rules, rolls: int, face_up: int = 0) -> Fraction:
    """Give the chance that the cockroach comes within so many `rolls` of the cockroach die.

    `rules` says how many tiles or chips there are, and `face_up` how many are turned already.

    >>> loop.attack_within(loop.Intro(), rolls=6)
    Fraction(11, 32)
    """
    face_up = read_face_up(read_rules(rules), face_up)
    return 1 - attack_counts(rules, _read_rolls(rolls), face_up).get(0, Fraction(0))


def attack_times(rules: Rules, rolls: int, face_up: int = 0) -> Mapping[int, Fraction]:
    """Give, for each roll from 1 to `rolls`, the chance that the cockroach next comes just then.

    `rules` says how many tiles or chips there are, and `face_up` how many are turned already.

    >>> loop.attack_times(loop.Intro(), rolls=3, face_up=3)[2]
    Fraction(1, 4)
    """
    others = read_rules(rules).tiles - read_face_up(rules, face_up) - 1
    symbol = dice.symbol_chance(rules.board)
    chances = {
        roll: _binomial(roll - 1, others, symbol) * symbol
        for roll in range(1, _read_rolls(rolls) + 1)
    }
    title = f"When the cockroach comes (exact, for {whose(rules.board, 'dice')})"
    return bars(chances, title, "roll")


def catch_odds(position: State, rolls: int | None = None, seat: int | None = None) -> CatchOdds:
    """Work out what the cockroach does to the beetles of `position`, if they stand still.

    Every visit within so many `rolls` of the cockroach die counts. Left out, it is the next
    visit. With `seat`, only that player's beetles are counted.

    >>> loop.catch_odds(loop.position(loop.Intro(), "P3 P4 loop"), seat=0).caught
    {'P3': 1/2, 'P4': 0, 'loop': 1}
    """
    state = read_state(position)
    track, players = state.rules.board.track, state.rules.players
    seats = range(players) if seat is None else [whole_number("seat", seat, 0, players - 1)]
    owners = {space: owner for owner in seats for space in state.beetles[owner]}
    sweeps = _sweeps(state, rolls if rolls is None else _read_rolls(rolls))
    losses = [(swept & owners.keys(), chance) for swept, chance in sweeps.items()]
    spaces = track.in_order(owners)
    before_next_move = None
    if isinstance(state.rules, Intro):
        waits = {owner: _until_next_move(state, owner) for owner in seats}
        before_next_move = Chances((at, _chance_of(at, waits[owners[at]])) for at in spaces)
    return CatchOdds(
        caught=Chances((space, _chance_of(space, sweeps)) for space in spaces),
        before_next_move=before_next_move,
        beetles_lost=_in_order((len(lost), chance) for lost, chance in losses),
        steps_lost=_in_order((sum(track.steps[at] for at in lost), p) for lost, p in losses),
    )


def danger(position: State, rolls: int = DANGER_ROLLS) -> Mapping[str, Fraction]:
    """Give each space's chance of being swept within so many `rolls`, starting from `position`.

    >>> loop.danger(loop.position(loop.Intro(), face_up=3), rolls=1)["P3"]
    Fraction(1, 4)
    """
    sweeps = _sweeps(read_state(position), _read_rolls(rolls))
    spaces = position.rules.board.track.spaces
    return Chances((space, _chance_of(space, sweeps)) for space in spaces)


def danger_levels(state: State, rolls: int = DANGER_ROLLS) -> tuple[list[Fraction], Fraction]:
    """The dangers that a yard has: those on its paths, lowest first, and that on the loop."""
    chances, track = danger(state, rolls), state.rules.board.track
    on_paths = {chances[space] for space in track.colour if space not in track.blue}
    return sorted(on_paths) or [Fraction(0)], chances[LOOP]


def attack_counts(rules: Rules, rolls: int, face_up: int) -> dict[int, Fraction]:
    """The chance of each number of visits by the cockroach."""
    symbol = dice.symbol_chance(rules.board)
    return _gathered(
        ((face_up + symbols) // rules.tiles, _binomial(rolls, symbols, symbol))
        for symbols in range(rolls + 1)
    )


def tiles_due(state: State) -> int:
    """The tiles that are up, with one for a symbol that is rolled but not yet turned."""
    return state.face_up + (1 if state.roll and state.roll.roach else 0)


def mean(chances: Mapping[int, Fraction]) -> Fraction:
    return sum((value * chance for value, chance in chances.items()), Fraction(0))


def _sweeps(state: State, rolls: int | None) -> dict[frozenset[str], Fraction]:
    """The chance of each set of spaces being swept by the cockroach's visits."""
    beetles = movement.occupied(state.beetles)
    track = state.rules.board.track
    sides = [(_swept(track, coin.colour), p) for coin, p in dice.COIN.chance.items()]
    visits = {1: Fraction(1)}
    if state.winners:
        visits = {0: Fraction(1)}
    elif rolls is not None:
        visits = attack_counts(state.rules, rolls, tiles_due(state))

    def after(swept: frozenset[str], side: frozenset[str]) -> frozenset[str]:
        # The fourth claim ends a Duel round, and with it the visits.
        over = isinstance(state.rules, Duel) and state.claimed + len(swept & beetles) >= TO_CLAIM
        return swept if over else swept | side

    so_far, outcomes = {frozenset[str](): Fraction(1)}, []
    for number in range(max(visits) + 1):
        outcomes += [(swept, p * visits.get(number, 0)) for swept, p in so_far.items()]
        so_far = _gathered(
            (after(swept, side), p * q) for swept, p in so_far.items() for side, q in sides
        )
    return _gathered(outcomes)


def _swept(track: Track, colour: str) -> frozenset[str]:
    return frozenset(space for space in track.spaces if movement.is_caught(track, space, colour))


def _until_next_move(state: State, seat: int) -> dict[frozenset[str], Fraction]:
    players = state.rules.players
    if seat == state.seat and not state.stopped:
        return {frozenset(): Fraction(1)}  # a player moves before their own tile is turned
    rolled = 1 if state.stopped or state.roll else 0
    return _sweeps(state, (seat - state.seat - rolled) % players)


def _chance_of(space: str, sweeps: Mapping[frozenset[str], Fraction]) -> Fraction:
    return sum((chance for swept, chance in sweeps.items() if space in swept), Fraction(0))


def _binomial(tries: int, hits: int, chance: Fraction) -> Fraction:
    if hits > tries:
        return Fraction(0)
    return comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits)


def _gathered(outcomes: Iterable[tuple[K, Fraction]]) -> dict[K, Fraction]:
    chances: dict[K, Fraction] = {}
    for outcome, chance in outcomes:
        if chance:
            chances[outcome] = chances.get(outcome, 0) + chance
    return chances


def _in_order(outcomes: Iterable[tuple[int, Fraction]]) -> Chances[int, Fraction]:
    return Chances(sorted(_gathered(outcomes).items()))


def _read_rolls(rolls: object) -> int:
    return whole_number("rolls", rolls, 0, MAX_ROLLS)
