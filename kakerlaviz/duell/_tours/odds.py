"""The tour "Is it luck?": from three turns to Bayes' rule. It needs no NumPy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from operator import gt
from random import Random

from kakerlaviz._core.formatting import percent, signed, whole
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._core.lesson import Experiment, Lesson, Notes, Showing, Slider, Step
from kakerlaviz._draw import art
from kakerlaviz._draw.flip_tree import flip_tree
from kakerlaviz._draw.piles import HEIGHT, greens_in_words, piles
from kakerlaviz._draw.scene import Scene
from kakerlaviz.duell._odds import Ending, play_turn, turn_odds
from kakerlaviz.duell._rules.model import MAX_ROWS, MIN_ROWS, Basic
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

_FAIR = turn_odds(RULES)
_HABIT = {"A": 1, "B": 1, "C": 1, "D": 3}
_MANY, _WATCHED, _TOKENS = 1000, 300, 60  # turns
_STREAK, _LONG_RUN = 3, 50_000


def tour() -> Lesson:
    opening = _(
        "Your opponent, the deceiver, has shuffled three green tiles and one red. Each green pulls "
        "a cockroach toward you. The red ends your turn. Pick a tile!"
    )
    steps = (
        Step(_("Three greens and a red"), opening, experiment=Flipping()),
        _Piles().step(),
        _Places().step(),
        *(_Tree(greens).step() for greens in range(RULES.green_tiles)),
        _Streak().step(),
        _Habit().step(),
        _Clues().step(),
        _Sandbox().step(),
    )
    onward = {"bluffing": _(TITLES["bluffing"]), "explore": _("Explore the odds")}
    return Lesson((), steps, title=_(TITLES["odds"]), onward=onward)


def _ending(red: str, order: str = ROWS, rules: Basic = RULES) -> Ending:
    return play_turn(rules, rules.middle, red, None, order)


def _piled(hidden: Mapping[str, int], order: str = ROWS, rules: Basic = RULES) -> list[int]:
    """Count the turns by their greens, given how often the reds lay in each place."""
    counts = [0] * (rules.green_tiles + 1)
    for red, times in hidden.items():
        counts[_ending(red, order, rules).greens] += times
    return counts


def _hides(weights: Mapping[str, int], turns: int, luck: Random) -> Counter[str]:
    return Counter(luck.choices([*weights], [*weights.values()], k=turns))


def _piles_in_words(counts: Sequence[object]) -> str:
    return counted({greens_in_words(greens): count for greens, count in enumerate(counts)})


def _simulated(turns: int) -> str:
    label = ngettext("{count} simulated turn", "{count} simulated turns", turns)
    return label.format(count=whole(turns))


def _play(turns: int) -> str:
    return ngettext("Play {count} turn", "Play {count} turns", turns).format(count=whole(turns))


class _Piles(Experiment):
    def step(self) -> Step:
        none, *_some, three = _FAIR.greens
        answers = {
            1: _("No greens"),
            -1: _("Three greens"),
            0: _("Both the same"),
        }
        question = bet(
            _("Your bet: which happens more often?"),
            answers,
            (none > three) - (none < three),
            _("Each pile has the same chance, {chance}.").format(chance=none),
        )
        text = _("A turn can end in four ways. We drop one token for each turn, on its own pile.")
        return Step(_("None, or all three?"), text, question=question, experiment=self)

    def setting(self, notes: Notes) -> tuple[Basic, dict[str, int]]:
        return RULES, dict.fromkeys(ROWS, 1)

    def act(self, notes: Notes, pick: str, luck: Random) -> float:
        (rules, weights), turns = self.setting(notes), int(pick)
        new = _piled(_hides(weights, turns, luck), rules.orders[0], rules)
        notes["before"] = notes.get("counts", [0] * len(new))
        notes["counts"] = [old + more for old, more in zip(notes["before"], new, strict=True)]
        return 0.5 if turns == 1 else 1.3

    def show(self, notes: Notes) -> Showing:
        counts, before = notes.get("counts", [0] * len(_FAIR.greens)), notes.get("before")
        total, text = sum(counts), ""
        if total >= _MANY:
            text = _(
                "Every pile has the same exact chance, {chance}! Your turns gave {none} for no "
                "greens and {three} for three. With more turns, the shares tend to close in on the "
                "exact chance. That is the law of large numbers."
            ).format(
                none=percent(counts[0] / total, 0),
                three=percent(counts[-1] / total, 0),
                chance=_FAIR.greens[0],
            )
        elif total > 1:
            text = _(
                "So far it is {none} for no greens and {three} for three greens. But a handful of "
                "turns can fall any way. We need more!"
            ).format(none=counts[0], three=counts[-1])
        elif total:
            text = _("That turn found {greens}. One turn proves nothing, so play on.")
            text = text.format(greens=greens_in_words(counts.index(1)))
        exact = _FAIR.greens if total >= _MANY else ()
        title = _simulated(total) if total else ""
        sizes = [size for size, after in ((1, 0), (10, 1), (_MANY, 10)) if total >= after]
        return Showing(
            lambda progress: piles(counts, exact, before=before, progress=progress, title=title),
            _piles_in_words(counts),
            text,
            "" if exact else _("Play some turns to settle your bet."),
            {str(size): _play(size) for size in sizes},
            done=bool(exact),
        )


class _Places(Experiment):
    def step(self) -> Step:
        text = _(
            "Three greens feels harder than none. So why are the piles alike? Here you can see "
            "through the tiles. The red is first, so you find no greens."
        )
        return Step(_("Follow the red"), text, experiment=self)

    def act(self, notes: Notes, pick: str, luck: Random) -> float:
        self.slide(notes, "place", int(pick[-1]))
        return 0

    def slide(self, notes: Notes, name: str, value: int) -> None:
        notes.update(place=value, tried=sorted({value, *notes.get("tried", [0])}))

    def show(self, notes: Notes) -> Showing:
        place = notes.get("place", 0)
        greens = {at: _ending(ROWS[at]).greens for at in notes.get("tried", [0])}
        done, chance = len(greens) == len(ROWS), str(_FAIR.greens[0])
        found = _("When the red is {place}, you find {greens}.")
        found = found.format(place=_(PLACES[place]), greens=greens_in_words(greens[place]))
        why = _(
            "The red has four places, and each place makes one pile. Shuffling makes the places "
            "equally likely. So each pile has the chance {chance}, or one in four."
        ).format(chance=chance)
        return Showing(
            lambda _progress: pictures.places(place, greens, chance),
            found,
            why if done else found if notes else "",
            "" if done else _("Move the red to each of its four places."),
            sliders=(Slider("place", _("The red's place"), 0, 3, place, _(PLACES[place])),),
            done=done,
        )


class _Tree(Experiment):
    """The flip that follows so many `greens`."""

    def __init__(self, greens: int) -> None:
        self._greens, self._chance = greens, _FAIR.next_green[greens]
        self._why = _("{green} of the {left} face-down tiles are green, so the chance is {chance}.")
        if greens + 1 == RULES.green_tiles:
            self._why = _("One of the two face-down tiles is green, so the chance is {chance}.")
        left = RULES.rows - greens
        self._why = self._why.format(green=left - RULES.reds, left=left, chance=self._chance)

    def step(self) -> Step:
        title, text = (
            (_("One flip at a time"), _("Let us slow a turn down. All four tiles are face down.")),
            (_("One green is up"), _("Tile A was green. Now you reach for tile B.")),
            (_("Two greens are up"), _("Tile B was green too. You are on a roll! Next is tile C.")),
        )[self._greens]
        chances = sorted({*_FAIR.next_green, _FAIR.greens[-1]})
        question = bet(
            _("Your bet: what is the chance that {row} is green?").format(row=ROWS[self._greens]),
            {chance: times_in(chance) for chance in chances},
            self._chance,
            self._why,
        )
        return Step(title, text, question=question, experiment=self)

    def show(self, notes: Notes) -> Showing:
        flips, answered = [(flip.row, flip.green) for flip in _FAIR.branches], "bet" in notes
        moral = (
            _("The tree splits: green leads on, and red ends the turn."),
            _(
                "That is less than before, because one green is used up. A chance that depends on "
                "what has already happened is a conditional probability."
            ),
            _(
                "Three greens need all three flips to go well: {path} = {chance}. Every other path "
                "gives {chance} too. Those are your four piles!"
            ).format(path=" × ".join(map(str, _FAIR.next_green)), chance=prod(_FAIR.next_green)),
        )[self._greens]
        known = dict(flips[: self._greens + 1 if answered else self._greens])

        def draw(progress: float) -> Scene:
            if not answered:
                mark = art.tag("?", pictures.column(self._greens) + 34, 256, art.GOLD, art.INK, 28)
                tiles = pictures.turn(RULES, ROWS[: self._greens], "", 1, offer=False)
                return pictures.with_parts(tiles, [mark])
            return flip_tree(flips, {}, self._greens + progress, HEIGHT)

        return Showing(
            draw,
            _("A tree of the flips, with the chance of green.") + " " + counted(known)
            if answered
            else _("Four tiles lie in a row, each behind a cockroach."),
            f"{self._why} {moral}",
            done=answered,
        )


class _Streak(Experiment):
    def step(self) -> Step:
        first = _FAIR.next_green[0]
        why = _("The tiles are shuffled anew, so the chance is {chance} every time.")
        question = bet(
            _("Your bet: how likely is a green first flip now?"),
            {1: _("More than usual"), 0: _("The same as ever"), -1: _("Less than usual")},
            0,
            why.format(chance=first),
        )
        text = _(
            "Ouch. Three turns in a row, your very first flip was the red. The tiles are shuffled "
            "again. Surely a green is due?"
        )
        return Step(_("A run of bad luck"), text, question=question, experiment=self)

    def act(self, notes: Notes, pick: str, luck: Random) -> float:
        starts_green = [_ending(red).greens > 0 for red in ROWS]
        turns, after, reds = luck.choices(starts_green, k=_LONG_RUN), [], 0
        for green in turns:
            if reds >= _STREAK:
                after.append(green)
            reds = 0 if green else reds + 1
        notes.update(greens=sum(turns), streaks=len(after), greens_after=sum(after))
        return 1.2

    def show(self, notes: Notes) -> Showing:
        shares, text = {}, ""
        if notes.get("streaks"):
            after = notes["greens_after"] / notes["streaks"]
            shares = {_("All turns"): notes["greens"] / _LONG_RUN, _("After three reds"): after}
            text = _(
                "Of the simulated turns, {count} came after such a run, and {share} of those began "
                "with a green. The exact chance is {chance}, as always. Shuffled tiles have no "
                "memory: the turns are independent."
            ).format(
                count=whole(notes["streaks"]), share=percent(after, 0), chance=_FAIR.next_green[0]
            )
        return Showing(
            lambda progress: pictures.streak(_STREAK, shares, progress),
            counted({label: percent(share, 0) for label, share in shares.items()})
            or _("Three red tiles, and one that is face down."),
            text,
            "" if shares else _("Let us hunt for such runs, and see what came next."),
            {"play": _play(_LONG_RUN)},
            done=bool(shares),
        )


class _Habit(Experiment):
    def step(self) -> Step:
        text = _(
            "So far it was all luck. But a real deceiver does not shuffle. They choose where the "
            "red goes, and people have habits."
        )
        return Step(_("A deceiver with a habit"), text, experiment=self)

    def act(self, notes: Notes, pick: str, luck: Random) -> float:
        if pick == "watch":
            hidden = _hides(_HABIT, _WATCHED, luck)
            notes["hidden"] = {row: hidden[row] for row in ROWS}
        else:
            notes["place"] = 0
        return 1.3

    def show(self, notes: Notes) -> Showing:
        hidden = notes.get("hidden", dict.fromkeys(ROWS, 0))
        if "place" in notes:
            return self._ordering(hidden, notes["place"])
        title = _("Where the red was, in {count} simulated turns").format(count=_WATCHED)
        seen = _(
            "It hid the red in D {count} times. Its habit is to choose D half of the time. You may "
            "flip in any order. Can you use that?"
        ).format(count=hidden["D"])
        watch = _("Watch {count} turns").format(count=_WATCHED)
        return Showing(
            lambda progress: pictures.hiding_places(hidden, title if notes else "", "", progress),
            counted(hidden),
            seen if notes else "",
            buttons={"order": _("Choose my flip order")} if notes else {"watch": watch},
        )

    def _ordering(self, hidden: Mapping[str, int], place: int) -> Showing:
        by_place = [turn_odds(RULES, _HABIT, order_with("D", at)) for at in range(len(ROWS))]
        odds, order = by_place[place], order_with("D", place)
        counts, best = _piled(hidden, order), odds.net_steps == max(o.net_steps for o in by_place)
        text = _(
            "These are the same simulated turns. Each pile wins or loses you the steps above it."
        )
        steps = [sum(_ending(red).steps) for red in ROWS]  # by pile
        if best:
            terms = (f"{signed(n)}×{chance}" for n, chance in zip(steps, odds.greens, strict=True))
            text = _(
                "Multiply each pile's steps by its chance, and add up: {sum}. That average is "
                "called the expected value."
            ).format(sum=f"{' '.join(terms)} = {signed(odds.net_steps)}")

        def draw(_progress: float) -> Scene:
            tags = []
            for pile, net in enumerate(steps):
                label = ngettext("{steps} step", "{steps} steps", abs(net))
                x, colour = pictures.column(pile), art.GREEN if net > 0 else art.RED
                tags.append(art.tag(label.format(steps=signed(net)), x, 22, colour, size=17))
            return pictures.with_parts(piles(counts, odds.greens, title=" "), tags)

        return Showing(
            draw,
            _piles_in_words(counts),
            f"{on_average(odds.net_steps)} {text}",
            "" if best else _("Find the best time to flip D."),
            sliders=(Slider("place", _("When you flip D"), 0, 3, place, _(PLACES[place])),),
            done=best,
        )


class _Clues(Experiment):
    def __init__(self) -> None:
        self._odds = turn_odds(RULES, _HABIT)
        self._tokens = {row: int(_TOKENS * chance) for row, chance in self._odds.belief().items()}

    def _count(self, greens: str) -> str:
        left = sum(count for row, count in self._tokens.items() if row not in greens)
        return _("{left} turns still fit, and {count} of them have the red in D: {chance}.").format(
            left=left, count=self._tokens["D"], chance=times_in(self._odds.belief(greens)["D"])
        )

    def step(self) -> Step:
        chances = [self._odds.belief(greens)["D"] for greens in ("", "A", "AB")]
        question = bet(
            _("Your bet: what is the chance then that the red is in D?"),
            {chance: times_in(chance) for chance in chances},
            chances[-1],
            self._count("AB"),
        )
        text = _(
            "The same deceiver hides the red in D half of the time. Suppose that you flip A and B, "
            "and both are green."
        )
        return Step(_("Every green is a clue"), text, question=question, experiment=self)

    def act(self, notes: Notes, pick: str, luck: Random) -> float:
        notes["greens"] = notes.get("greens", "") + pick[-1]
        return 0.8

    def show(self, notes: Notes) -> Showing:
        greens, text = notes.get("greens", ""), ""
        left = [row for row in "AB" if row not in greens]
        if greens:
            text = _("{row} is green, so the turns with the red in {row} fade away.")
            text = f"{text.format(row=greens[-1])} {self._count(greens)}"
        if not left:
            moral = _("Drop what no longer fits, and count what is left. That is Bayes' rule.")
            text = f"{self._count(greens)} {moral}"
        title = _("Where its red is, in {count} typical turns").format(count=_TOKENS)

        def draw(progress: float) -> Scene:
            scene = pictures.hiding_places(self._tokens, title, greens, progress)
            return pictures.offering(scene, "flip", left if "bet" in notes else ())

        return Showing(
            draw,
            f"{title}. {counted({row: n for row, n in self._tokens.items() if row not in greens})}",
            text,
            _("Flip A and B, and watch the tokens.") if left else "",
            row_buttons("flip", _("Flip {row}"), greens + "CD"),
            done=not left,
        )


class _Sandbox(_Piles):
    def step(self) -> Step:
        text = _(
            "So is it luck? Each flip is. But against a habit, your choices count. Now change the "
            "game: can you make the piles go down like stairs?"
        )
        return Step(_("Your own game"), text, experiment=self)

    def setting(self, notes: Notes) -> tuple[Basic, dict[str, int]]:
        rows = notes.get("rows", RULES.rows)
        rules = Basic(rows=rows, reds=min(notes.get("reds", RULES.reds), rows - 1))
        liking, last = notes.get("liking", 1), rules.letters[-1]
        return rules, {red: liking if last in red else 1 for red in rules.hides}

    def slide(self, notes: Notes, name: str, value: int) -> None:
        notes[name] = value
        notes.pop("counts", None)
        notes.pop("before", None)

    def show(self, notes: Notes) -> Showing:
        rules, weights = self.setting(notes)
        odds, last = turn_odds(rules, weights), rules.letters[-1]
        counts, before = notes.get("counts", [0] * len(odds.greens)), notes.get("before")
        title = _simulated(sum(counts)) if any(counts) else _("The exact chances")
        if rules.house_rules:
            title += " · " + _("House rules")
        stairs = _(
            "Stairs! In this game, each extra green is rarer than the one before. Now can you make "
            "one pile tower over the rest?"
        )
        liking, habit = notes.get("liking", 1), Fraction(odds.belief()[last])
        return Showing(
            lambda at: piles(counts, odds.greens, before=before, progress=at, title=title),
            f"{title}. {_piles_in_words(counts if any(counts) else odds.greens)}",
            stairs if all(map(gt, odds.greens, odds.greens[1:])) else "",
            buttons={str(size): _play(size) for size in (10, _MANY)},
            sliders=(
                Slider("rows", _("Tiles"), MIN_ROWS, MAX_ROWS, rules.rows, str(rules.rows)),
                Slider("reds", _("Red tiles"), 1, rules.rows - 1, rules.reds, str(rules.reds)),
                Slider("liking", _("The last tile is red"), 0, 9, liking, times_in(habit)),
            ),
            done=True,
        )
