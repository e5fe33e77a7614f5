"""`kv.explore` for Kakerlaloop: put the beetles anywhere, and see their chances."""

from __future__ import annotations

from typing import Any

import ipywidgets as w

from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import N_, _
from kakerlaviz._core.players import names_of, read_players
from kakerlaviz._draw import art
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Shape, Target
from kakerlaviz._draw.shapes import oval
from kakerlaviz._play import catalog
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.controls import Html, Tabs, note, restore_settings, settings_of, text
from kakerlaviz._widgets.kit.explorer import Explorer
from kakerlaviz._widgets.loop.odds_tabs import (
    BestMovePage,
    CaughtPage,
    DicePage,
    OddsQuery,
    OneCoinPage,
    PacePage,
    WhenPage,
    within_rolls,
)
from kakerlaviz._widgets.loop.winning_bar import WinningBar
from kakerlaviz.loop import danger, position
from kakerlaviz.loop._rules import engine
from kakerlaviz.loop._rules.model import Duel, Intro, Rules, State
from kakerlaviz.loop._rules.track import GOAL, LOOP, PINK, START, YELLOW
from kakerlaviz.loop._view import layout, picture, pieces
from kakerlaviz.loop._view import text as words

_HOW = N_("Click a beetle to pick it up, and then a space to put it down.")
_MOST_ROLLS = 20


class ExploreLoop(Explorer):
    def __init__(self, rules: Rules, seed: int | None) -> None:
        super().__init__(_("Explorer: {game}").format(game=catalog.title_of(rules)))
        self.rules, self._names = rules, names_of(read_players(None, rules.players, ()))
        start, track = engine.start(rules), rules.board.track
        self._beetles = {seat: list(own) for seat, own in enumerate(start.beetles) if own}
        self._spread_out()
        beetles = [
            (
                _("{name}, beetle {number}").format(name=self._names[seat], number=index + 1),
                (seat, index),
            )
            for seat, spaces in self._beetles.items()
            for index in range(len(spaces))
        ]
        self._beetle = w.Dropdown(options=beetles, description=_("Put"))
        self._space = w.Dropdown(
            options=[(words.space_name(at), at) for at in track.spaces], description=_("on")
        )
        tiles = _("Tiles face up") if isinstance(rules, Intro) else _("Chips face up")
        self._face_up = w.IntSlider(rules.tiles - 1, 0, rules.tiles - 1, description=tiles)
        self._rolls = w.IntSlider(6, 1, _MOST_ROLLS, description=_("Rolls ahead"))
        seats = [(self._names[seat], seat) for seat in self._beetles]
        self._next = w.Dropdown(options=seats, description=_("Next to roll"))
        controls.show(self._next, isinstance(rules, Intro))
        self._overlay = w.ToggleButton(value=True, description=_("Danger"))
        self._advice, self._board = Html("kv-live", "kv-two-lines"), BoardView(self, self._pick)

        pages: dict[str, controls.Tab] = {
            "caught": (_("Caught"), CaughtPage()),
            "when": (_("When"), WhenPage()),
            "one coin": (_("One coin"), OneCoinPage()),
            "dice": (_("Dice"), DicePage()),
        }
        if isinstance(rules, Duel):
            pages["fair pace"] = _("Fair pace"), PacePage(self, rules, seed)
        if isinstance(rules, Intro) and rules.players == 2:
            pages["best move"] = _("Best move"), BestMovePage(self, self._refresh)
        self._bar = WinningBar(self, self._refresh)
        self._tabs = Tabs(self, pages, self._refresh)
        self._question.value = text(_("How likely is the cockroach to catch a beetle?"))
        more = controls.row(self._beetle, self._space), controls.row(self._next, self._overlay)
        levers = self._rolls, self._face_up
        self._arrange(self._board.widget, levers, [self._advice], [*more, self._bar])
        self._fields = [self._beetle, self._face_up, self._rolls, self._next, self._overlay]
        self.watch(self._refresh, *self._fields)
        if isinstance(rules, Duel):
            self._fields += self._tabs.pages["fair pace"].fields
        self.watch(lambda: self._put(self._space.value), self._space)
        self._refresh()

    def snapshot(self) -> list[Any]:
        return [[*map(list, self._beetles.values())], settings_of(self._fields), self._tabs.current]

    def restore(self, snapshot: list[Any]) -> None:
        beetles, settings, page = snapshot
        position(self.rules, *beetles)  # raises if the board has changed under them
        self._beetles = dict(zip(self._beetles, map(list, beetles), strict=True))
        restore_settings(self._fields, settings)
        self._open(page)

    def _spread_out(self) -> None:
        """A position worth looking at, on any board."""
        paths, (first, *others) = self.rules.board.track.paths, self._beetles.values()
        pink, yellow = paths[PINK], paths[YELLOW]
        first[:3] = (pink[pink.index(LOOP) - 1], pink[-2], yellow[1])[: len(first)]
        if others:
            others[0][0] = LOOP

    def _state(self) -> State:
        return position(
            self.rules, *self._beetles.values(), face_up=self._face_up.value, seat=self._next.value
        )

    def _pick(self, pick: str) -> None:
        match pick.split():
            case ["take", seat, space]:
                self._beetle.value = (int(seat), self._beetles[int(seat)].index(space))
            case ["put", space]:
                self._put(space)

    def _put(self, space: str) -> None:
        seat, index = self._beetle.value
        was, self._beetles[seat][index] = self._beetles[seat][index], space
        if was == space:
            return
        try:
            self._state()
        except ValueError as error:
            self._beetles[seat][index] = was
            self._refresh(note(str(error), "wrong"))
        else:
            self._refresh()

    def _refresh(self, news: str = "") -> None:
        state, (seat, index) = self._state(), self._beetle.value
        space = self._space.value = self._beetles[seat][index]
        rolls, shaded = self._rolls.value, self._overlay.value or not self._unfolded
        display = DisplayState(self._names, overlay=shaded, rolls_ahead=rolls)
        scene = picture.draw(state, display)
        x, y = pieces.spot(state, seat, space, 0)[:2]
        ring = Shape(oval(x, y, 17 if space in (START, GOAL) else 28), stroke=art.GOLD, width=5)
        scene = scene._replace(pieces=(*scene.pieces, ring), targets=self._targets(state))
        self._board.show(lambda _: scene)
        self._bar.update(state)
        notes = words.board_note(self.rules.board), catalog.house_note(self.rules)
        assumed = ". ".join(filter(None, notes))
        self._advice.value = news or text(f"{_(_HOW)} {assumed}.", "faint")
        risk = danger(state, rolls)[space]
        answer = _("If the ringed beetle stands still, it is caught {within} with chance {chance}.")
        bar = controls.bars([(words.space_name(space), risk, percent(risk))], most=1)
        self._answer.value = bar + text(
            answer.format(within=within_rolls(rolls), chance=percent(risk)), "found"
        )
        if self._unfolded:
            self._tabs.pages[self._tabs.current].update(OddsQuery(state, rolls, seat, self._names))

    def _targets(self, state: State) -> tuple[Target, ...]:
        size = 2 * layout.layout(self.rules.board).radius + 8
        pad = (layout.PAD_WIDTH, layout.PAD_HEIGHT)
        spaces = [
            Target(f"put {space}", x, y, *(pad if space in (START, GOAL) else (size, size)))
            for space, (x, y) in layout.centres(self.rules.board).items()
            if space in (START, GOAL) or not any(space in own for own in state.beetles)
        ]
        beetles = [
            Target(f"take {seat} {space}", *pieces.spot(state, seat, space, index)[:2], side, side)
            for seat, standing in self._beetles.items()
            for space in dict.fromkeys(standing)
            for side in [26 if space in (START, GOAL) else size]
            for index in range(standing.count(space))
        ]
        return (*spaces, *beetles)

    def _halt(self) -> None:
        if "fair pace" in self._tabs.pages:
            self._tabs.pages["fair pace"].stop()
