"""`kv.learn`: a lesson, which is the walk-through of a rule set or one of the tours."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial
from html import escape
from typing import Any

import ipywidgets as w

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _
from kakerlaviz._core.lesson import Lesson, LessonProgress, Option, Slider
from kakerlaviz._core.protocol import Event, Rule, Rules, Turn
from kakerlaviz._draw.display_state import Cue, DisplayState
from kakerlaviz._play import catalog
from kakerlaviz._play.table import offered
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.board_view import BoardView
from kakerlaviz._widgets.kit.controls import ButtonRow, Html, note, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.screens.rule_card import applied, folded, not_from_the_box, rule_card

_PAUSE = 0.6  # seconds before the tutor moves
_AFTER_A_BET = 0.8  # seconds in which the picture answers
_MOST_SLIDERS = 3


class Learn(Screen):
    """Shows `tour`, or else the lesson of `rules`."""

    def __init__(self, rules: Rules, tour: Lesson | None = None) -> None:
        game = catalog.game_of(rules)
        lesson = tour or game.lesson(rules)
        super().__init__(lesson.title or _("Lesson: {game}").format(game=catalog.title_of(rules)))
        self._game, self._rulebook = game, game.engine.rulebook(rules)
        self._progress = LessonProgress(game.engine, lesson)
        self._before_restart: LessonProgress | None = None
        self._slider_names: list[str] = []
        self._met: set[Rule] = set()
        self._in_real_time = catalog.in_real_time(rules)
        self._tutor = self.timer(self._advance)
        self._preparing = BackgroundTask(self, self._show_experiment)

        self._board = BoardView(self, self._pick)
        self._choices = ButtonRow(self, self._choose)
        self._sliders = [w.IntSlider(readout=False) for _slider in range(_MOST_SLIDERS)]
        for place, slider in enumerate(self._sliders):
            self.watch(partial(self._slide, place), slider)
            controls.show(slider, False)
        self._story, self._status = Html("kv-story", "kv-live"), Html("kv-status", "kv-live")
        self._ask, self._bar, self._card = Html("kv-live"), Html(), Html("kv-grow")
        self._back = self.button(_("Back"), self._go_back)
        self._next = self.button(_("Next"), lambda: self._go_to(self._progress.index + 1))
        caption, target = lesson.shortcut or ("", 0)
        self._shortcut = self.button(caption, lambda: self._go_to(target), "kv-quiet")
        # In a notebook, the cells that follow are the way on.
        ways = (lesson.onward or {"play": _("Play your first game")}) if self.in_app else {}
        self._onward = [self.button(ways[way], partial(self._leave, way)) for way in ways]
        beside = controls.stack(
            controls.stack(self._story, self._ask, self._status, classes=["kv-words"]),
            *self._sliders,
            self._choices,
            controls.row(self._back, self._next, *self._onward, classes=["kv-steps"]),
        )
        restart = self.button(_("Restart"), self._restart, "kv-quiet")
        kind = "kv-tour" if tour else "kv-rules"
        self._lay_out(
            self._bar,
            w.Box([self._board.widget, beside], _dom_classes=["kv-lesson", kind]),
            controls.row(self._card, self._shortcut, restart, classes=["kv-lesson-foot"]),
        )
        self._go_to(0)

    def snapshot(self) -> list[Any]:
        return self._progress.snapshot()

    def restore(self, snapshot: Sequence[Any]) -> None:
        self._progress.restore(snapshot)
        self._go_to(self._progress.index)

    def renew_if_over(self) -> None:
        progress = self._progress
        if progress.on_last_step and (progress.index in progress.first_tries or progress.done):
            self._restart()

    def _leave(self, way: str) -> None:
        assert self.lead_to
        self.lead_to(way)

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
        self._preparing.stop()
        self.page.hurried = False
        step = self._progress.step
        news = note(_("Back takes you to where you were.") if self._before_restart else "")
        if step.experiment:
            self._show_experiment(news=news)
        else:  # Lighting the rule before the question would give the answer away.
            self._refresh(news, () if self._progress.question else step.teaches)

    def _choose(self, choice: str) -> None:
        progress = self._progress
        if progress.question:
            self._answer({option.text: option for option in progress.question.options}[choice])
        else:
            self._pick(choice)

    def _answer(self, option: Option) -> None:
        step = self._progress.step
        self._progress.answer(option)
        self._tried.add(option)
        if step.experiment:
            self._show_experiment(_AFTER_A_BET)
        elif option.right:
            self._refresh(note(_("Right. {why}").format(why=option.why), "right"), step.teaches)
        elif step.quiz:
            words = _("Not quite. {why} The right answer is marked. Choose it to go on.")
            self._refresh(note(words.format(why=option.why), "wrong"))
        else:
            self._refresh(note(_("Not quite. {why} Try again.").format(why=option.why), "wrong"))

    def _slide(self, place: int) -> None:
        if self._progress.step.experiment and place < len(self._slider_names):
            self._progress.slide(self._slider_names[place], self._sliders[place].value)
            self._show_experiment(dragged=place)

    def _act(self, pick: str) -> None:
        before = self._progress.showing().buttons
        seconds = self._progress.act(pick)
        # Buttons that stay are pressed again and again, so each quick tap must count.
        self.page.hurried = bool(before) and before == self._progress.showing().buttons
        self._show_experiment(seconds)

    def _show_experiment(self, seconds: float = 0, news: str = "", dragged: int = -1) -> None:
        progress = self._progress
        assert progress.step.experiment
        work = progress.step.experiment.preparation()
        controls.show(self._board.widget, work is None)
        if work:
            self._preparing.start(work)
            self._choices.offer({"wait": _("One moment, please…")})
            self._choices.offer({})
            self._show_sliders((), dragged)
            self._show_words(progress.step.text, "", "")
            return
        showing = progress.showing()
        self._board.show(
            lambda motions: showing.draw(motions[0].progress if motions else 1),
            [Cue(None, 0, seconds)] if seconds else (),
        )
        options = progress.question.options if progress.question else ()
        if not (buttons := {option.text: option.text for option in options} or showing.buttons):
            self._choices.clear()
        self._choices.offer(buttons, idle=showing.tried)
        self._show_sliders(showing.sliders, dragged)
        status = news + self._bet_note(showing.done) + text(showing.described, "spoken")
        self._show_words(showing.text, showing.prompt, status)

    def _bet_note(self, settled: bool) -> str:
        bet, question = self._progress.bet, self._progress.step.question
        if not (bet and question):
            return ""
        if not settled:
            return note(_("Your bet: {bet}").format(bet=bet.text))
        right = next(option.text for option in question.options if option.right)
        return note(_("The right answer: {answer}").format(answer=right), "right")

    def _show_sliders(self, wanted: Sequence[Slider], dragged: int) -> None:
        self._slider_names = [slider.name for slider in wanted]
        for place, field in enumerate(self._sliders):
            controls.show(field, place < len(wanted))
        for place, (field, slider) in enumerate(zip(self._sliders, wanted, strict=False)):
            low, high = slider.low, max(slider.high, slider.low + 1)
            field.description = f"{slider.label}: {slider.reading}"
            field.disabled = slider.low == slider.high
            with self.unwatched():
                # The page cuts a value to fit its range, and sends that back. So widen it first.
                field.min, field.max = min(field.min, low), max(field.max, high)
                if place != dragged:  # The finger may be further on already.
                    field.value = slider.value
                field.min, field.max = low, high

    def _pick(self, pick: str) -> None:
        if self._progress.step.experiment:
            if not self._preparing.running:
                self._act(pick)
            return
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
            left = [option for option in progress.question.options if option not in self._tried]
            marked = [o.text for o in left if o.right and progress.step.quiz and self._tried]
            self._choices.offer({o: o for o in marked or [option.text for option in left]}, marked)
        else:
            if progress.done:
                self._choices.clear()
            needed = progress.next_move.picks if progress.next_move else ()
            labels = {pick: words.label(view, pick) for pick in on_offer}
            self._choices.offer(labels, self._chosen, idle=labels.keys() - needed)
        position = text(words.position(view, progress.lesson.names), "spoken")
        marks = not_from_the_box([rule for rule in self._rulebook if rule in lit])
        story = (progress.done and progress.step.outcome) or progress.step.text
        self._show_words(story, self._instruction(), news + marks + position)
        self._show_card(lit)

    def _show_card(self, lit: Collection[Rule]) -> None:
        earlier = self._progress.lesson.steps[: self._progress.index]
        self._met.update(lit, *(step.teaches for step in earlier))
        met = [rule for rule in self._rulebook if rule in self._met]
        count = _("Rules met so far: {met} of {rules}.")
        summary = count.format(met=len(met), rules=len(self._rulebook))
        self._card.value = folded(summary, rule_card(met, lit))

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
        if not progress.on_last_step:
            return _("Press Next to go on.")
        right, asked = progress.quiz_score()
        return _(
            "Lesson complete! Quiz: {right} of {asked} at the first try. Now go and play."
        ).format(right=right, asked=asked)

    def _show_words(self, story: str, instruction: str, status: str) -> None:
        progress, steps = self._progress, len(self._progress.lesson.steps)
        self._story.value, self._ask.value = text(story), text(instruction, "prompt")
        self._status.value = status
        place = _("step {number} of {steps}").format(number=progress.index + 1, steps=steps)
        done, to_come = progress.index + 1, steps - progress.index - 1
        bar = '<i class="kv-done"></i>' * done + "<i></i>" * to_come
        self._bar.value = (
            f'<div class="kv-lesson-head"><b>{escape(progress.step.title)}</b><span>'
            f'<span class="kv-named-above">{escape(self._title)} · </span>{place}</span></div>'
            f'<div class="kv-progress">{bar}</div>'
        )
        self._back.disabled = progress.index == 0 and not self._before_restart
        controls.show(self._shortcut, progress.index == 0 and bool(progress.lesson.shortcut))
        controls.show(self._next, not progress.on_last_step)
        controls.mark(self._next, "kv-onward", progress.done and not progress.on_last_step)
        for way in self._onward:
            controls.show(way, progress.on_last_step)
            controls.mark(way, "kv-onward", progress.done and way is self._onward[0])
