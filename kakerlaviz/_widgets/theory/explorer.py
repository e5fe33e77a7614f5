"""Edit a game's payoffs, slide both mixes, and see what each choice earns."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from html import escape
from math import floor
from typing import Any

import ipywidgets as w

from kakerlaviz._core.formatting import listing, percent
from kakerlaviz._core.language import _
from kakerlaviz._draw.crossing_lines import crossing_lines
from kakerlaviz._draw.scene import Group, Scene
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import Html, note, text
from kakerlaviz._widgets.kit.explorer import Explorer
from kakerlaviz._widgets.kit.screen import Screen, close_all
from kakerlaviz._widgets.theory import diagrams
from kakerlaviz._widgets.theory.editor import GameEditor
from kakerlaviz.theory import Game, classic, dominance, equilibria
from kakerlaviz.theory._equilibria import chance_text
from kakerlaviz.theory._game import Mix, from_plain, mean, read_fraction, to_plain
from kakerlaviz.theory._numbers import payoff_text, read_mix, read_weights
from kakerlaviz.theory._picture import table_scene

_MOST_LISTED, _MOST_BUTTONS, _MOST_LINES = 64, 15, 4


def opening() -> Screen:
    """What the app opens."""
    return GameExplorer(classic("stag hunt"))


class GameExplorer(Explorer):
    def __init__(self, game: Game) -> None:
        super().__init__(_("Explore a table of payoffs"))
        self._editor = GameEditor(self, game, self._take_game)
        self._sliders = [_MixSliders(self, seat, self._show) for seat in (0, 1)]
        self._verdict, self._listing = Html("kv-live", "kv-two-lines"), Html()
        self._diagram, self._lines, self._steps = Html(), Html(), Html()
        self._picture, self._how = Html(), Html("kv-how")
        self._jumps = controls.ButtonRow(self, lambda number: self._go_to(int(number)))
        self._weak = w.Checkbox(description=_("Weakly dominated choices too"), indent=False)
        self.watch(self._show, self._weak)
        found = controls.stack(self._listing, self._jumps)
        top = controls.row(self._diagram, found, classes=["kv-halves"])
        tabs: dict[str, controls.Tab] = {
            "equilibria": (_("Equilibria"), controls.stack(top, self._lines)),
            "dominance": (_("Dominance"), controls.stack(self._steps, self._weak)),
        }
        self._tabs = controls.Tabs(self, tabs, self._show)
        rows, columns = self._sliders
        self._arrange(self._picture, [self._how, columns], [self._editor], [rows, self._verdict])
        self._whole.add_class("kv-game")
        self._solve(self.game)

    @property
    def game(self) -> Game:
        """The game on show, with every edit."""
        return self._editor.last_good

    @property
    def _mixes(self) -> list[Mix]:
        return [sliders.mix for sliders in self._sliders]

    def _take_game(self) -> None:
        if self.game != self._solved:
            self._solve(self.game)

    def _solve(self, game: Game) -> None:
        self._solved, self._found = game, equilibria(game)
        for sliders in self._sliders:
            sliders.fit(game)
        items = "".join(f"<li>{escape(repr(one))}</li>" for one in self._found[:_MOST_LISTED])
        heading = self._found.heading()
        self._listing.value = (
            text(heading, "" if self._found.infinite else "heading") + f"<ol>{items}</ol>"
        )
        if len(self._found) > _MOST_LISTED:
            self._listing.value += text(
                _("Only the first {number} are listed.").format(number=_MOST_LISTED), "faint"
            )
        self._jumps.clear()
        self._show()

    def _go_to(self, index: int) -> None:
        self._sliders[0].put(self._found[index].rows)
        self._sliders[1].put(self._found[index].columns)
        self._show()

    def _show(self) -> None:
        game, mixes = self.game, self._mixes
        earned = game.against(columns=mixes[1]), game.against(rows=mixes[0])
        gains = []
        for seat, sliders in enumerate(self._sliders):
            sliders.show(game, earned[seat])
            best = max(earned[seat])
            tied = zip(game.labels(seat), earned[seat], strict=True)
            choice = listing((name for name, payoff in tied if payoff == best), "or")
            if seat == 0:
                self._show_answer(choice, best)
            if gain := best - mean(mixes[seat], earned[seat]):
                gains.append(
                    _("{player} would gain {gain} by switching to {choice}.").format(
                        player=game.players[seat], gain=payoff_text(gain), choice=choice
                    )
                )
        stable = note(
            _("These mixes are a Nash equilibrium: neither gains by changing alone."), "right"
        )
        self._verdict.value = note(" ".join(gains)) or stable
        if self._tabs.current == "dominance":
            self._show_dominance()
            return
        shown = {str(n): found for n, found in enumerate(self._found[:_MOST_BUTTONS])}
        self._jumps.offer(
            {n: _("Go to {number}").format(number=int(n) + 1) for n in shown},
            chosen=[n for n, found in shown.items() if [found.rows, found.columns] == mixes],
        )
        square = self._square()
        controls.show(self._diagram, square is not None)
        key = text(_("Gold dots are the equilibria, and the ring follows the sliders."), "faint")
        about = _("Best replies meet at equilibria")
        self._diagram.value = to_svg(square, about) + key if square else ""
        self._lines.value = self._earnings(1)

    def _show_answer(self, choice: str, payoff: Fraction) -> None:
        player, other = self.game.players
        question = _("What should {player} choose, as {other}'s mix changes?")
        self._question.value = text(question.format(player=player, other=other))
        how = _("Drag to change how often {player} makes each choice.")
        self._picture.value, self._how.value = self._earnings(0), text(how.format(player=other))
        answer = _("{player} does best with {choice}, which earns {payoff} on average.")
        words = answer.format(player=player, choice=choice, payoff=payoff_text(payoff))
        self._answer.value = text(words, "found")

    def _earnings(self, seat: int) -> str:
        """Lines if the other player has two choices, and else bars, which start at the least."""
        game, others = self.game, self._mixes[1 - seat]
        own = dict(zip(game.labels(seat), game.own_payoffs(seat), strict=True))
        up = _("What {player}'s choices earn").format(player=game.players[seat])
        if len(others) > 2 or len(own) > _MOST_LINES:
            low, high = min(map(min, own.values())), max(map(max, own.values()))
            earned = {name: mean(others, payoffs) for name, payoffs in own.items()}
            rows = [(name, payoff - low, payoff_text(payoff)) for name, payoff in earned.items()]
            return text(up, "heading") + controls.bars(rows, float(high - low))
        across = _("{player}'s chance of {choice}")
        across = across.format(player=game.players[1 - seat], choice=game.labels(1 - seat)[0])
        lines = {name: (second, first) for name, (first, second) in own.items()}
        scene = crossing_lines(lines, others[0], across, up, show_safest=False, highest=True)
        return to_svg(scene, up)

    def _square(self) -> Scene | None:
        if len(self.game.rows) == len(self.game.columns) == 2:
            return diagrams.best_reply_diagram(self.game, self._found, self._mixes)
        return None

    def _show_dominance(self) -> None:
        result = dominance(self.game, weak=self._weak.value)
        meaning = _(
            "A choice is strictly dominated if another choice, or a mix, earns more whatever the "
            "other player does. Once it is struck out, more may follow."
        )
        warning = _(
            "Striking out weakly dominated choices can lose equilibria, and the order matters."
        )
        picture = to_svg(table_scene(self.game, result.struck()), repr(self.game))
        self._steps.value = (
            text(meaning, "faint")
            + f'<div class="kv-struck">{picture}</div>'
            + "".join(map(text, result.lines()))
            + note("" if all(step.strict for step in result.steps) else warning)
        )

    def _still(self) -> Scene:
        table = table_scene(self.game)
        if not (square := self._square()):
            return table
        left = table.backdrop._replace(y=max(0, square.height - table.height) / 2)
        both = Group((left, square.backdrop._replace(x=table.width + 10)))
        return Scene(table.width + 10 + square.width, max(table.height, square.height), both)

    def snapshot(self) -> Any:
        classic_name, own = self._editor.classic, self._editor.own_game
        return {
            "game": classic_name or to_plain(self.game),
            **({"own": to_plain(own)} if classic_name and own else {}),
            "mixes": [[*map(str, mix)] for mix in self._mixes],
            "tab": self._tabs.current,
            "weak": self._weak.value,
        }

    def restore(self, snapshot: Any) -> None:
        stored = snapshot["game"]
        game = classic(stored) if isinstance(stored, str) else from_plain(stored)
        mixes = [
            read_mix("mix", [*map(read_fraction, read_weights("mix", mix, len(game.labels(seat))))])
            for seat, mix in zip((0, 1), snapshot["mixes"], strict=True)
        ]
        if snapshot["tab"] not in self._tabs.pages:
            raise ValueError("There is no such tab.")
        if "own" in snapshot:  # which stays in the menu
            self._editor.load(from_plain(snapshot["own"]))
        self._editor.load(game)
        self._take_game()
        for sliders, mix in zip(self._sliders, mixes, strict=True):
            sliders.put(tuple(mix))
        self._weak.value = bool(snapshot["weak"])
        self._open(snapshot["tab"])


class _MixSliders(w.GridBox):
    """One player's mix, with a slider for each choice. The others make room for the one in hand."""

    def __init__(self, screen: Screen, seat: int, on_change: Callable[[], object]) -> None:
        super().__init__(_dom_classes=["kv-mix", f"kv-of-{seat}"])
        self._screen, self._seat, self._on_change = screen, seat, on_change
        self._heading = Html()
        self._lines: list[tuple[Html, w.IntSlider, Html]] = []
        self.mix: Mix = ()
        self._in_hand: tuple[int, Mix] | None = None

    def fit(self, game: Game) -> None:
        """Keep the mix as long as the number of choices stays."""
        size = len(game.labels(self._seat))
        if size != len(self.mix):
            unused = self._lines[size:]
            self._lines = [*self._lines[:size], *map(self._new_line, range(len(self._lines), size))]
            self.children = [self._heading, *(part for line in self._lines for part in line)]
            for line in unused:
                for part in line:
                    close_all(part)
            self.put((Fraction(1, size),) * size)

    def _new_line(self, choice: int) -> tuple[Html, w.IntSlider, Html]:
        slider = w.IntSlider(readout=False, _dom_classes=["kv-unlabelled"])
        self._screen.watch(partial(self._slide, choice), slider)
        return Html(), slider, Html()

    def put(self, mix: Mix, in_hand: tuple[int, Mix] | None = None) -> None:
        self.mix, self._in_hand = mix, in_hand
        with self._screen.unwatched():
            for (_name, slider, _figures), chance in zip(self._lines, mix, strict=True):
                slider.value = round(100 * chance)

    def _slide(self, choice: int) -> None:
        """Share out the rest in whole percent, in the proportions from before this slider moved."""
        before = self._in_hand[1] if self._in_hand and self._in_hand[0] == choice else self.mix
        taken = self._lines[choice][1].value
        weights = [chance if before[choice] < 1 else Fraction(1) for chance in before]
        weights[choice] = Fraction(0)
        shares = [(100 - taken) * weight / sum(weights) for weight in weights]
        whole = [floor(share) for share in shares]
        by_remainder = sorted(range(len(whole)), key=lambda n: whole[n] - shares[n])
        for n in by_remainder[: 100 - taken - sum(whole)]:
            whole[n] += 1
        whole[choice] = taken
        self.put(tuple(Fraction(share, 100) for share in whole), (choice, before))
        self._on_change()

    def show(self, game: Game, earned: tuple[Fraction, ...]) -> None:
        player = game.players[self._seat]
        heading = _("{player}'s mix earns {payoff} on average")
        self._heading.value = escape(
            heading.format(player=player, payoff=payoff_text(mean(self.mix, earned)))
        )
        for (name, slider, figures), label, chance, payoff in zip(
            self._lines, game.labels(self._seat), self.mix, earned, strict=True
        ):
            name.value, slider.description = escape(label), f"{player}: {label}"
            share = percent(chance) if (100 * chance).denominator == 1 else chance_text(chance)
            words = _("earns {payoff}").format(payoff=payoff_text(payoff))
            tag = "b" if payoff == max(earned) else "span"
            figures.value = f"<span>{escape(share)}</span> <{tag}>{escape(words)}</{tag}>"
