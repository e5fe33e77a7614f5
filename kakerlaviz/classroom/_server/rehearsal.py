"""Simulated students in a live room. They press what a phone would offer them."""

from __future__ import annotations

import secrets

from kakerlaviz._core.language import _
from kakerlaviz._play.table import offered
from kakerlaviz.classroom._activities.class_vs_bot import Machine
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._activities.tables import Tables
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._server.room import Room

_SECONDS_A_TAP = 0.7  # on average
_STAY_NAIVE = 0.55  # the share that learns nothing from one more reveal


class Rehearsal:
    def __init__(self, room: Room, students: int) -> None:
        self._room, self._students = room, []
        for number in range(1, students + 1):
            student = room.join(_(words.SIMULATED_NAME).format(number=number), secrets.token_hex())
            student.simulated = student.online = True
            self._students.append(student)

    def advance(self, seconds: float) -> None:
        rng = self._room.rng
        for student in self._students:
            ready = not student.removed and rng.random() < seconds / _SECONDS_A_TAP
            if ready and (picks := self._picks(student.number)):
                self._room.activity.press(student.number, rng.choice(picks))

    def _picks(self, student: int) -> list[str]:
        room, activity, turn = self._room, self._room.activity, None
        if isinstance(activity, Round) and activity.step(student) == "open":
            seen = sum(each.revealed and each.question == activity.question for each in room.rounds)
            return [activity.question.simulated_pick(1 - _STAY_NAIVE**seen, room.rng)]
        if isinstance(activity, Machine) and student not in activity.votes:
            turn = activity.ballot
        elif isinstance(activity, Tables) and student in activity.game_of:
            turn = activity.game_of[student].turn_of(student)
        return offered(turn) if turn else []
