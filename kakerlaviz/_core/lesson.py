"""A lesson is a script for the real engine: each step holds the state that it starts from.

A step of a tour holds an experiment instead, which brings its own picture, buttons and sliders.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from kakerlaviz._core.language import _
from kakerlaviz._core.protocol import Engine, Event, Move, Rule, mover

if TYPE_CHECKING:
    from kakerlaviz._core.work import Work
    from kakerlaviz._draw.scene import Scene

Notes = dict[str, Any]
"""All that a learner has done in one experiment, as plain JSON. It never holds a secret."""


class Option(NamedTuple):
    """An answer, and why it is right or wrong."""

    text: str
    why: str
    right: bool = False


class MultipleChoice(NamedTuple):
    text: str
    options: tuple[Option, ...]


class Slider(NamedTuple):
    """It sets the note `name` to a whole number. `reading` says what `value` means."""

    name: str
    label: str
    low: int
    high: int
    value: int
    reading: str


class Showing(NamedTuple):
    """An experiment as it stands. `draw` is told how far the newest act has come, from 0 to 1."""

    draw: Callable[[float], Scene]
    described: str  # the picture in words
    text: str = ""  # what the learner has found, in place of the step's text
    prompt: str = ""
    buttons: Mapping[str, str] = MappingProxyType({})  # captions by pick
    sliders: tuple[Slider, ...] = ()
    done: bool = False
    tried: Collection[str] = ()  # the picks whose buttons have nothing new to show


class Experiment:
    """Something to try again and again. All that it remembers is in the notes that it is given."""

    def show(self, notes: Notes) -> Showing:
        raise NotImplementedError

    def act(self, notes: Notes, pick: str, luck: Random) -> float:
        """Note what a button does, and give the seconds that it takes to show."""
        notes[pick] = True
        return 1.0

    def slide(self, notes: Notes, name: str, value: int) -> None:
        notes[name] = value

    def preparation(self) -> Work[object] | None:
        """Give the slow work that must be done before `show`, if any is left."""
        return None


class Step(NamedTuple):
    """The learner answers `question`, if there is one, and then `moves` are played.

    The learner sits in `seat` and makes that seat's moves; the others' play themselves. A die
    shows the scripted face, whoever rolls it. `outcome` is read once all that is done.

    Before an `experiment`, the question is a bet: any answer goes, and the experiment settles it.
    """

    title: str
    text: str
    state: Any = None
    seat: int = 0
    teaches: tuple[Rule, ...] = ()
    question: MultipleChoice | None = None
    moves: tuple[Move, ...] = ()
    outcome: str = ""
    quiz: bool = False
    experiment: Experiment | None = None


class Lesson(NamedTuple):
    names: tuple[str, ...]
    steps: tuple[Step, ...]
    shortcut: tuple[str, int] | None = None
    """A button's caption and the step that it leads to, past what another lesson covers."""
    title: str = ""
    onward: Mapping[str, str] = MappingProxyType({})
    """Where a tour's last step leads: captions by "play", "explore", "table" or a tour's name."""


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
        self.luck = Random()
        self._notes: dict[str, Notes] = {}
        self.go_to(0)

    def snapshot(self) -> list[Any]:
        """Give the step, whether each first answer was right, and any notes, as plain JSON."""
        tries = {str(step): right for step, right in self.first_tries.items()}
        notes = {step: deepcopy(noted) for step, noted in self._notes.items() if noted}
        return [self.index, tries, notes] if notes else [self.index, tries]

    def restore(self, snapshot: Sequence[Any]) -> None:
        index, tries, *notes = snapshot
        self.first_tries = {int(step): bool(tries[step]) for step in tries if step.isdecimal()}
        self._notes = deepcopy(notes[0]) if notes else {}
        self.go_to(index)

    def go_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.lesson.steps) - 1))
        self.step = self.lesson.steps[self.index]
        self.state = self.step.state
        self.notes = self._notes.setdefault(str(self.index), {})
        self.question = None if "bet" in self.notes else self.step.question
        self._to_play = list(self.step.moves)

    @property
    def on_last_step(self) -> bool:
        return self.index + 1 == len(self.lesson.steps)

    @property
    def bet(self) -> Option | None:
        question = self.step.question
        return question.options[self.notes["bet"]] if question and "bet" in self.notes else None

    def showing(self) -> Showing:
        """Give this step's experiment as it stands. While a bet is open, only its picture shows."""
        assert self.step.experiment
        showing = self.step.experiment.show(self.notes)
        if self.question:
            still = showing.draw(1)._replace(targets=())
            return Showing(lambda _: still, showing.described, self.step.text, self.question.text)
        text = showing.text or self.step.text
        if showing.done and self.bet:
            verdict = _("You won your bet.") if self.bet.right else _("Surprise!")
            text = f"{verdict} {text}"
        return showing._replace(text=text)

    def act(self, pick: str) -> float:
        """Take a button or a tap on the picture, and give the seconds that it takes to show."""
        assert self.step.experiment
        showing = self.showing()
        if pick not in (*showing.buttons, *(target.pick for target in showing.draw(1).targets)):
            return 0
        return self.step.experiment.act(self.notes, pick, self.luck)

    def slide(self, name: str, value: int) -> None:
        assert self.step.experiment
        for slider in self.showing().sliders:
            if slider.name == name:
                value = max(slider.low, min(value, slider.high))
                self.step.experiment.slide(self.notes, name, value)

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
        if self.step.experiment:
            return not self.step.experiment.preparation() and self.showing().done
        return not self.question and not self._to_play

    def answer(self, option: Option) -> None:
        self.first_tries.setdefault(self.index, option.right)
        if self.step.experiment and self.question:
            self.notes["bet"] = self.question.options.index(option)
        if option.right or self.step.experiment:
            self.question = None

    def play_next(self) -> tuple[Event, ...]:
        self.state, events = self._engine.apply(self.state, self._to_play.pop(0))
        return events

    def quiz_score(self) -> tuple[int, int]:
        """Questions right at the first try, and questions in all."""
        quiz = [index for index, step in enumerate(self.lesson.steps) if step.quiz]
        return sum(self.first_tries.get(index, False) for index in quiz), len(quiz)
