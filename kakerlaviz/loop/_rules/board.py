"""The yard's size and the two dice: our assumptions, or a description of someone's own box."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Final, Literal

from kakerlaviz._core.checks import as_list, is_whole, quoted
from kakerlaviz._core.files import FileError, FilePath, read_text, write_text
from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import N_, _
from kakerlaviz.loop._rules import board_file
from kakerlaviz.loop._rules.track import PINK, YELLOW, Track, lay_track

ROACH: Final = "roach"
MAX_SIDE = MAX_FACES = 20
MAX_POINTS = 12

Face = int | Literal["roach"]

DIE_NAMES = {"points_die": N_("Points die"), "cockroach_die": N_("Cockroach die")}
_PATH_NAMES = {PINK: N_("Pink path"), YELLOW: N_("Yellow path")}
_SIDES = {
    "before_loop": N_("There must be 1 to {most} spaces before the loop, not {value}."),
    "after_loop": N_("There must be 1 to {most} spaces after the loop, not {value}."),
}


class BoardError(ValueError):
    """`sentence` is for a screen. Programs and files also get the `key` that is at fault."""

    def __init__(self, key: str, sentence: str) -> None:
        super().__init__(key, sentence)
        self.key, self.sentence = key, sentence

    def __str__(self) -> str:
        return f"{self.key}: {self.sentence}"


def _items(name: str, value: object, example: str, *, sets: bool = False) -> list[object]:
    if (items := as_list(value, sets=sets)) is None:
        message = _("{name} must be a list, such as {example}, not {value}.")
        raise ValueError(message.format(name=name, example=example, value=quoted(value)))
    return items


@dataclass(frozen=True)
class Path:
    """One coloured path. `safe` counts steps from the start along it, the loop included."""

    before_loop: int
    after_loop: int
    safe: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        for side, message in _SIDES.items():
            if not is_whole(spaces := getattr(self, side), 1, MAX_SIDE):
                raise BoardError(side, _(message).format(most=MAX_SIDE, value=quoted(spaces)))
            object.__setattr__(self, side, int(spaces))
        safe: list[int] = []
        last = self.before_loop + 1 + self.after_loop
        for given in _items("safe", self.safe, "[4, 12]", sets=True):
            if not is_whole(given, 1, last):
                message = _("A blue space must be one of the spaces 1 to {last}, not {value}.")
                raise BoardError("safe", message.format(last=last, value=quoted(given)))
            if (number := int(given)) == self.before_loop + 1:
                message = _("Space {number} is the loop, which cannot be blue.")
                raise BoardError("safe", message.format(number=number))
            if number in safe:
                message = _("Blue space {number} is listed twice.")
                raise BoardError("safe", message.format(number=number))
            safe.append(number)
        object.__setattr__(self, "safe", tuple(sorted(safe)))

    def resized(self, before_loop: int, after_loop: int) -> Path:
        """Each blue space stays on its side of the loop, and moves up if that gets too short."""

        def fitted(places: list[int], room: int) -> list[int]:
            kept = places[:room]
            return [min(at, room - len(kept) + rank) for rank, at in enumerate(kept, 1)]

        loop = self.before_loop + 1
        before = fitted([at for at in self.safe if at < loop], before_loop)
        after = fitted([at - loop for at in self.safe if at > loop], after_loop)
        return Path(before_loop, after_loop, (*before, *(before_loop + 1 + at for at in after)))


_OUR_PATH = Path(7, 7, (4, 12))


@dataclass(frozen=True, repr=False)
class Board:
    """A yard and its dice. `Board()` is the one we assume; `Board.load` reads your own."""

    points_die: tuple[int, ...] = (1, 1, 2, 2, 3, 4)
    cockroach_die: tuple[Face, ...] = (ROACH, ROACH, ROACH, 1, 2, 3)
    pink: Path = _OUR_PATH
    yellow: Path = _OUR_PATH

    def __post_init__(self) -> None:
        for die in DIE_NAMES:
            object.__setattr__(self, die, _die(die, getattr(self, die)))
        for colour in _PATH_NAMES:
            object.__setattr__(self, colour, read_path(colour, getattr(self, colour)))

    @classmethod
    def load(cls, path: FilePath) -> Board:
        """Read a board file, or raise a ValueError that says what is wrong with it."""
        text = read_text(path, board_file.MAX_BYTES)
        try:
            return cls.from_text(text)
        except ValueError as error:
            raise FileError(f"{path}: {error}") from error

    def save(self, path: FilePath) -> None:
        write_text(path, board_file.write(self.to_dict()))

    @classmethod
    def from_text(cls, text: str) -> Board:
        return cls.from_dict(board_file.parse(text))

    @classmethod
    def from_dict(cls, data: object) -> Board:
        return cls(**_exactly(("points_die", "cockroach_die", "pink", "yellow"), data))

    def to_dict(self) -> dict[str, Any]:
        return {
            "points_die": list(self.points_die),
            "cockroach_die": list(self.cockroach_die),
            "pink": asdict(self.pink) | {"safe": list(self.pink.safe)},
            "yellow": asdict(self.yellow) | {"safe": list(self.yellow.safe)},
        }

    @cached_property
    def track(self) -> Track:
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


def _die(key: str, die: object) -> tuple[Face, ...]:
    def refusal(message: str, **values: object) -> BoardError:
        return BoardError(key, f"{_(DIE_NAMES[key])}: {message.format(**values)}")

    given, has_symbol = _items(key, die, "[1, 2, 3]"), key == "cockroach_die"
    if not 1 <= len(given) <= MAX_FACES:
        message = _("It must have 1 to {most} faces, not {number}.")
        raise refusal(message, most=MAX_FACES, number=len(given))
    faces: list[Face] = []
    for face in given:
        if has_symbol and isinstance(face, str) and board_file.is_symbol(face):
            faces.append(ROACH)
        elif is_whole(face, 0 if has_symbol else 1, MAX_POINTS):
            faces.append(int(face))
        else:
            message = (
                _('Each face must be "roach" or a whole number from 0 to {most}, not {value}.')
                if has_symbol
                else _("Each face must be a whole number from 1 to {most}, not {value}.")
            )
            raise refusal(message, most=MAX_POINTS, value=quoted(face))
    if has_symbol and ROACH not in faces:
        raise refusal(_('It needs at least one "roach" face.'))
    return tuple(faces)


def read_path(colour: str, path: object) -> Path:
    """A `Path`, or a table of its fields, in which a blue space may go by its name: P4."""
    if isinstance(path, Path):
        return path
    name = _(_PATH_NAMES[colour])
    try:
        fields = _exactly((*_SIDES, "safe"), path)
        safe = _items("safe", fields.pop("safe"), "[4, 12]", sets=True)
        return Path(**fields, safe=tuple(_space_number(colour, space) for space in safe))
    except BoardError as error:
        raise BoardError(f"[{colour}] {error.key}", f"{name}: {error.sentence}") from None
    except ValueError as error:
        raise BoardError(f"[{colour}]", f"{name}: {error}") from None


def whose(board: Board, part: str = "board") -> str:
    return f"our assumed {part}" if board == OUR_BOARD else f"your {part}"


def blue_spaces(colour: str, path: Path) -> list[str]:
    return [f"{colour[0].upper()}{number}" for number in path.safe]


def _space_number(colour: str, space: object) -> Any:
    named = isinstance(space, str) and re.fullmatch(r"([py])([0-9]{1,3})", space.lower())
    if not named:
        return space
    if named[1] != colour[0]:
        message = _("{space} is on the other path.")
        raise BoardError("safe", message.format(space=named[0].upper()))
    return int(named[2])


def _exactly(keys: Sequence[str], table: object) -> dict[str, Any]:
    """`table` if it has just these keys. None is optional, so a cut-off file cannot pass."""
    if not isinstance(table, Mapping):
        message = _("Expected {keys}, not {value}.")
        raise ValueError(message.format(keys=listing(keys), value=quoted(table)))
    for key in table:
        if key not in keys:
            from difflib import get_close_matches

            guess = get_close_matches(str(key), keys, n=1, cutoff=0.5)
            message = (
                _("Unknown key {key}. Did you mean {guess}? Expected {keys}.")
                if guess
                else _("Unknown key {key}. Expected {keys}.")
            )
            meant = repr(guess[0]) if guess else ""
            raise ValueError(message.format(key=quoted(key), guess=meant, keys=listing(keys)))
    for key in keys:
        if key not in table:
            if key == "safe":
                raise ValueError(_("The blue spaces are missing. For none, write safe = []."))
            raise ValueError(_("{key} is missing.").format(key=key))
    return dict(table)


OUR_BOARD = Board()
