"""`kv.learn`: the walk-through of a rule set."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from html import escape

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import LessonProgress, Option
from kakerlaviz._core.protocol import Event, Rule, Rules, Turn
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._play import catalog
from kakerlaviz._play.table import offered
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.controls import ButtonRow, Html, note, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.screens.rule_card import applied, rule_card

_PAUSE = 0.6  # seconds before the tutor moves


class Learn(Screen):
    def __init__(self, rules: Rules) -> None:
        game = catalog.game_of(rules)
        super().__init__(_("Lesson: {game}").format(game=catalog.title_of(rules)))
        self._game, self._rulebook = game, game.engine.rulebook(rules)
        self._progress = LessonProgress(game.engine, game.lesson(rules))
        self._before_restart: LessonProgress | None = None
        self._met: set[Rule] = set()
        self._in_real_time = catalog.in_real_time(rules)
        self._tutor = self.timer(self._advance)

        self._board = BoardView(self, self._pick)
        self._choices = ButtonRow(self, self._choose)
        self._story, self._status = Html("kv-story", "kv-live"), Html("kv-status", "kv-live")
        self._ask, self._bar, self._card = Html("kv-live"), Html("kv-grow"), Html()
        self._back = self.button(_("Back"), self._go_back)
        self._next = self.button(_("Next"), lambda: self._go_to(self._progress.index + 1))
        restart = self.button(_("Restart"), self._restart)
        caption, target = self._progress.lesson.shortcut or ("", 0)
        self._shortcut = self.button(caption, lambda: self._go_to(target))
        rules_panel = controls.stack(
            Html(value=text(_("Rule card"), "title")),
            controls.stack(self._card, classes=["kv-page", "kv-scroll"]),
            classes=["kv-panel"],
        )
        main = [self._story, self._board.widget, self._ask, self._choices, self._status]
        self._lay_out(
            controls.row(self._bar, self._shortcut, restart, self._back, self._next),
            controls.columns(main, rules_panel),
        )
        self._go_to(0)

    def snapshot(self) -> tuple[int, dict[str, bool]]:
        """Give the step, and for each step whether the first answer was right."""
        progress = self._progress
        return progress.index, {str(step): right for step, right in progress.first_tries.items()}

    def restore(self, snapshot: tuple[int, dict[str, bool]]) -> None:
        index, tries = snapshot
        self._progress.first_tries = {int(s): bool(tries[s]) for s in tries if s.isdecimal()}
        self._go_to(index)

    def renew_if_over(self) -> None:
        progress = self._progress
        if (
            progress.index + 1 == len(progress.lesson.steps)
            and progress.index in progress.first_tries
        ):
            self._restart()

    def _restart(self) -> None:
        if self._progress.index:
            self._before_restart = self._progress
        self._progress = LessonProgress(self._game.engine, self._progress.lesson)
        self._met.clear()
        self._go_to(0)

    def _go_back(self) -> None:
        if self._before_restart:
            self._progress = self._before_restart
            self._go_to(self._progress.index)
        else:
            self._go_to(self._progress.index - 1)

    def _go_to(self, index: int) -> None:
        if index:
            self._before_restart = None
        self._progress.go_to(index)
        self._chosen: frozenset[str] = frozenset()
        self._tried: set[Option] = set()
        self._choices.clear()
        # Lighting the rule now would give the answer away.
        lit = () if self._progress.question else self._progress.step.teaches
        way_back = _("Back takes you to where you were.") if self._before_restart else ""
        self._refresh(note(way_back), lit)

    def _choose(self, choice: str) -> None:
        progress = self._progress
        if progress.question:
            self._answer({option.text: option for option in progress.question.options}[choice])
        else:
            self._pick(choice)

    def _answer(self, option: Option) -> None:
        self._progress.answer(option)
        self._tried.add(option)
        if option.right:
            self._refresh(
                note(_("Right. {why}").format(why=option.why), "right"),
                self._progress.step.teaches,
            )
        else:
            self._refresh(note(_("Not quite. {why} Try again.").format(why=option.why), "wrong"))

    def _pick(self, pick: str) -> None:
        move = self._progress.next_move
        if move is None or not self._progress.learner_to_move:
            return
        if pick not in move.picks:
            advice = _("That is allowed in a game, but this step needs: {move}.").format(
                move=self._wanted()
            )
            self._refresh(note(advice, "wrong"), self._progress.step.teaches)
        elif self._chosen | {pick} == set(move.picks):
            self._advance()
        else:
            self._chosen |= {pick}
            self._refresh(lit=self._progress.step.teaches)

    def _advance(self) -> None:
        progress, self._chosen = self._progress, frozenset()
        events = progress.play_next()
        caption = self._game.words.caption(events, progress.lesson.names)
        self._refresh(text(caption), applied(events) | set(progress.step.teaches), events)

    def _turn(self) -> Turn | None:
        progress = self._progress
        turns = self._game.engine.turns(progress.state) if progress.learner_to_move else ()
        return next((turn for turn in turns if turn.seat == progress.step.seat), None)

    def _view(self) -> object:
        return self._game.engine.view(self._progress.state, self._progress.step.seat)

    def _wanted(self) -> str:
        assert self._progress.next_move
        missing = [pick for pick in self._progress.next_move.picks if pick not in self._chosen]
        return listing(self._game.words.label(self._view(), pick) for pick in missing)

    def _refresh(
        self, news: str = "", lit: Collection[Rule] = (), events: Sequence[Event] = ()
    ) -> None:
        progress, view, turn = self._progress, self._view(), self._turn()
        picture, words = self._game.picture, self._game.words
        on_offer = offered(turn) if turn else []
        # Only a die that is rolled again and again takes quick clicks. An answer never does.
        self.page.hurried = self._in_real_time and progress.repeating
        display = DisplayState(progress.lesson.names, frozenset(on_offer), self._chosen)
        self._board.show(
            lambda motions: picture.draw(view, display._replace(motions=motions)),
            picture.cues(events),
        )
        self._tutor.cancel()
        if progress.next_move and not turn:
            self._tutor.start(self._board.seconds_left + _PAUSE)

        if progress.question:
            untried = (option for option in progress.question.options if option not in self._tried)
            self._choices.offer({option.text: option.text for option in untried})
        else:
            if progress.done:
                self._choices.clear()
            self._choices.offer({pick: words.label(view, pick) for pick in on_offer}, self._chosen)
        self._ask.value = text(self._instruction(), "prompt")
        self._status.value = news + text(words.position(view, progress.lesson.names), "faint")
        self._show_card(lit)
        self._show_progress()

    def _show_card(self, lit: Collection[Rule]) -> None:
        earlier = self._progress.lesson.steps[: self._progress.index]
        self._met.update(lit, *(step.teaches for step in earlier))
        met = [rule for rule in self._rulebook if rule in self._met]
        count = _("Rules met so far: {met} of {rules}.")
        self._card.value = rule_card(met, lit) + text(
            count.format(met=len(met), rules=len(self._rulebook)), "faint"
        )

    def _instruction(self) -> str:
        progress = self._progress
        if progress.question:
            return progress.question.text
        if not progress.done:
            return (
                _("Your move: {move}").format(move=self._wanted())
                if progress.learner_to_move
                else _("Watch the board…")
            )
        if progress.index + 1 < len(progress.lesson.steps):
            return _("Press Next to go on.")
        right, asked = progress.quiz_score()
        return _(
            "Lesson complete! Quiz: {right} of {asked} at the first try. Now go and play."
        ).format(right=right, asked=asked)

    def _show_progress(self) -> None:
        progress, steps = self._progress, len(self._progress.lesson.steps)
        story = (
            progress.step.outcome if progress.done and progress.step.outcome else progress.step.text
        )
        self._story.value = text(progress.step.title, "title") + text(story)
        place = _("step {number} of {steps}").format(number=progress.index + 1, steps=steps)
        bar = '<i class="kv-done"></i>' * (progress.index + 1) + "<i></i>" * (
            steps - progress.index - 1
        )
        self._bar.value = (
            f'<span class="kv-faint">{escape(self._title)} · {place}'
            f'</span><div class="kv-progress">{bar}</div>'
        )
        self._back.disabled = progress.index == 0 and not self._before_restart
        controls.show(self._shortcut, progress.index == 0 and bool(progress.lesson.shortcut))
        self._next.disabled = progress.index + 1 == steps
        controls.mark(self._next, "kv-onward", progress.done and not self._next.disabled)
