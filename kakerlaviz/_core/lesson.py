"""A lesson is a script for the real engine: each step holds the state that it starts from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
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
    """Writes a lesson: begin a step, play its moves, and ask about what the engine made of them.

    Set `state` between two steps to stage a position. `in_force` words a rule for this rule set.
    """

    def __init__(
        self, engine: Engine, names: Sequence[str], seat: int, in_force: Callable[[Rule], Rule]
    ) -> None:
        self._engine, self.names, self.seat, self.in_force = engine, tuple(names), seat, in_force
        self.state: Any = None
        self.steps: list[Step] = []
        self.events: list[Event] = []  # of the newest step

    def preview(self, *moves: Move | str) -> tuple[Any, list[Event]]:
        """The state and the events that these moves would lead to."""
        state, events = self.state, list[Event]()
        for move in moves:
            state, happened = self._engine.apply(state, self._engine.parse(str(move)))
            events += happened
        return state, events

    def skip(self, *moves: Move | str) -> None:
        """Play moves between two steps, unseen."""
        self.state = self.preview(*moves)[0]

    def step(self, title: str, text: str, *teaches: Rule) -> None:
        rules = tuple(map(self.in_force, teaches))
        self.steps.append(Step(title, text, self.state, self.seat, rules))
        self.events = []

    def quiz(self, text: str) -> None:
        number = 1 + sum(step.quiz for step in self.steps)
        self.step(_("Quiz, question {number}").format(number=number), text)
        self._amend(quiz=True)

    def play(self, *moves: Move | str) -> None:
        self.state, events = self.preview(*moves)
        self.events += events
        self._amend(moves=(*self.steps[-1].moves, *(self._engine.parse(str(m)) for m in moves)))

    def conclude(self, outcome: str) -> None:
        self._amend(outcome=outcome)

    def ask(self, text: str, truth: object) -> Callable[[object, str, str], None]:
        """Give a function that adds an answer. The one whose value is `truth` is right."""
        options: list[Option] = []

        def answer(value: object, words: str, why: str) -> None:
            options.append(Option(words, why, value == truth))
            self._amend(question=MultipleChoice(text, tuple(options)))

        return answer

    def _amend(self, **parts: Any) -> None:
        self.steps[-1] = self.steps[-1]._replace(**parts)

    def lesson(self, shortcut: tuple[str, int] | None = None) -> Lesson:
        for question in filter(None, (step.question for step in self.steps)):
            assert sum(option.right for option in question.options) == 1, question
        return Lesson(self.names, tuple(self.steps), shortcut)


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
