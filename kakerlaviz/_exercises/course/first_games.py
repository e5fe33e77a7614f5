"""The questions of the welcome notebook and of those that teach the rules."""

from __future__ import annotations

from kakerlaviz import duell, loop
from kakerlaviz._exercises.question import Question, bet
from kakerlaviz.duell._bots.base import DuellBot
from kakerlaviz.duell._rules import engine
from kakerlaviz.duell._rules.model import Hide, State

_GREEDY = {
    "A": "Under my leader",
    "B": "Under one in the middle",
    "D": "Under its leader",
}
_QUEEN = {"ABCD": "First", "BACD": "Second", "BCAD": "Third", "BCDA": "Last"}
_MOVES = {
    ("start", "start"): "A new one, both times",
    ("start", "P2"): "A new one, then P2",
    ("P2", "start"): "P2, then a new one",
    ("P2", "P2"): "P2, both times",
}


def _none_or_three() -> float:
    greens = duell.turn_odds(duell.Basic()).greens
    return float(greens[3] - greens[0])


def _first_flip(bot: DuellBot, roaches: tuple[int, ...]) -> str:
    """The bot guesses from the right-hand seat."""
    laid, _ = engine.apply(State(duell.Basic(), roaches), Hide("A"))
    (flip,) = bot.chances(engine.view(laid, laid.guesser))
    return str(flip)[-1]


def _when_to_flip_the_queen() -> str:
    steps = {order: duell.turn_odds(duell.Queen(), None, order, queen="A") for order in _QUEEN}
    return _QUEEN[max(steps, key=lambda order: steps[order].net_steps)]


def _run_or_hide() -> str:
    calm, tense = (loop.solo().best_move("P2 P6", "2 roach", face_up).start for face_up in (0, 3))
    return _MOVES[calm, tense]


def _careful_beetles_lose() -> float:
    return loop.cockroach_wins(loop.Duel(), loop.bots.Planner(), 1, rounds=400, seed=1).share


def _fewest_turns() -> float:
    rules = duell.Basic()
    return float(rules.reach / max(duell.turn_odds(rules, {"D": 1}).steps.values()))


def _caught_on_pink() -> int:
    position = loop.position(loop.Action(), "P2 P4 P6", "Y3 loop")
    caught = loop.catch_odds(position).caught
    return sum(chance > 0 for space, chance in caught.items() if not space.startswith("Y"))


EXERCISES = {
    "bet-shortest-game": bet(
        "In Duell each star is four steps from the middle, and the players take turns to guess. "
        "How short can a game be, counting the turns of both?",
        _fewest_turns,
        options={"2 turns": 2, "4 turns": 4, "7 turns": 7},
        solution="The shortest game has {answer} turns.",
    ),
    "queen-second": Question(
        "A is the queen. You flip B, which is green, and then A, which is red. "
        "What are your net steps?",
        lambda: duell.turn_odds(duell.Queen(), {"A": 1}, "BACD", queen="A").net_steps,
        ["Unlike the others, a queen moves on her own red.", "C and D are still face down."],
        "B takes a step toward you. The queen, C and D each take one away. That makes {answer}.",
        kind="guesser's steps",
    ),
    "action-catch": Question(
        "At “Stop!”, beetles stand on P2, on the blue P4, on P6, on Y3 and on the loop. "
        "The coin shows pink. How many points does the cockroach score?",
        _caught_on_pink,
        [
            "It scores a point for each beetle sent back.",
            "Blue is always safe, and the loop never.",
        ],
        "It catches the beetles on P2, on P6 and on the loop, and so scores {answer}.",
        kind="points",
    ),
    "bet-none-or-three": bet(
        "One of Duell's four tiles is red, and it is hidden at random. "
        "Is a turn more likely to bring no greens, or three?",
        _none_or_three,
        options={"No greens": -0.1, "Three greens": 0.1, "They are equally likely": 0},
        solution=lambda: "Their chances are exactly {0} and {3}.".format(
            *duell.turn_odds(duell.Basic()).greens
        ),
    ),
    "bet-stubborn": bet(
        "You have watched the bot Stubborn for a few turns. In which row do you hide the red?",
        lambda: _first_flip(duell.bots.Stubborn(), (0, 0, 0, 0)),
        options=[*"ABCD"],
        solution="Stubborn always flips {answer} first.",
    ),
    "bet-greedy": bet(
        "You have watched the bot Greedy for a few turns. A player's leader is the cockroach "
        "nearest their star. Where do you hide the red?",
        lambda: _GREEDY[_first_flip(duell.bots.Greedy(), (-2, 0, 0, 2))],
        options=[*_GREEDY.values()],
        solution="“{answer}” is where Greedy flips first.",
    ),
    "bet-queen-first": bet(
        "You guess against a queen, and the red is hidden at random. To gain the most steps on "
        "average, when do you turn her tile?",
        _when_to_flip_the_queen,
        options=[*_QUEEN.values(), "It does not matter"],
        solution="“{answer}” gains the most.",
    ),
    "bet-run-or-hide": bet(
        "You race alone on our assumed board, with beetles on P2, on P6 and at the start. You roll "
        "a 2 and a cockroach, and P4 is blue. Which beetle is best to move if no tile is up yet, "
        "and which if three are?",
        _run_or_hide,
        options=[*_MOVES.values()],
        solution="“{answer}” brings all three home in the fewest turns, on average.",
    ),
    "bet-careful-beetles": bet(
        "In Kakerlaloop Duel on our assumed board, the cockroach rolls once for each beetle turn. "
        "It wins most rounds against beetles that move at random. How many does it win against "
        "careful ones?",
        _careful_beetles_lose,
        options={"About 1 in 6": 1 / 6, "About half": 1 / 2, "Still about 5 in 6": 5 / 6},
        solution="It won {percent} of 400 simulated rounds against the bot Planner.",
    ),
}
