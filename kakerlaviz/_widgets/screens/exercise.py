"""`kv.exercise`: a question that checks its own answer."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from random import Random
from typing import Any

from kakerlaviz._exercises.checking import Verdict
from kakerlaviz._exercises.question import Question
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import ButtonRow, Html, note, text
from kakerlaviz._widgets.kit.screen import Screen
from kakerlaviz._widgets.screens.answer_fields import AnswerFields


class ExerciseScreen(Screen):
    def __init__(self, question: Question, versions: Sequence[Question], homework: bool) -> None:
        super().__init__("Exercise")
        self._versions, self._homework = versions, homework
        self._text, self._options = Html("kv-live"), ButtonRow(self, self._submit)
        self._answer = AnswerFields(self, self._check_typed, self._withdraw_verdict)
        self._verdict, self._help = Html("kv-live"), Html("kv-live")
        self._answer.add_class("kv-previewed")  # so that a half-typed answer is kept too
        self._hint = self.button("Hint", self._show_hint)
        self._solution = self.button("Solution", self._show_solution)
        another = self.button("Another one", self._ask_another)
        controls.show(another, len(versions) > 1 and not homework)
        self._helpers = controls.row(self._hint, self._solution, another)
        parts = [self._text, self._options, self._answer, self._helpers, self._help, self._verdict]
        self._lay_out(*parts)
        self._is_bet = question.kind == "bet" and not homework
        controls.mark(self, "kv-bet", self._is_bet)  # bets.js then hides the cells that follow
        self._version: int | None = None
        self._ask(question)

    @property
    def question(self) -> str:
        """The question that is on show."""
        return self.on_show.asked

    def check(self, answer: object) -> Verdict:
        """Judge an answer given in code: text, a number, or a list, array or dict of numbers.

        The result is true if the answer is right, and says why.
        """
        verdict = self.on_show.check(answer, homework=self._homework)
        self._verdict.value = note(verdict.message, "right" if verdict else "wrong")
        controls.show(self._verdict, True)
        if verdict:  # which holds the solution, so no help is left to give
            self._hint.disabled = self._solution.disabled = True
            controls.show(self._help, False)
        self.add_class("kv-placed")
        return verdict

    def snapshot(self) -> dict[str, Any] | None:
        """None for homework, or a teacher's trial would be handed out with the notebook."""
        if self._homework:
            return None
        return {
            "version": self._version,
            "question": self.question,
            "typed": self._answer.value,
            "checked": self._checked,
            "hints": self._hints_shown,
            "solution": self._solution_shown,
        }

    def restore(self, snapshot: dict[str, Any]) -> None:
        if snapshot["version"] in range(len(self._versions)):
            self._version = snapshot["version"]
            self._ask(self._versions[snapshot["version"]])
        if snapshot["question"] != self.question:  # the list of versions has changed
            return
        self._answer.value = snapshot["typed"]
        for _hint in self.on_show.hints[: snapshot["hints"]]:
            self._show_hint()
        if snapshot["solution"]:
            self._show_solution()
        if snapshot["checked"] is not None:
            self._submit(snapshot["checked"])

    def _ask(self, question: Question) -> None:
        self.on_show, self._hints_shown, self._solution_shown = question, 0, False
        self._checked: object = None
        self._text.value = text(self.question, "question")
        self._answer.ask(question)
        self._options.clear()
        self._options.offer({option: option for option in question.options})
        if not question.has_answer:  # The options stay in sight, and cannot be pressed.
            self._options.offer({})
        self._hint.disabled = self._solution.disabled = False
        helps = not self._homework and question.kind != "bet"
        shown = {
            self._options: question.options,
            self._answer: question.has_answer and not question.options,
            self._hint: helps and question.hints,
            self._solution: helps and question.has_solution,
            self._helpers: helps and (question.hints or question.has_solution or self._versions),
            self._help: False,
            self._verdict: False,
        }
        for widget, wanted in shown.items():
            controls.show(widget, bool(wanted))

    def _ask_another(self) -> None:
        for version in Random().sample(range(len(self._versions)), len(self._versions)):
            if repr(self._versions[version]) != repr(self.on_show):
                self._version = version
                self._ask(self._versions[version])
                return

    def _submit(self, answer: Any) -> None:
        self._checked = answer
        # A bet cannot be changed once the answer is out.
        still_open = () if self.check(answer) or self._is_bet else self.on_show.options
        self._options.offer({option: option for option in still_open}, [answer])
        if self._is_bet:
            options = zip(self.on_show.options, self._options.children, strict=False)
            for option, button in options:
                controls.mark(button, "kv-right-option", bool(self.on_show.check(option)))

    def _check_typed(self) -> None:
        self._submit(self._answer.value)

    def _withdraw_verdict(self) -> None:
        """It judged another answer than the one that is typed now."""
        self._checked = None
        controls.show(self._verdict, False)

    def _show_hint(self) -> None:
        self._hints_shown += 1
        self._hint.disabled = self._hints_shown >= len(self.on_show.hints)
        self._tell(" ".join(self.on_show.hints[: self._hints_shown]))

    def _show_solution(self) -> None:
        self._solution_shown = True
        self._tell(self.on_show.solution)
        self._hint.disabled = self._solution.disabled = True

    def _tell(self, words: str) -> None:
        self._help.value = note(words)
        controls.show(self._help, True)

    def __repr__(self) -> str:
        return repr(self.on_show)

    def _repr_mimebundle_(self, **kwargs: object) -> dict[str, Any]:
        # For a notebook that is not running. ipywidgets cuts the plain text short, and Jupyter
        # breaks plain lines in the middle of a word.
        lines = escape(repr(self)).replace("\n", "<br>\n")
        still = {"text/plain": repr(self), "text/html": f'<p class="mathjax_ignore">{lines}</p>'}
        return {**super()._repr_mimebundle_(**kwargs), **still}
