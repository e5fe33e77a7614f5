"""`kv.exercise`: a question that checks its own answer."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from random import Random
from typing import Any

from traitlets import Bool, Unicode

from kakerlaviz._core.course import EXTENSIONS
from kakerlaviz._exercises.checking import Verdict
from kakerlaviz._exercises.question import Question
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import ButtonRow, Html, note, text
from kakerlaviz._widgets.kit.frontend import Frontend
from kakerlaviz._widgets.kit.screen import Screen


class _Bet(Frontend):
    """Hides the notebook's later cells until the bet is placed."""

    _anywidget_id = Unicode("kakerlaviz.Bet").tag(sync=True)
    _esm = Unicode((EXTENSIONS / "kakerlaviz/static/bets.js").read_text("utf-8")).tag(sync=True)
    _css = Unicode().tag(sync=True)
    placed = Bool(False).tag(sync=True)


class ExerciseScreen(Screen):
    def __init__(self, question: Question, versions: Sequence[Question], homework: bool) -> None:
        super().__init__("Exercise")
        self._versions, self._homework = versions, homework
        self._text, self._options = Html("kv-live"), ButtonRow(self, self._choose)
        self._answer = controls.TextField("Your answer")
        self._answer.on_msg(self.guard(self._hear_answer))
        self._verdict, self._help = Html("kv-live"), Html("kv-live")
        self.watch(
            lambda: controls.show(self._verdict, False), self._answer
        )  # it judged other text
        self._check = self.button("Check", self._check_typed, "kv-onward")
        self._hint = self.button("Hint", self._show_hint)
        self._solution = self.button("Solution", self._show_solution)
        another = self.button("Another one", self._ask_another)
        controls.show(another, len(versions) > 1 and not homework)
        self._typing = controls.row(controls.grown(self._answer), self._check)
        self._helpers = controls.row(self._hint, self._solution, another)
        parts = [self._text, self._options, self._typing, self._helpers, self._help, self._verdict]
        holds = question._kind == "bet" and not homework
        self._bet = _Bet(_dom_classes=["kv-hidden"]) if holds else None
        self._lay_out(*parts, *filter(None, [self._bet]))
        self._ask(question)

    @property
    def question(self) -> str:
        """The question that is on show."""
        return self._question._asked

    def check(self, answer: object) -> Verdict:
        """Judge an answer given in code: text, a number, or a list, array or dict of numbers.

        The result is true if the answer is right, and says why.
        """
        verdict = self._question.check(answer, homework=self._homework)
        self._verdict.value = note(verdict.message, "right" if verdict else "wrong")
        controls.show(self._verdict, True)
        if verdict:  # which holds the solution, so no help is left to give
            self._hint.disabled = self._solution.disabled = True
            controls.show(self._help, False)
        if self._bet:
            self._bet.placed = True
        return verdict

    def _ask(self, question: Question) -> None:
        self._question, self._hints_shown = question, 0
        self._text.value = text(self.question, "question")
        self._answer.value, self._answer.placeholder = "", question._wanted
        self._options.clear()
        self._options.offer({option: option for option in question.options})
        self._hint.disabled = self._solution.disabled = False
        helps = not self._homework and question._kind != "bet"
        shown = {
            self._options: question.options,
            self._typing: not question.options,
            self._hint: helps and question.hints,
            self._solution: helps and question._worked,
            self._helpers: helps and (question.hints or question._worked or self._versions),
            self._help: False,
            self._verdict: False,
        }
        for widget, wanted in shown.items():
            controls.show(widget, bool(wanted))

    def _ask_another(self) -> None:
        shuffled = Random().sample(range(len(self._versions)), len(self._versions))
        others = (self._versions[index] for index in shuffled)
        self._ask(next((q for q in others if repr(q) != repr(self._question)), self._question))

    def _choose(self, option: str) -> None:
        # A bet cannot be changed once the answer is out.
        final = self.check(option) or (self._question._kind == "bet" and not self._homework)
        self._options.offer({} if final else {o: o for o in self._question.options}, [option])

    def _check_typed(self) -> None:
        self.check(self._answer.value)

    def _hear_answer(self, _: object, message: dict[str, Any], __: object) -> None:
        if message.get("event") == "submit":
            self._check_typed()

    def _show_hint(self) -> None:
        self._hints_shown += 1
        self._hint.disabled = self._hints_shown >= len(self._question.hints)
        self._tell(" ".join(self._question.hints[: self._hints_shown]))

    def _show_solution(self) -> None:
        self._tell(self._question._solution)
        self._hint.disabled = self._solution.disabled = True

    def _tell(self, words: str) -> None:
        self._help.value = note(words)
        controls.show(self._help, True)

    def __repr__(self) -> str:
        return repr(self._question)

    def _repr_mimebundle_(self, **kwargs: object) -> dict[str, Any]:
        # For a notebook that is not running. ipywidgets cuts the plain text short, and Jupyter
        # breaks plain lines in the middle of a word.
        lines = escape(repr(self)).replace("\n", "<br>\n")
        still = {"text/plain": repr(self), "text/html": f'<p class="mathjax_ignore">{lines}</p>'}
        return {**super()._repr_mimebundle_(**kwargs), **still}
