"""A lesson is a script for the real engine: each step holds the state that it starts from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Engine, Event, Move, Rule, mover


class Option(NamedTuple):
    """An answer, and why it is right or wrong."""

    text: str
    why: str
    right: bool = False


class MultipleChoice(NamedTuple):
    text: str
    options: tuple[Option, ...]


class Step(NamedTuple):
    """The learner answers `question`, if there is one, and then `moves` are played.

    The learner sits in `seat` and makes that seat's moves; the others' play themselves. A die
    shows the scripted face, whoever rolls it. `outcome` is read once all that is done.
    """

    title: str
    text: str
    state: Any
    seat: int
    teaches: tuple[Rule, ...] = ()
    question: MultipleChoice | None = None
    moves: tuple[Move, ...] = ()
    outcome: str = ""
    quiz: bool = False


class Lesson(NamedTuple):
    names: tuple[str, ...]
    steps: tuple[Step, ...]
    shortcut: tuple[str, int] | None = None
    """A button's caption and the step that it leads to, past what another lesson covers."""


class Script:
    """Writes a lesson step by step. Set `state` to stage a position, or `seat` to change chairs."""

    def __init__(self, engine: Engine, state: Any, names: Sequence[str], seat: int) -> None:
        self.engine, self.state, self.names, self.seat = engine, state, tuple(names), seat
        self._steps: list[Step] = []

    def skip(self, *moves: str) -> None:
        """Play moves between two steps, unseen."""
        self.state = self.preview(*moves)[0]

    def preview(self, *moves: str) -> tuple[Any, list[Event]]:
        """What the engine says that these moves would do."""
        state, events = self.state, list[Event]()
        for text in moves:
            state, happened = self.engine.apply(state, self.engine.parse(text))
            events += happened
        return state, events

    def step(
        self,
        title: str,
        text: str,
        *moves: str,
        teaches: Iterable[Rule] = (),
        ask: MultipleChoice | None = None,
        outcome: str = "",
    ) -> None:
        parsed = tuple(map(self.engine.parse, moves))
        step = Step(title, text, self.state, self.seat, tuple(teaches), ask, parsed, outcome)
        self._steps.append(step)
        self.skip(*moves)

    def quiz(self, text: str, ask: MultipleChoice, *moves: str) -> None:
        number = 1 + sum(step.quiz for step in self._steps)
        self.step(_("Quiz, question {number}").format(number=number), text, *moves, ask=ask)
        self._steps[-1] = self._steps[-1]._replace(quiz=True)

    def lesson(self) -> Lesson:
        return Lesson(self.names, tuple(self._steps))


def question(text: str, truth: object, *answers: tuple[object, str, str]) -> MultipleChoice:
    """Answers are (value, text, why). The right one has the value that the engine found."""
    options = tuple(Option(words, why, value == truth) for value, words, why in answers)
    if sum(option.right for option in options) != 1:
        raise ValueError(f"Exactly one answer to {text!r} must be {truth!r}.")
    return MultipleChoice(text, options)


class LessonProgress:
    """One learner's way through a lesson."""

    def __init__(self, engine: Engine, lesson: Lesson) -> None:
        self._engine, self.lesson = engine, lesson
        self.first_tries: dict[int, bool] = {}
        self.go_to(0)

    def go_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.lesson.steps) - 1))
        self.step = self.lesson.steps[self.index]
        self.state = self.step.state
        self.question = self.step.question
        self._to_play = list(self.step.moves)

    @property
    def next_move(self) -> Move | None:
        return self._to_play[0] if self._to_play and not self.question else None

    @property
    def learner_to_move(self) -> bool:
        move = self.next_move
        return move is not None and mover(self._engine, self.state, move) == self.step.seat

    @property
    def repeating(self) -> bool:
        """Whether the next move takes the same click as the one just played."""
        played = self.step.moves[: len(self.step.moves) - len(self._to_play)]
        return bool(played and self.next_move and played[-1].picks == self.next_move.picks)

    @property
    def done(self) -> bool:
        return not self.question and not self._to_play

    def answer(self, option: Option) -> None:
        self.first_tries.setdefault(self.index, option.right)
        if option.right:
            self.question = None

    def play_next(self) -> tuple[Event, ...]:
        self.state, events = self._engine.apply(self.state, self._to_play.pop(0))
        return events

    def quiz_score(self) -> tuple[int, int]:
        """Questions right at the first try, and questions in all."""
        quiz = [index for index, step in enumerate(self.lesson.steps) if step.quiz]
        return sum(self.first_tries.get(index, False) for index in quiz), len(quiz)
