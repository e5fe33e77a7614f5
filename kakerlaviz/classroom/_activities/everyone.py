"""Everyone against everyone: one question of any kind, one answer each, and a reveal."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from kakerlaviz._core.formatting import local
from kakerlaviz._core.language import _, current_language
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._analysis.answers import Answer, Choices
from kakerlaviz.classroom._analysis.poll import AskedPoll
from kakerlaviz.classroom._analysis.roles import BLANK, ClassQuestion, Pair
from kakerlaviz.classroom._analysis.scores import Score, ranks
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import PhonePage
from kakerlaviz.classroom._store import records as stored
from kakerlaviz.classroom._store.journal import Journal
from kakerlaviz.classroom._store.roster import Refused, Roster

_BY_A_STUDENT = stored.Drafted, stored.Answered, stored.Chose, stored.Withdraw


class Round(Activity):
    def __init__(
        self, roster: Roster, journal: Journal, rng: Random, number: int, question: ClassQuestion
    ) -> None:
        super().__init__(roster, journal, rng)
        self.number, self.question = number, question
        self.revealed = self.deleted = False
        self.explained = False
        """Whether a poll's right option is out. Until then the class can discuss and vote again."""
        self.answers: dict[int, Pair] = {}
        self.entered: dict[stored.Way, tuple[Answer, ...]] = {}
        self.scores: list[Score | None] = []
        """One for each of `choices`, as of the last reveal."""
        self.reveals = 0
        self._drafts: dict[int, Pair] = {}
        self._standings: dict[int, tuple[int, Score]] = {}
        self._ranked = 0
        self._pages: dict[tuple[str, bool, Pair], PhonePage] = {}

    @property
    def is_open(self) -> bool:
        return not (self.revealed or self.deleted)

    @property
    def under_way(self) -> bool:
        return self.is_open and bool(self.answers or self.entered)

    def choices(self, *, named: bool = False) -> Choices:
        """The phones' answers come first. `named` gives the names even while they are hidden."""
        everyone, hidden = self._roster.everyone, self._roster.hide_names and not named
        answers = [
            Answer(
                self._roster.shown(n) if hidden else everyone[n].name,
                *answer,
                "simulated" if everyone[n].simulated else "phone",
            )
            for n, answer in self.answers.items()
        ]
        for entered in self.entered.values():
            answers += (each._replace(name="") for each in entered) if hidden else entered
        return Choices(tuple(answers))

    def enter(self, way: stored.Way, choices: Choices) -> None:
        others = sum(len(each) for other, each in self.entered.items() if other != way)
        if len(self.answers) + others + len(choices._answers) > limits.SHEET_ROWS:
            most = local(f"{limits.SHEET_ROWS:,}")
            raise ValueError(_("A round holds at most {most} answers.").format(most=most))
        self._record(stored.Entered.model_validate({"way": way, "answers": choices._answers}))

    def withdraw(self, student: int) -> Callable[[], None]:
        """The student may answer again. Returns the way to undo it, unless they have by then."""
        answer = self.place_of(student)
        self._record(stored.Withdraw(student=student))

        def undo() -> None:
            if answer and self.step(student) == "open":
                self._record(answer)

        return undo

    def reveal(self) -> None:
        self.revealed, self.reveals = True, self.reveals + 1
        self.scores = self.question.scores(self.choices()._answers)
        scored = [score for score in self.scores if score]
        places, self._ranked = ranks([score.mean for score in scored]), len(scored)
        self._standings = dict(zip(self.answers, zip(places, scored, strict=True), strict=False))

    def reopen(self) -> None:
        super().reopen()  # first, so that answers which were revealed all stay
        self.revealed = self.deleted = self.explained = False

    def apply(self, record: stored.Record) -> None:
        if isinstance(record, stored.Entered) and not self.revealed:
            answers = tuple(Answer(*each) for each in record.answers)
            for pair in {each.pair for each in answers}:
                self.question.checked(pair)
            self.entered[record.way] = answers
            if not answers:
                del self.entered[record.way]
            self._roster.touch([])
        elif isinstance(record, _BY_A_STUDENT) and not self.revealed:
            student = self._roster.everyone[record.student].number
            if isinstance(record, stored.Withdraw):
                self.forget(student)
            else:
                pair, sent = stored.answer_in(record, self.question)
                (self.answers if sent else self._drafts)[student] = pair
            self._roster.touch([student])
        else:
            super().apply(record)

    def forget(self, student: int) -> None:
        if not self.revealed:
            self.answers.pop(student, None)
            self._drafts.pop(student, None)

    def place_of(self, student: int) -> stored.Record | None:
        if self.revealed or student not in self.answers:
            return None
        return stored.answering(self.question, student, self.answers[student], sent=True)

    def step(self, student: int) -> str:
        return "open" if self.is_open and student not in self.answers else "done"

    def press(self, student: int, pick: str) -> None:
        draft = self._drafts.get(student, BLANK)
        if self.step(student) == "done" or not (made := self.question.press(draft, pick)):
            raise Refused(_(words.NOT_ON_OFFER))
        if made != (draft, False):
            self._record(stored.answering(self.question, student, made[0], sent=made[1]))

    def page(self, student: int) -> PhonePage:
        if self.deleted:
            return super().page(student)
        if self.step(student) == "open":
            return self._shared_page(self._drafts.get(student, BLANK), form=True)
        page = self._shared_page(self.answers.get(student, BLANK), form=False)
        if student not in self.answers:
            return page._replace(prompt=_(words.MISSED))
        if not self.revealed:
            return page._replace(prompt=_(words.ANSWERED))
        if student not in self._standings or (
            isinstance(self.question, AskedPoll) and not self.explained
        ):
            return page._replace(prompt=_(words.VOTES_ARE_IN))
        place, score = self._standings[student]
        rank = _(words.YOUR_RANK).format(rank=place, students=local(f"{self._ranked:,}"))
        prompt, *lines = self.question.verdict(score, rank, len(self.scores) == 1)
        return page._replace(prompt=prompt, lines=(*lines, *page.lines))

    def _shared_page(self, answer: Pair, *, form: bool) -> PhonePage:
        if (key := (current_language(), form, answer)) not in self._pages:
            self._pages[key] = (self.question.form if form else self.question.receipt)(answer)
        return self._pages[key]
