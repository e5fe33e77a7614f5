"""`kv.exercise`: a question that checks its own answer."""

from __future__ import annotations

from typing import Any

from kakerlaviz._exercises.checking import Exercise, Verdict
from kakerlaviz._widgets.kit import controls
from kakerlaviz._widgets.kit.controls import ButtonRow, Html, note, text
from kakerlaviz._widgets.kit.screen import Screen


class ExerciseScreen(Screen):
    def __init__(self, exercise: Exercise) -> None:
        super().__init__("Exercise")
        self._exercise, self._hints_shown = exercise, 0
        self._answer = controls.TextField("Your answer", example=exercise.judge.wanted)
        self._answer.on_msg(self._guard(self._hear_answer))
        self._verdict, self._hints = Html("kv-live", "kv-hidden"), Html("kv-live", "kv-hidden")
        self._watch(
            lambda: controls.show(self._verdict, False), self._answer
        )  # it judged other text
        self._hint_button = self._button("Hint", self._hint)
        check = self._button("Check", self._check_typed, "kv-onward")
        answering = controls.row(controls.grown(self._answer), check, self._hint_button)
        if exercise.options:
            answering = self._options = ButtonRow(self, self._bet)
            answering.offer({option: option for option in exercise.options})
        self._lay_out(
            Html(value=text(exercise.question, "question")),
            answering,
            self._hints,
            self._verdict,
        )

    def check(self, answer: object) -> Verdict:
        """Judge an answer given in code: text, a number, or a list, array or dict of numbers.

        The result is true if the answer is right, and says why.
        """
        verdict = self._exercise.check(answer)
        self._verdict.value = note(verdict.message, "right" if verdict else "wrong")
        controls.show(self._verdict, True)
        return verdict

    def _bet(self, option: str) -> None:
        self.check(option)
        self._options.offer({}, [option])  # a bet cannot be changed once the answer is out

    def _check_typed(self) -> None:
        self.check(self._answer.value)

    def _hear_answer(self, _: object, message: dict[str, Any], __: object) -> None:
        if message.get("event") == "submit":
            self._check_typed()

    def _hint(self) -> None:
        self._hints_shown += 1
        hints = self._exercise.hints
        self._hints.value = note(" ".join(hints[: self._hints_shown]))
        self._hint_button.disabled = self._hints_shown >= len(hints)
        controls.show(self._hints, True)

    def __repr__(self) -> str:
        return "\n  ○ ".join([self._exercise.question, *self._exercise.options])

    def _repr_mimebundle_(self, **kwargs: object) -> dict[str, Any]:
        # ipywidgets cuts the plain text short, and that is all that a saved notebook keeps.
        return {**super()._repr_mimebundle_(**kwargs), "text/plain": repr(self)}
