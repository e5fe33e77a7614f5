"""The explorer's pages about Kakerlaloop's odds, best moves and fair pace."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from random import randrange
from typing import NamedTuple

import ipywidgets as w

from kakerlaviz import loop
from kakerlaviz._core.formatting import exactly, listing, local
from kakerlaviz._core.language import _, ngettext
from kakerlaviz._core.review import rounded
from kakerlaviz._core.work import Work
from kakerlaviz._play import catalog
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.controls import Html, bars, note, table, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.loop.winning_bar import CacheNote
from kakerlaviz._widgets.screens.rule_card import folded
from kakerlaviz.loop._analysis.pace import FairPace, RoundsWon, Trial, model
from kakerlaviz.loop._odds import mean
from kakerlaviz.loop._rules import dice
from kakerlaviz.loop._rules.model import Duel, Intro, State
from kakerlaviz.loop._rules.track import GOAL, PINK, START, YELLOW
from kakerlaviz.loop._solver.solution import covering
from kakerlaviz.loop._view.text import space_name, steps

_ROUNDS = 4000
_PACES = [hundredths / 100 for hundredths in (*range(10, 200), *range(200, 1001, 10))]


class OddsQuery(NamedTuple):
    state: State
    rolls: int
    seat: int
    """The owner of the beetle that is picked up."""
    names: Sequence[str]


def _beetles(number: int) -> str:
    return ngettext("{n} beetle", "{n} beetles", number).format(n=number)


def within_rolls(rolls: int) -> str:
    return ngettext("within {n} roll", "within {n} rolls", rolls).format(n=rolls)


def _spread(
    heading: str, chances: Mapping[int, Fraction], label: Callable[[int], str], **words: str
) -> str:
    """Bars under a `heading`, which may give their {mean}."""
    value = mean(chances)
    words["mean"] = str(value) if value.denominator == 1 else local(f"{value} ≈ {float(value):.2f}")
    rows = [(label(number), chance, exactly(chance)) for number, chance in chances.items()]
    return text(heading.format_map(words), "heading") + bars(rows)


class CaughtPage(Html):
    def update(self, question: OddsQuery) -> None:
        state, rolls, seat, names = question
        everyone, own = loop.catch_odds(state, rolls), loop.catch_odds(state, rolls, seat)
        sooner = everyone.before_next_move
        rows = [
            [f"{space_name(space)} ({names[owner]})", exactly(everyone.caught[space])]
            + ([exactly(sooner[space])] if sooner else [])
            for owner, spaces in enumerate(state.beetles)
            for space in spaces
            if space not in (START, GOAL)
        ]
        head = [_("Caught"), within_rolls(rolls)] + ([_("before it moves")] if sooner else [])
        still = _(
            "These chances hold if every beetle stands still. The start and the goal are safe."
        )
        loses = _("Beetles that {name} loses: mean {mean}")
        self.value = (
            text(still, "faint")
            + table(head, *rows)
            + _spread(loses, own.beetles_lost, _beetles, name=names[seat])
            + _spread(_("Steps lost: mean {mean}"), own.steps_lost, steps)
        )


class WhenPage(Html):
    def update(self, question: OddsQuery) -> None:
        state, rolls = question.state, question.rolls
        within = loop.attack_within(state.rules, rolls, state.face_up)
        times = loop.attack_times(state.rules, rolls, state.face_up)
        lead = _("The cockroach comes {within} with chance {chance}.").format(
            within=within_rolls(rolls), chance=exactly(within)
        )
        heading = _("On just that roll")
        by_roll = _spread(heading, times, lambda roll: _("roll {number}").format(number=roll))
        self.value = text(lead) + by_roll


class DicePage(Html):
    def update(self, question: OddsQuery) -> None:
        rules = question.state.rules
        if isinstance(rules, Intro):
            title, totals = _("The total of both dice"), loop.dice_totals(rules.board)
        else:
            rolls = dice.points_die(rules.board).chance
            title, totals = _("The points die"), {roll.total: p for roll, p in rolls.items()}
        spread = _spread(_("{title}: mean {mean}"), totals, steps, title=title)
        symbol = _("The cockroach die shows its symbol with chance {chance}.")
        self.value = spread + text(symbol.format(chance=exactly(dice.symbol_chance(rules.board))))


class BestMovePage(w.VBox):
    def __init__(self, screen: Screen, refresh: Callable[[], object]) -> None:
        self._moves, self._kept = Html(), CacheNote(screen, refresh)
        super().__init__([self._moves, self._kept], _dom_classes=["kv-stack"])

    def update(self, question: OddsQuery) -> None:
        state = question.state
        assert isinstance(state.rules, Intro)
        self._kept.update(state.rules)
        if not (solution := covering(state)):
            self._moves.value = text(
                _("The best moves appear here once the bar shows the winning chances.")
            )
            return
        rows = []
        rolls = {
            (roll.roach, roll.total): roll for roll in dice.both_dice(state.rules.board).chance
        }
        for (roach, total), roll in sorted(rolls.items()):
            move, chance = next(iter(solution.options(state.changed(roll=roll)).items()))
            rolled = _("{total} and a tile").format(total=total) if roach else total
            rows.append(
                [rolled, f"{space_name(move.start)} → {space_name(move.end)}", rounded(chance)]
            )
        heading = _("A best move for each roll of {name}")
        best = table([_("Steps rolled"), _("Best move"), _("Chance to win")], *rows)
        self._moves.value = text(heading.format(name=question.names[state.seat]), "heading") + best


class OneCoinPage(Html):
    def update(self, question: OddsQuery) -> None:
        board = question.state.rules.board
        if len(_exposed(board, PINK)) < 2 or not _exposed(board, YELLOW):
            board = loop.Board()
        (one, two), other = _exposed(board, PINK)[:2], _exposed(board, YELLOW)[0]
        parts = [text(_("When the cockroach comes, one coin decides for every beetle at once."))]
        for title, spaces in ((_("Together"), (one, two)), (_("Split"), (one, other))):
            odds = loop.catch_odds(loop.position(Intro(board=board), spaces))
            heading = _("{title}, on {spaces}: mean loss {mean}")
            lost = {number: odds.beetles_lost.get(number, Fraction(0)) for number in range(3)}
            parts.append(_spread(heading, lost, _beetles, title=title, spaces=listing(spaces)))
        moral = _(
            "Splitting leaves each beetle's own chance, and the mean loss, just as they "
            "were. It changes the spread: you can no longer lose both, nor keep both."
        )
        borrowed = _("Your board has too few open spaces for this, so it is shown on ours.")
        self.value = "".join(parts) + text(moral)
        if board != question.state.rules.board:
            self.value += text(borrowed, "faint")


def _exposed(board: loop.Board, colour: str) -> list[str]:
    start = loop.position(Intro(board=board))
    risk, track = loop.danger(start), board.track
    return [at for at in track.paths[colour] if track.colour.get(at) == colour and risk[at]]


class PacePage(w.VBox):
    """It simulates in batches, so that the page stays alive."""

    def __init__(self, screen: Screen, rules: Duel, seed: int | None) -> None:
        self._screen = screen
        self._rules, self._seed = rules, randrange(2**32) if seed is None else seed
        bots = [(_(bot.name), bot) for bot in catalog.game_of(rules).bots_for(rules)]
        self._bot = w.Dropdown(options=bots, description=_("The beetles' bot"))
        paces = [(local(f"{pace:.2f}"), pace) for pace in _PACES]
        self._pace = w.SelectionSlider(
            options=paces, value=1, description=_("Pace"), continuous_update=False
        )
        self.fields = [self._bot, self._pace]
        self._progress, self._result = Html(), Html("kv-live")
        self._task = BackgroundTask(screen, lambda: None)
        screen.watch(self._run, *self.fields)
        question = _("How fast must the cockroach roll to win half the rounds?")
        search = screen.button(_("Find the fair pace"), lambda: self._run(search=True))
        children = [
            *(Html(value=text(question, "heading")), controls.row(self._bot), self._pace),
            *(controls.row(search), self._progress, self._result),
            Html(value=folded(_("How this is worked out"), text(model(), "faint"))),
        ]
        super().__init__(children, _dom_classes=["kv-stack"])

    def update(self, question: object) -> None:
        if not (self._result.value or self._task.running):
            self._run()

    def stop(self) -> None:
        if self._task.running:
            self._task.stop()
            self._progress.value = ""

    def _run(self, *, search: bool = False) -> None:
        self._result.value, self._progress.value = "", controls.progress(0, _("Simulating…"))
        self._task.stop()
        self._task.start(self._simulate(search))

    def _simulate(self, search: bool) -> Work[None]:
        yield from self._bot.value.prepare(self._rules)
        trial = Trial(self._rules, self._bot.value, _ROUNDS, self._seed)
        yield from trial.search(self._show) if search else trial.at(self._pace.value, self._show)

    def _show(self, result: RoundsWon | FairPace) -> None:
        rounds = result.rounds if isinstance(result, FairPace) else result.games
        words = _("Simulating…") if rounds < _ROUNDS else _("Simulated")
        self._progress.value = controls.progress(rounds / _ROUNDS, words)
        self._result.value = note(repr(result))
        if isinstance(result, FairPace) and (fair := result.pace):
            with self._screen.unwatched():  # or the search would end itself
                self._pace.value = min(_PACES, key=lambda pace: abs(pace - fair))
