"""The tour "Can you be read?": from a habit to an equilibrium. Only its end needs the solver."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm
from random import Random
from typing import TYPE_CHECKING

from kakerlaviz._core.formatting import percent, signed
from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import Experiment, Lesson, Notes, Showing, Slider, Step
from kakerlaviz._core.work import Work
from kakerlaviz._draw.crossing_lines import crossing_lines, safest, worst
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Scene
from kakerlaviz.duell import bots
from kakerlaviz.duell._bots.opponent_model import Context, Learner, beyond_luck
from kakerlaviz.duell._odds import best_orders, play_turn, turn_odds
from kakerlaviz.duell._rules.model import Basic, DuellRules, Hide, Queen, State
from kakerlaviz.duell._tours import TITLES, pictures
from kakerlaviz.duell._tours.flipping import (
    PLACES,
    ROWS,
    RULES,
    Flipping,
    bet,
    counted,
    on_average,
    order_with,
    row_buttons,
    times_in,
)
from kakerlaviz.duell._view.picture import draw

if TYPE_CHECKING:
    from kakerlaviz.duell._solver.solved_position import Position

_PLAIN, _CROWNED = Basic(rows=2), Queen(rows=2)
_WATCHED, _HIDES, _NOTCHES = 20, 20, 20
_OUTCOMES, _HALF = ("AA", "AB", "BA", "BB"), Fraction(1, 2)
_DANGER = (0, 0, 0, RULES.reach - 1)


def tour() -> Lesson:
    steps = (
        _Spotting().step(),
        _MindReader().step(),
        *_two_tiles(),
        _RealBoard().step(),
        _BeatPerfect().step(),
        _SafeOrGreedy().step(),
    )
    onward = {
        "play": _("Play a whole game"),
        "table": _("Explore payoff tables"),
        "odds": _(TITLES["odds"]),
    }
    return Lesson((), steps, title=_(TITLES["bluffing"]), onward=onward)


class _Spotting(Flipping):
    def __init__(self) -> None:
        chances = bots.Stubborn().chances(State(RULES))
        self._chances = {row: Fraction(chances[Hide(row)]).limit_denominator() for row in ROWS}
        super().__init__(self._chances)

    def step(self) -> Step:
        text = _(
            "This bot has hidden one red tile among three greens. Each green pulls a cockroach "
            "toward you, and the red ends your turn. Pick a tile, and watch for a habit!"
        )
        return Step(_("Spot the habit"), text, experiment=self)

    def act(self, notes: Notes, pick: str, luck: Random) -> float:
        if pick == "watch":
            seen = notes.setdefault("seen", "".join(red for _flips, red in notes["turns"]))
            more = luck.choices(ROWS, [*map(float, self._chances.values())], k=_WATCHED)
            notes.update(seen=seen + "".join(more), named="")
            return 0.8
        if pick.startswith("name"):
            notes["named"] = pick[-1]
            return 0
        return super().act(notes, pick, luck)

    def show(self, notes: Notes) -> Showing:
        watch = {"watch": _("Watch {count} more turns").format(count=_WATCHED)}
        if "seen" not in notes:
            showing = super().show(notes)
            if not showing.done:
                return showing
            text = _("Its reds were in {rows}. Is that a habit, or just luck? Watch some more.")
            text = text.format(rows=", ".join(red for _flips, red in notes["turns"]))
            return showing._replace(text=text, buttons=watch, done=False)
        counts, named = {row: notes["seen"].count(row) for row in ROWS}, notes["named"]
        done = self._chances.get(named) == max(self._chances.values())
        text = _("Each token is one of the bot's reds.")
        if done:
            odds = turn_odds(RULES, self.habit, best_orders(RULES, self.habit)[0])
            text = _(
                "Yes! Its chance of choosing {row} is {chance}. So flip {row} last. {gain} The "
                "plan that earns most against a habit is called the best reply."
            ).format(
                row=named, chance=times_in(self._chances[named]), gain=on_average(odds.net_steps)
            )
        elif named:
            text = _("No, {row} is not its favourite. Try another, or watch more turns.")
            text = text.format(row=named)
        title = _("Where the red was, in {count} simulated turns").format(count=len(notes["seen"]))

        def picture(progress: float) -> Scene:
            scene = pictures.hiding_places(counts, title, "", progress)
            return pictures.offering(scene, "name", "" if done else ROWS)

        prompt = "" if done else _("Which tile is its favourite hiding place?")
        buttons = {} if done else row_buttons("name", "{row}") | watch
        return Showing(picture, f"{title}. {counted(counts)}", text, prompt, buttons, done=done)


@lru_cache(maxsize=4)
def _guesses(hides: str) -> str:
    """Give the mind reader's guess before each hide, and then its next. It sees only the past."""
    learner, guesses, context = Learner(), "", Context(RULES.middle, None, None)
    for row in (*hides, None):
        chances = learner.expect(context)[0]
        guesses += ROWS[chances.index(max(chances))]
        learner.learn(context, row)
    return guesses


class _MindReader(Experiment):
    def step(self) -> Step:
        text = _(
            "Now you hide the red, {count} times. The mind reader studies your habits. It seals "
            "each guess in an envelope before you choose. Be as hard to read as you can!"
        ).format(count=_HIDES)
        return Step(_("The mind reader"), text, experiment=self)

    def act(self, notes: Notes, pick: str, luck: Random) -> float:
        hides = notes.get("hides", "")
        if pick == "again":
            notes.clear()
        elif pick == "peek":
            notes["peeked"] = len(hides)
        else:
            notes["hides"] = hides + pick[-1]
            return 0.4
        return 0

    def show(self, notes: Notes) -> Showing:
        hides, peeked = notes.get("hides", ""), notes.get("peeked")
        guesses = _guesses(hides)
        hits = [row == guesses[turn] for turn, row in enumerate(hides) if turn != peeked]
        rounds = [*hits, *[None] * (_HIDES - len(hits))]
        done, peek = len(hits) == _HIDES, guesses[-1] if peeked == len(hides) else ""
        score = _("Hits: {hits} of {rounds}. Luck would give about {luck}.")
        score = score.format(hits=sum(hits), rounds=len(hits), luck=int(len(hits) / 4 + 0.5))
        text, last, buttons = "", guesses[-2:-1], row_buttons("hide", _("In {row}"))
        if done:
            if beyond_luck(sum(hits), _HIDES):
                verdict = _("It seems to have read you: luck seldom does so well.")
            elif sum(hits) > _HIDES / len(ROWS):
                verdict = _("It did a little better, but that may be luck too.")
            else:
                verdict = _("Well done, it could not read you this time!")
            moral = _("Habits creep in unnoticed. To be sure of having none, let a die choose.")
            text, buttons = f"{score} {verdict} {moral}", {"again": _("Try again")}
        elif peek:
            text = _(
                "The envelope says {row}. Hide where you like, and see that it stays {row}. This "
                "one round will not count."
            ).format(row=peek)
        elif hides:
            text = _("You hid in {row}, and it had guessed {guess}. Its next guess is sealed.")
            text = text.format(row=hides[-1], guess=last)
        if peeked is None and not done:
            buttons["peek"] = _("Is it cheating? Peek!")
        return Showing(
            lambda at: pictures.mind_reader(rounds, score, last, hides[-1:], peek, at),
            score,
            text,
            "" if done else _("Where do you hide the red?"),
            buttons,
            done=done,
        )


def _payoff(rules: DuellRules, outcome: str, *, guessing: bool = False) -> Fraction:
    """Give the learner's net steps. An outcome is the red's row, and then the flipped row."""
    ending = play_turn(
        rules, rules.middle, outcome[0], rules.crowns[0], rules.full_order(outcome[1])
    )
    return Fraction(sum(ending.steps) if guessing else -sum(ending.steps))


def _table(played: Sequence[str], newest: str = "", *, guessing: bool = False) -> Showing:
    payoffs = {
        outcome: _payoff(_CROWNED, outcome, guessing=guessing) if outcome in played else None
        for outcome in _OUTCOMES
    }
    caption = _("Red in {red}, flip {flip}")
    captions = {red + flip: caption.format(red=red, flip=flip) for red, flip in map(list, payoffs)}
    return Showing(
        lambda at: pictures.payoff_table(_CROWNED, payoffs, newest, at, guessing=guessing),
        counted({captions[key]: "?" if n is None else signed(n) for key, n in payoffs.items()}),
        buttons={f"play {outcome}": caption for outcome, caption in captions.items()},
        done=None not in payoffs.values(),
        tried=[f"play {outcome}" for outcome in played],
    )


class _Table(Experiment):
    def step(self) -> Step:
        text = _(
            "Now cockroach A wears the crown. A queen can take two steps at once, so A matters "
            "more than B. A turn can go four ways. What is each worth to you?"
        )
        return Step(_("Enter the queen"), text, experiment=self)

    def act(self, notes: Notes, pick: str, luck: Random) -> float:
        notes.update(played=sorted({*notes.get("played", []), pick[-2:]}), newest=pick[-2:])
        return 1.0

    def show(self, notes: Notes) -> Showing:
        newest, text = notes.get("newest", ""), ""
        showing = _table(notes.get("played", []), newest)
        if newest:
            story = {
                "AA": _("They flip the red under the queen. She and B each take a step to you."),
                "AB": _("They flip B's green, and B takes a step away from you."),
                "BA": _("They flip the queen's green, and she runs two steps away from you."),
                "BB": _("They flip the red in B. The queen runs two steps to you."),
            }[newest]
            payoff = signed(_payoff(_CROWNED, newest))
            text = story + " " + _("Your payoff is {payoff}.").format(payoff=payoff)
        if showing.done:
            return showing._replace(
                text=text + " " + _("The full table is called a payoff matrix.")
            )
        return showing._replace(text=text, prompt=_("Pick each question mark, to play it out."))


class _Mixing(Experiment):
    """A slider for the chance of A, against an opponent who knows it and makes the best reply."""

    def __init__(self, rules: DuellRules, moral: str, *, guessing: bool = False) -> None:
        self._crowned, self._moral, self._guessing = rules == _CROWNED, moral, guessing
        name = _("Red in {row}") if guessing else _("They flip {row}")
        self._lines: dict[str, tuple[Fraction, Fraction]] = {}
        for reply in rules.letters:
            outcomes = (reply + own if guessing else own + reply for own in "BA")
            never, always = (_payoff(rules, outcome, guessing=guessing) for outcome in outcomes)
            self._lines[name.format(row=reply)] = never, always
        self._best = Fraction(safest(self._lines))
        self._start = _HALF if self._crowned else Fraction(9, 10)

    def step(self, title: str, text: str, ask: str = "") -> Step:
        answers = {1: _("More than half"), 0: _("Exactly half"), -1: _("Less than half")}
        why = _("The safest chance is {chance}.").format(chance=self._best)
        question = bet(ask, answers, (self._best > _HALF) - (self._best < _HALF), why)
        return Step(title, text, question=question if ask else None, experiment=self)

    def show(self, notes: Notes) -> Showing:
        if self._crowned and "bet" not in notes:  # the lines would give the bet away
            table = _table(_OUTCOMES, guessing=self._guessing)
            return Showing(table.draw, table.described)
        notches = lcm(self._best.denominator, self._start.denominator)
        notch = notes.get("chance", int(self._start * notches))
        chance = Fraction(notch, notches)
        done, payoff = chance == self._best, Fraction(worst(self._lines, chance))
        label, reply = (
            _("Your chance of hiding in A"),
            _("The guesser takes the lower line, and flips {row}."),
        )
        if self._guessing:
            label, reply = (
                _("Your chance of flipping A"),
                _("The deceiver takes the lower line, and hides in {row}."),
            )
        never, always = next(iter(self._lines.values()))
        row = "A" if never + (always - never) * chance == payoff else "B"
        found = f"{reply.format(row=row)} {on_average(payoff)}"
        if done:
            found = self._moral.format(chance=chance, payoff=on_average(payoff))
        up = _("Your steps a turn, on average")
        return Showing(
            lambda _at: crossing_lines(self._lines, chance, label, up, show_safest=done),
            _("Two lines cross, one for each reply.") + " " + found,
            found if notes else "",
            "" if done else _("Slide the cockroach up the gold hill."),
            sliders=(Slider("chance", label, 0, notches, notch, percent(chance, 0)),),
            done=done,
        )


def _two_tiles() -> Iterator[Step]:
    moral = _(
        "Half and half! Neither flip can punish you now, even though the guesser knows your "
        "plan. {payoff} Letting chance choose for you is called a mixed strategy."
    )
    text = _(
        "A house rule: just two tiles. You gain a step if the guesser flips your red, and lose one "
        "if not. A die hides it, with chances that you set. But the guesser knows those chances!"
    )
    yield _Mixing(_PLAIN, moral).step(_("Let a die choose"), text)
    yield _Table().step()
    moral = _(
        "The lines cross at {chance}. There the guesser is indifferent: both flips are equally "
        "good. {payoff} Making your worst case as good as it can be is called minimax."
    )
    yield _Mixing(_CROWNED, moral).step(
        _("Under the queen?"),
        _("Without a queen, half and half was safest. Does the crown on A change that?"),
        _("Your bet: how often should you hide the red under the queen?"),
    )
    moral = _(
        "Your best chance is {chance}. {payoff} The deceiver's best mix gains just that. With "
        "these two mixes, neither player can do better by changing alone. That is a Nash "
        "equilibrium."
    )
    yield _Mixing(_CROWNED, moral, guessing=True).step(
        _("The other side"),
        _("Swap seats. Now you flip, so plus and minus swap too. The deceiver knows your plan."),
        _("Your bet: how often should you flip the queen's tile?"),
    )


@cache
def _danger() -> Position:
    from kakerlaviz.duell._solver.solution import solve

    return solve(RULES).at(_DANGER)


@cache
def _against_random() -> tuple[float, float]:
    """Give Perfect's chance to beat Random, and the best reply's, with the seats drawn by lot."""
    from kakerlaviz.duell._analysis.best_reply import best_reply
    from kakerlaviz.duell._analysis.matchup import matchup

    perfect, random = bots.Perfect(), bots.Random()
    wins = matchup(RULES, perfect, random).wins[0], matchup(RULES, random, perfect).wins[1]
    return sum(wins) / 2, sum(best_reply(RULES, random).wins) / 2


def _solving(figures: Callable[[], object]) -> Work[object]:
    yield from bots.Perfect().prepare(RULES)
    return figures()


class _Solved(Experiment):
    def preparation(self) -> Work[object] | None:
        return None if _danger.cache_info().currsize else _solving(_danger)


def _board(names: tuple[str, str], in_d: float) -> Scene:
    """Draw the position with each row's chance of the red."""
    chances = {row: in_d if row == "D" else (1 - in_d) / 3 for row in ROWS}
    board = draw(State(RULES, _DANGER, laid=True), DisplayState(names))
    return pictures.with_red_chances(board, chances)


def _scores(title: str, chances: dict[str, float | None]) -> str:
    figures = {label: pictures.in_100(chance) for label, chance in chances.items()}
    return f"{title}. {counted(figures)}"


class _RealBoard(_Solved):
    def step(self) -> Step:
        text = _(
            "A real game, and you are in trouble. If the guesser finds a green in D, that "
            "cockroach reaches their star and you lose. Always hide the red there? They would know."
        )
        return Step(_("One step from defeat"), text, experiment=self)

    def show(self, notes: Notes) -> Showing:
        position, notch = _danger(), notes.get("chance", _NOTCHES // len(ROWS))
        in_d, done = Fraction(notch, _NOTCHES), "best" in notes
        punished = position.punish_hide(dict.fromkeys("ABC", (1 - in_d) / 3) | {"D": in_d})
        wins, most = 1 - punished.value, 1 - position.value
        text = _("They know your chances, and flip D {place}. You win {wins} games of 100.").format(
            place=_(PLACES[punished.reply.index("D")]), wins=pictures.in_100(wins)
        )
        if done:
            text += " " + _(
                "The best mix hides in D {chance} of the time. Yours costs you about {cost} games "
                "of 100."
            ).format(
                chance=percent(position.hide["D"], 0),
                cost=pictures.in_100(round(most, 3) - round(wins, 3)),
            )
        title = _("Your wins in 100 games, if both play perfectly after this")
        chances = {_("Your mix"): wins, _("The best mix"): most if done else None}
        board, label = (
            _board((_("You"), _("The best reply")), float(in_d)),
            _("Your chance of hiding in D"),
        )
        return Showing(
            lambda _at: pictures.bars(title, chances, board),
            _scores(title, chances),
            text if notes else "",
            "" if done else _("Slide to win as many games as you can."),
            {} if done else {"best": _("Show the best mix")},
            (Slider("chance", label, 0, _NOTCHES, notch, percent(in_d, 0)),),
            done,
        )


class _BeatPerfect(_Solved):
    def step(self) -> Step:
        text = _(
            "Swap seats again. The bot Perfect hides with the best mix, and even shows you its "
            "chances. Can you use that against it?"
        )
        return Step(_("Beat Perfect"), text, experiment=self)

    def show(self, notes: Notes) -> Showing:
        position, chances, buttons = _danger(), dict[str, float | None](), {}
        cells = dict(zip(RULES.orders, position.matrix.cells, strict=True))
        for place, word in enumerate(PLACES):
            order = order_with("D", place)
            buttons[order] = _("Flip D {place}").format(place=_(word))
            wins = sum(
                p * cell for p, cell in zip(position.hide.values(), cells[order], strict=True)
            )
            chances[buttons[order]] = wins if order in notes else None
        done, value = None not in chances.values(), pictures.in_100(position.value)
        goal = _("Try to win more than {wins} games of 100.").format(wins=value)
        text = _(
            "No order wins more than {wins} games of 100. That is all that your lead was worth "
            "anyway. Perfect can tell you its plan, because there is no habit in it to punish."
        ).format(wins=value)
        title = _("Your wins in 100 games, if both play perfectly after this")
        board = _board((_("Perfect"), _("You")), position.hide["D"])
        return Showing(
            lambda _at: pictures.bars(title, chances, board),
            _scores(title, chances),
            text if done else "",
            "" if done else goal,
            buttons,
            done=done,
            tried=notes,
        )


class _SafeOrGreedy(Experiment):
    def step(self) -> Step:
        text = _(
            "Nobody can outwit Perfect. But does it outwit anyone? Its next opponent makes every "
            "move at random, and never looks at the board."
        )
        return Step(_("Safe, or greedy?"), text, experiment=self)

    def preparation(self) -> Work[object] | None:
        return None if _against_random.cache_info().currsize else _solving(_against_random)

    def show(self, notes: Notes) -> Showing:
        (perfect, reply), done, text = _against_random(), "reply" in notes, ""
        buttons = {"perfect": _("Let Perfect play")}
        if notes:
            buttons = {} if done else {"reply": _("Let the best reply play")}
            text = _("Perfect wins only {wins} games of 100. It plays safe, and sets no traps.")
            text = text.format(wins=pictures.in_100(perfect))
        if done:
            text = _(
                "The best reply wins {wins} games of 100! But it has habits of its own, which "
                "could be read. So mix when your opponent may be reading you, and pounce when you "
                "can read them."
            ).format(wins=pictures.in_100(reply))
        title = _("Wins in 100 games against a random player")
        chances = {
            _("Perfect"): perfect if notes else None,
            _("The best reply"): reply if done else None,
        }
        board = draw(
            State(RULES), DisplayState((_("The best reply") if done else _("Perfect"), _("Random")))
        )
        return Showing(
            lambda _at: pictures.bars(title, chances, board),
            _scores(title, chances),
            text,
            buttons=buttons,
            done=done,
        )
