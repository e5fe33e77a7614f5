"""The yard's size and the two dice: our assumptions, or a description of someone's own box."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Final, Literal

from kakerlaviz._core.checks import as_list, quoted, whole_number
from kakerlaviz._core.files import FileError, FilePath, read_text, write_text
from kakerlaviz._core.phrases import listing
from kakerlaviz.loop import _board_file
from kakerlaviz.loop._track import Track, lay_track

ROACH: Final = "roach"
MAX_SIDE = MAX_FACES = 20
MAX_POINTS = 12

Face = int | Literal["roach"]


def _items(name: str, value: object, example: str, *, sets: bool = False) -> list[object]:
    if (items := as_list(value, sets=sets)) is None:
        raise ValueError(f"{name} must be a list, such as {example}, not {quoted(value)}.")
    return items


@dataclass(frozen=True)
class Path:
    """One coloured path. `safe` counts steps from the start along it, the loop included."""

    before_loop: int
    after_loop: int
    safe: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        for side in ("before_loop", "after_loop"):
            object.__setattr__(self, side, whole_number(side, getattr(self, side), 1, MAX_SIDE))
        last = self.before_loop + 1 + self.after_loop
        safe = [
            whole_number("safe: a blue space on this path", each, 1, last)
            for each in _items("safe", self.safe, "[4, 12]", sets=True)
        ]
        for number in safe:
            if number == self.before_loop + 1:
                raise ValueError(f"safe: space {number} is the loop, which cannot be blue.")
            if safe.count(number) > 1:
                raise ValueError(f"safe: space {number} is listed twice.")
        object.__setattr__(self, "safe", tuple(sorted(safe)))


_OUR_PATH = Path(7, 7, (4, 12))


@dataclass(frozen=True, repr=False)
class Board:
    """A yard and its dice. `Board()` is the one we assume; `Board.load` reads your own."""

    points_die: tuple[int, ...] = (1, 1, 2, 2, 3, 4)
    cockroach_die: tuple[Face, ...] = (ROACH, ROACH, ROACH, 1, 2, 3)
    pink: Path = _OUR_PATH
    yellow: Path = _OUR_PATH

    def __post_init__(self) -> None:
        points = tuple(
            whole_number("points_die: each face", face, 1, MAX_POINTS)
            for face in _faces("points_die", self.points_die)
        )
        faces = tuple(map(_cockroach_face, _faces("cockroach_die", self.cockroach_die)))
        if ROACH not in faces:
            raise ValueError('cockroach_die needs at least one "roach" face.')
        object.__setattr__(self, "points_die", points)
        object.__setattr__(self, "cockroach_die", faces)
        for colour in ("pink", "yellow"):
            object.__setattr__(self, colour, _path(colour, getattr(self, colour)))

    @classmethod
    def load(cls, path: FilePath) -> Board:
        """Read a board file, or raise a ValueError that says what is wrong with it."""
        text = read_text(path, _board_file.MAX_BYTES)
        try:
            return cls._from_text(text)
        except ValueError as error:
            raise FileError(f"{path}: {error}") from error

    def save(self, path: FilePath) -> None:
        write_text(path, self._to_text())

    @classmethod
    def _from_text(cls, text: str) -> Board:
        return cls._from_dict(_board_file.parse(text))

    def _to_text(self) -> str:
        return _board_file.write(self._to_dict())

    @classmethod
    def _from_dict(cls, data: object) -> Board:
        return cls(**_exactly(("points_die", "cockroach_die", "pink", "yellow"), data))

    def _to_dict(self) -> dict[str, Any]:
        return {
            "points_die": list(self.points_die),
            "cockroach_die": list(self.cockroach_die),
            "pink": asdict(self.pink) | {"safe": list(self.pink.safe)},
            "yellow": asdict(self.yellow) | {"safe": list(self.yellow.safe)},
        }

    @cached_property
    def _track(self) -> Track:
        pink, yellow = self.pink, self.yellow
        return lay_track(
            (pink.before_loop, pink.after_loop, pink.safe),
            (yellow.before_loop, yellow.after_loop, yellow.safe),
        )

    def __reduce__(self) -> tuple[type[Board], tuple[object, ...]]:
        return Board, (self.points_die, self.cockroach_die, self.pink, self.yellow)

    def __repr__(self) -> str:
        changed = (
            f"{name}={getattr(self, name)!r}"
            for name in self.__dataclass_fields__
            if getattr(self, name) != getattr(OUR_BOARD, name)
        )
        return f"Board({', '.join(changed)})"


def _faces(name: str, die: object) -> list[object]:
    faces = _items(name, die, "[1, 2, 3]")
    if not 1 <= len(faces) <= MAX_FACES:
        raise ValueError(f"{name} must have 1 to {MAX_FACES} faces, not {len(faces):,}.")
    return faces


def _cockroach_face(face: object) -> Face:
    if isinstance(face, str) and face.strip().lower() in (ROACH, "cockroach"):
        return ROACH
    return whole_number('cockroach_die: a face that is not "roach"', face, 0, MAX_POINTS)


def _path(colour: str, path: object) -> Path:
    if isinstance(path, Path):
        return path
    try:
        return Path(**_exactly(("before_loop", "after_loop", "safe"), path))
    except ValueError as error:
        raise ValueError(f"[{colour}] {error}") from error


def _exactly(keys: Sequence[str], table: object) -> dict[str, Any]:
    """`table` if it has just these keys. None is optional, so a cut-off file cannot pass."""
    if not isinstance(table, Mapping):
        raise ValueError(f"Expected {listing(keys)}, not {quoted(table)}.")
    for key in table:
        if key not in keys:
            from difflib import get_close_matches

            guess = get_close_matches(str(key), keys, n=1, cutoff=0.5)
            advice = f"Did you mean {guess[0]!r}? " if guess else ""
            raise ValueError(f"Unknown key {quoted(key)}. {advice}Expected {listing(keys)}.")
    for key in keys:
        if key not in table:
            advice = " For a path with no blue space, write safe = []." if key == "safe" else ""
            raise ValueError(f"{key} is missing.{advice}")
    return dict(table)


OUR_BOARD = Board()
