"""A round of Flips. Each tile is settled only as it is flipped, so there is no secret to leak."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from kakerlaviz._core.language import _, current_language
from kakerlaviz._draw import art
from kakerlaviz._draw.piles import WIDTH, greens_in_words, piles
from kakerlaviz._draw.scene import Group, Scene, Target
from kakerlaviz._play.catalog import house_note
from kakerlaviz.classroom._activities.base import Activity
from kakerlaviz.classroom._activities.everyone import Round
from kakerlaviz.classroom._analysis.answers import Pair
from kakerlaviz.classroom._analysis.flips import (
    GOLD,
    Flips,
    last_pile,
    piles_in_words,
    turns_in_words,
)
from kakerlaviz.classroom._base import limits
from kakerlaviz.classroom._base import phone_text as words
from kakerlaviz.classroom._base.phone_view import Key, KeyGroup, PhonePage, picture
from kakerlaviz.classroom._store.records import recorded
from kakerlaviz.classroom._store.roster import Refused

_NEXT, _PILES_HEIGHT, _TILES_HEIGHT = "next", 270, 110
Counts = tuple[int, ...]
Tiles = tuple[str, str]
"""The rows that have shown green in one turn, and the row that has shown red, if one has."""


class FlipRound(Round):
    """An answer is one finished turn, so a student gives many. `answers` has only their last."""

    question: Flips

    def __post_init__(self) -> None:
        super().__post_init__()
        self.turns: list[tuple[int, int]] = []
        """Each turn's student and greens, in the order in which they ended."""
        self.by_student: dict[int, list[int]] = defaultdict(
            lambda: [0] * len(self.question.chances)
        )
        self._tiles: dict[int, Tiles] = {}
        self._revealed_counts: Counts = ()

    def from_phones(self) -> list[tuple[int, Pair]]:
        return [(student, (str(greens), "")) for student, greens in self.turns]

    def counts(self) -> Counts:
        """Count the room's turns by their greens, those on paper included."""
        (entered,) = self.question.counts(sum(self.entered.values(), ()))
        return tuple(map(sum, zip(entered.values(), *self.by_student.values(), strict=True)))

    def reveal(self) -> None:
        super().reveal()
        self._revealed_counts = self.counts()

    def awaits(self, student: int) -> bool:
        return self.is_open

    def step(self, student: int) -> str:
        """All of a turn is one step, so that quick flips count before their pages arrive."""
        return f"{sum(self.by_student.get(student, ()))} {self.is_open}"

    def picks_of(self, student: int) -> list[str]:
        full = len(self.turns) + sum(map(len, self.entered.values())) >= limits.SHEET_ROWS
        return _picks(self.question, self._lying(student)) if self.is_open and not full else []

    def _lying(self, student: int) -> Tiles:
        return self._tiles.get(student, ("", ""))

    def press(self, student: int, pick: str) -> None:
        greens, _red = self._lying(student)
        if pick not in self.picks_of(student):
            if pick not in (_NEXT, *greens):  # A second tap on the same thing is nobody's fault.
                raise Refused(_(words.NOT_ON_OFFER))
        elif pick == _NEXT:
            del self._tiles[student]
            self._roster.touch([student])
        else:
            face_down = self.question.rows - len(greens)
            self._flip(student, pick, self._rng.randrange(face_down) < self.question.reds)

    @recorded("flip")
    def _flip(self, student: int, row: str, red: bool) -> None:
        tiles = self._lying(student)
        greens = "" if _is_over(self.question, tiles) else tiles[0]
        known = student in self._roster.everyone
        if self.revealed or not known or row not in _picks(self.question, (greens, "")):
            raise LookupError(student)
        self._tiles[student] = tiles = (greens, row) if red else (greens + row, "")
        self._add(student, [len(tiles[0])] if _is_over(self.question, tiles) else [])

    def _add(self, student: int, greens: list[int]) -> None:
        for found in greens:
            self.question.check((str(found), ""), sent=True)
            self.answers[self._roster.everyone[student].number] = str(found), ""
            self.by_student[student][found] += 1
            self.turns.append((student, found))
        self._roster.touch([student])

    _give_back = recorded("turns")(_add)

    def forget(self, student: int) -> None:
        if not self.revealed:
            self.turns = [turn for turn in self.turns if turn[0] != student]
            for by_number in (self.answers, self.by_student, self._tiles):
                by_number.pop(student, None)

    def way_back(self, student: int) -> Callable[[], None]:
        greens = [found for whose, found in self.turns if whose == student]
        return lambda: self._give_back(student, greens) if self.is_open else None

    def page(self, student: int) -> PhonePage:
        if self.deleted or (self.revealed and not any(self._revealed_counts)):
            return Activity.page(self, student)
        own = tuple(self.by_student.get(student, [0] * len(self.question.chances)))
        if self.revealed:
            page = _comparison(self.question, own, self._revealed_counts)
            if any(other.simulated for other in self._roster.present):
                return page._replace(lines=(_("Simulated students, not real ones."), *page.lines))
            return page
        return _flipping(current_language(), self.question, own, self._lying(student))


def _is_over(question: Flips, tiles: Tiles) -> bool:
    return bool(tiles[1]) or len(tiles[0]) == question.rules.green_tiles


def _picks(question: Flips, tiles: Tiles) -> list[str]:
    face_down = [row for row in question.rules.letters if row not in tiles[0]]
    return [_NEXT] if _is_over(question, tiles) else face_down


def _own_piles(own: Counts) -> Scene:
    title = _("You: {turns}").format(turns=turns_in_words(sum(own)))
    return piles(own, title=title, height=_PILES_HEIGHT)


@lru_cache(maxsize=1024)
def _flipping(language: str, question: Flips, own: Counts, tiles: Tiles) -> PhonePage:
    """`language` only keys the cache."""
    (greens, red), picks, rows = tiles, _picks(question, tiles), question.rules.letters
    prompt = _("The tiles are shuffled. Flip one, and go on until you find a red.")
    if _NEXT in picks:
        ending = (
            _("Red! This turn found {greens}.")
            if red
            else _("No green is left! You found {greens}.")
        )
        prompt = ending.format(greens=greens_in_words(len(greens)))
    elif greens:
        prompt = _("{row} is green! Flip another tile.").format(row=greens[-1])
    scene, stride, y = _own_piles(own), WIDTH / len(rows), _PILES_HEIGHT + _TILES_HEIGHT / 2
    faces = dict.fromkeys(greens, art.GREEN_TILE) | {red: art.RED_TILE}
    spots = [
        Target(row, stride * (n + 0.5), y, stride, _TILES_HEIGHT) for n, row in enumerate(rows)
    ]
    laid = (Group((faces.get(s.pick, art.tile_back(s.pick)),), s.x, y, stride / 90) for s in spots)
    scene = scene._replace(
        height=_PILES_HEIGHT + _TILES_HEIGHT,
        pieces=(*scene.pieces, *laid),
        targets=tuple(spot for spot in spots if spot.pick in picks),
    )
    keys = tuple(Key(row, row if row in picks else None) for row in rows)
    onward = Key(_("Next turn"), _NEXT if _NEXT in picks else None)
    groups = KeyGroup("", keys), KeyGroup("", (onward,))
    return PhonePage(prompt, picture(scene, piles_in_words(own)), groups, _house_rules(question))


def _comparison(question: Flips, own: Counts, room: Counts) -> PhonePage:
    title = _("The room: {turns}").format(turns=turns_in_words(sum(room)))
    scene = piles(room, question.chances, title=title, height=_PILES_HEIGHT)
    prompt = last_pile(_("The room found {greens} in {share} of {turns}."), room)
    described = f"{title}. {piles_in_words(room)}"
    if any(own):
        prompt = last_pile(_("You found {greens} in {share} of {turns}."), own) + f" {prompt}"
        described = f"{piles_in_words(own)} {described}"
        above, rest = _own_piles(own), Group((scene.backdrop, *scene.pieces), 0, _PILES_HEIGHT + 10)
        scene = above._replace(height=2 * _PILES_HEIGHT + 10, pieces=(*above.pieces, rest))
    lines = _(GOLD), _("A few turns can fall any way. Many turns tend to come close to the gold.")
    return PhonePage(prompt, picture(scene, described), lines=(*lines, *_house_rules(question)))


def _house_rules(question: Flips) -> tuple[str, ...]:
    return (house_note(question.rules),) if question.rules.house_rules else ()
