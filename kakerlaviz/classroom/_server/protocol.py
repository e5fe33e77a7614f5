"""What phones may say to the room, the guards on it, and what they are told. No network here.

Nothing is put in a phone's outbox until all that led to it is on the disk.
"""

from __future__ import annotations

import json
import re
import secrets
from collections import defaultdict
from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from kakerlaviz._core.files import FileError
from kakerlaviz._core.formatting import whole
from kakerlaviz._core.language import _, current_language
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import PhonePage, PhonePicture, to_message
from kakerlaviz.classroom._server.room import CODE_LENGTH, Room
from kakerlaviz.classroom._store.roster import Refused, Student

_SECONDS_OF_SILENCE = 8  # The page pings every 3 seconds.
_TAPS_REMEMBERED = 100

Secret = Annotated[str, Field(pattern=r"^[0-9a-f]{32,64}$")]


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Hello(_Message):
    do: Literal["hello"]
    secret: Secret


class _JoinRequest(_Message):
    do: Literal["join"]
    secret: Secret
    code: str
    name: str


class _Press(_Message):
    """The connection's secret settles the seat. A page counts `id` up from a random number."""

    do: Literal["press"]
    id: int
    step: str
    pick: str


class _Ping(_Message):
    do: Literal["ping"]


_Request = _Hello | _JoinRequest | _Press | _Ping
_REQUEST: TypeAdapter[_Request] = TypeAdapter(Annotated[_Request, Field(discriminator="do")])


class _WrongCode(Refused):
    pass


class TokenBucket:
    def __init__(self, most: float, a_second: float) -> None:
        self._most, self._a_second, self._left, self._when = most, a_second, most, 0.0

    def has_any(self, now: float) -> bool:
        self._left = min(self._most, self._left + max(0, now - self._when) * self._a_second)
        self._when = now
        return self._left >= 1

    def spend(self) -> None:
        self._left -= 1


def _message_bucket() -> TokenBucket:
    return TokenBucket(limits.MESSAGE_BURST, limits.MESSAGES_A_SECOND)


class Phone:
    """One connection. `wake` is called when there is something to `collect`."""

    def __init__(self, address: str, now: float, wake: Callable[[], None]) -> None:
        self.address, self.since, self.wake = address, now, wake
        self.heard = now
        self.student: Student | None = None
        self.bucket, self.refusals, self.closing = _message_bucket(), 0, False
        self.replies: list[dict[str, Any]] = []
        self.latest: tuple[str, str, str, PhonePage] | None = None
        """The name, step, language and page to show. A slow phone skips to the newest."""
        self._sent: tuple[str, str, str, PhonePage] | None = None
        self._picture: PhonePicture | None = None

    def collect(self) -> list[str]:
        messages, self.replies = self.replies, []
        if self.latest and self.latest != self._sent:
            name, step, language, page = self._sent = self.latest
            shown = to_message(page, self._picture)
            messages.append({"name": name, "step": step, "language": language, "page": shown})
            self._picture = page.picture or self._picture
        return [json.dumps(message, separators=(",", ":")) for message in messages]


class MessageHandler:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.trouble = ""
        """Why nothing can be stored just now, for the teacher."""
        self._phones: set[Phone] = set()
        self._seated: dict[int, Phone] = {}
        self._held: list[tuple[Phone, dict[str, Any]]] = []
        self._last_taps: dict[int, int] = {}
        self._buckets: dict[int, TokenBucket] = defaultdict(_message_bucket)
        self._guesses: dict[str, TokenBucket] = defaultdict(
            lambda: TokenBucket(limits.WRONG_CODES_A_MINUTE, limits.WRONG_CODES_A_MINUTE / 60)
        )

    def connect(self, phone: Phone) -> None:
        self._phones.add(phone)
        if len(self._phones) > limits.CONNECTIONS:
            self._dismiss(phone, {"refused": _(words.CROWDED)})

    def disconnect(self, phone: Phone) -> None:
        self._phones.discard(phone)
        if phone.student:
            del self._seated[phone.student.number]
            self.room.set_online(phone.student, False)
            phone.student = phone.latest = None

    def hear(self, phone: Phone, text: str, now: float) -> None:
        if phone.closing:
            return
        phone.heard = now
        if phone.student and not phone.student.online:
            self.room.set_online(phone.student, True)
        reply: dict[str, Any] = {}
        try:
            request = self._read(phone, text, now)
            if isinstance(request, _Press):
                reply["ack"] = request.id
            reply |= self._serve(phone, request, now)
            phone.refusals = 0
        except Refused as refusal:
            reply["refused"] = str(refusal)
            if isinstance(refusal, _WrongCode):  # an old link, perhaps: the page asks for the code
                reply["wrong_code"] = True
            phone.refusals += 1
        if max(phone.refusals, len(phone.replies)) >= limits.REFUSALS_IN_A_ROW:  # or left unread
            self._dismiss(phone, reply)
        else:
            self._held.append((phone, reply))

    def acknowledge(self) -> bool:
        """Store what has happened, and only then release the replies. False if that failed."""
        held, self._held = self._held, []
        try:
            self.room.journal.sync()
            self.trouble = ""
        except FileError as error:
            self.trouble = str(error)
        for phone, reply in held:  # an unacknowledged tap is sent again by its phone
            phone.replies.append({"refused": _(words.NOT_STORED)} if self.trouble else reply)
            phone.wake()
        return not self.trouble

    def publish(self, most: int | None = None) -> None:
        """Give a new page to each phone that may need one, or to the `most` that waited longest."""
        if not self.acknowledge():
            return
        room = self.room
        for number in list(islice(room.roster.stale, most)):
            del room.roster.stale[number]
            if number not in self._seated:
                continue
            phone, student = self._seated[number], room.roster.everyone[number]
            if student.removed:
                self.disconnect(phone)
                self._dismiss(phone, {"seated": False, "refused": _(words.REMOVED)})
            else:
                page = room.activity.page(number)
                phone.latest = student.name, room.step(number), current_language(), page
                phone.wake()

    def dismiss_the_idle(self, now: float) -> None:
        for phone in list(self._phones):
            if not phone.student and now - phone.since > limits.SECONDS_TO_JOIN:
                self._dismiss(phone, {})

    def notice_the_silent(self, now: float) -> None:
        """A phone that sleeps or loses the network closes nothing. Its table must still wait."""
        for phone in self._seated.values():
            silent = now - phone.heard > _SECONDS_OF_SILENCE
            if silent and phone.student and phone.student.online:
                self.room.set_online(phone.student, False)

    def _dismiss(self, phone: Phone, last_word: dict[str, Any]) -> None:
        self.disconnect(phone)
        phone.replies.append(last_word)
        phone.closing = True
        phone.wake()

    def _read(self, phone: Phone, text: str, now: float) -> _Request:
        if not phone.bucket.has_any(now):
            raise Refused(_(words.TOO_FAST).format(limit=limits.MESSAGES_A_SECOND))
        phone.bucket.spend()
        if len(text.encode(errors="replace")) > limits.MESSAGE_BYTES:
            raise Refused(_(words.TOO_LONG).format(limit=whole(limits.MESSAGE_BYTES)))
        try:
            return _REQUEST.validate_json(text)
        except ValidationError:
            raise Refused(_(words.UNREADABLE)) from None

    def _serve(self, phone: Phone, request: _Request, now: float) -> dict[str, Any]:
        if isinstance(request, _Ping):
            return {}
        if isinstance(request, _Press):
            if phone.student is None or phone.student.removed:
                raise Refused(_(words.JOIN_FIRST))
            return {"counted": self._press(phone.student.number, request)}
        if phone.student:
            return {"seated": True}
        if isinstance(request, _JoinRequest):
            self._check_code(phone.address, request.code, now)
            self.room.join(request.name, request.secret)
        student = self.room.find(request.secret)
        if student is None:
            return {"seated": False}
        if student.removed:
            return {"seated": False, "refused": _(words.REMOVED)}
        if earlier := self._seated.get(student.number):
            self._dismiss(earlier, {"refused": _(words.ELSEWHERE), "stop": True})
        self._seated[student.number] = phone
        phone.student, phone.bucket = student, self._buckets[student.number]
        self.room.set_online(student, True)
        return {"seated": True}

    def _press(self, student: int, tap: _Press) -> bool:
        """A phone repeats its taps until they are acknowledged, and each must count only once."""
        last = self._last_taps.get(student)
        if last is not None and last - _TAPS_REMEMBERED < tap.id <= last:
            return False
        self._last_taps[student] = tap.id
        return self.room.press(student, tap.step, tap.pick)

    def _check_code(self, address: str, typed: str, now: float) -> None:
        """The QR code's is too long to guess, so one guesser cannot shut a shared address out."""
        code = re.sub("[^A-Z0-9]", "", typed.upper())
        if len(code) > CODE_LENGTH and secrets.compare_digest(code, self.room.link_code):
            return
        guesses = self._guesses[address]
        if not guesses.has_any(now):
            raise Refused(_(words.TOO_MANY_CODES))
        if not secrets.compare_digest(code, self.room.code):
            guesses.spend()
            raise _WrongCode(_(words.WRONG_CODE))
