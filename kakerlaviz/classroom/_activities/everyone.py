"""Everyone against everyone: one question of any kind, one answer each, and a reveal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from kakerlaviz._core.formatting import whole
from kakerlaviz._core.language import _, current_language
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._analysis.answers import BLANK, Answer, Choices, Pair
from kakerlaviz.classroom._analysis.roles import ClassQuestion, Score, ranks
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import PhonePage
from kakerlaviz.classroom._store.records import recorded
from kakerlaviz.classroom._store.roster import Refused

Way = Literal["hands", "spreadsheet"]


@dataclass(eq=False)
class Round(Activity):
    number: int
    question: ClassQuestion

    def __post_init__(self) -> None:
        self.revealed = self.deleted = False
        self.explained = False
        """Whether a poll's right option is out. Until then the class can discuss and vote again."""
        self.answers: dict[int, Pair] = {}
        self.entered: dict[Way, tuple[Answer, ...]] = {}
        self.scores: list[Score | None] = []
        """One for each of `choices`, as of the last reveal."""
        self.reveals = 0
        self._drafts: dict[int, Pair] = {}
        self._restarts: Counter[int] = Counter()
        self._standings: dict[int, tuple[int, Score]] = {}
        self._ranked = 0
        self._pages: dict[tuple[str, bool, Pair], PhonePage] = {}

    @property
    def is_open(self) -> bool:
        return not (self.revealed or self.deleted)

    @property
    def under_way(self) -> bool:
        return self.is_open and bool(self.answers or self.entered)

    def awaits(self, student: int) -> bool:
        return self.is_open and student not in self.answers

    def from_phones(self) -> list[tuple[int, Pair]]:
        return [*self.answers.items()]

    def choices(self, *, named: bool = False) -> Choices:
        """The phones' answers come first. `named` gives the names even while they are hidden."""
        everyone, hidden = self._roster.everyone, self._roster.hide_names and not named
        answers = [
            Answer(
                self._roster.shown(n) if hidden else everyone[n].name,
                *answer,
                "simulated" if everyone[n].simulated else "phone",
            )
            for n, answer in self.from_phones()
        ]
        for entered in self.entered.values():
            answers += (answer._replace(name="") for answer in entered) if hidden else entered
        return Choices(tuple(answers))

    def enter(self, way: Way, choices: Choices) -> None:
        others = sum(len(answers) for other, answers in self.entered.items() if other != way)
        if len(self.from_phones()) + others + len(choices.answers) > limits.SHEET_ROWS:
            most = whole(limits.SHEET_ROWS)
            raise ValueError(_("A round holds at most {most} answers.").format(most=most))
        self._enter(way, choices.answers)

    @recorded("entered")
    def _enter(self, way: Way, answers: Sequence[Answer]) -> None:
        """They replace those that came the same way, so none at all withdraws those."""
        for pair in {answer.pair for answer in answers}:
            self.question.check(pair, sent=False)
        self.entered[way] = tuple(answers)
        if not answers:
            del self.entered[way]
        self._roster.touch([])

    @recorded("withdraw")
    def withdraw(self, student: int) -> None:
        self.forget(student)
        self._roster.touch([student])

    def _take(self, student: int, choices: Pair, sent: bool) -> None:
        if self.revealed or student not in self._roster.everyone:
            raise LookupError(student)
        self.question.check(choices, sent)
        (self.answers if sent else self._drafts)[student] = choices
        self._roster.touch([student])

    _choose = recorded("choice")(_take)

    @recorded("draft")
    def _draft_of_version_1(self, student: int, hide: str, flips: str) -> None:
        self._take(student, (hide, flips), sent=False)

    @recorded("answer")
    def _answer_of_version_1(self, student: int, hide: str, order: str) -> None:
        self._take(student, (hide, order), sent=True)

    def reveal(self) -> None:
        self.revealed, self.reveals = True, self.reveals + 1
        self.scores = self.question.scores(self.choices().answers)
        scored = [score for score in self.scores if score]
        places, self._ranked = ranks([score.mean for score in scored]), len(scored)
        self._standings = dict(zip(self.answers, zip(places, scored, strict=True), strict=False))

    def reopen(self) -> None:
        super().reopen()  # first, so that answers which were revealed all stay
        self.revealed = self.deleted = self.explained = False

    def forget(self, student: int) -> None:
        if not self.revealed:
            self.answers.pop(student, None)
            self._drafts.pop(student, None)
            self._restarts[student] += 1

    def way_back(self, student: int) -> Callable[[], None]:
        answer = self.answers.get(student)
        return lambda: (
            self._choose(student, answer, True) if answer and self.awaits(student) else None
        )

    def step(self, student: int) -> str:
        return f"open {self._restarts[student]}" if self.awaits(student) else "done"

    def press(self, student: int, pick: str) -> None:
        """A pick is a whole draft or answer, so an earlier tap that is lost cannot alter it."""
        verb, *letters = pick.split(" ")
        sent = verb == "answer"
        choices = self.question.read(letters, sent) if sent or verb == "draft" else None
        if not (choices and self.awaits(student)):
            raise Refused(_(words.NOT_ON_OFFER))
        self._choose(student, choices, sent)

    def page(self, student: int) -> PhonePage:
        if self.deleted:
            return super().page(student)
        if self.awaits(student):
            return self._shared_page(self._drafts.get(student, BLANK), form=True)
        page = self._shared_page(self.answers.get(student, BLANK), form=False)
        if student not in self.answers:
            return page._replace(prompt=_("This round is over. You can play the next one."))
        if not self.revealed:
            return page._replace(prompt=_("Your answer is in. Wait for the reveal."))
        held_back = self.question.waits_for_explaining and not self.explained
        if held_back or student not in self._standings:
            return page._replace(prompt=_("The votes are in. Watch the teacher's screen."))
        place, score = self._standings[student]
        ranked = whole(self._ranked)
        rank = _("Your rank is {rank} of {students}.").format(rank=place, students=ranked)
        prompt, *lines = self.question.verdict(score, rank, len(self.scores) == 1)
        return page._replace(prompt=prompt, lines=(*lines, *page.lines))

    def _shared_page(self, answer: Pair, *, form: bool) -> PhonePage:
        if (key := (current_language(), form, answer)) not in self._pages:
            self._pages[key] = (self.question.form if form else self.question.receipt)(answer)
        return self._pages[key]
