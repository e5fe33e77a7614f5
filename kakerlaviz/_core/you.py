"""Sentences about a player. Someone who plays alone and has given no name is "you"."""

from __future__ import annotations

from kakerlaviz._core.language import N_, _

_TO_YOU = {
    "{name} wins!": N_("You win!"),
    "{name} lays the tiles face down.": N_("You lay the tiles face down."),
    "{name} lays four tiles face down.": N_("You lay four tiles face down."),
    "{name} flips {row}: red!": N_("You flip {row}: red!"),
    "{name} flips {row}: green!": N_("You flip {row}: green!"),
    "{name} rolls {points}.": N_("You roll {points}."),
    "{name} rolls {dice}: {steps}.": N_("You roll {dice}: {steps}."),
    "{name} rolls a cockroach!": N_("You roll a cockroach!"),
    "{name} misses.": N_("You miss."),
    "{name} moves {route}.": N_("You move {route}."),
    "{name}'s {points} was not moved in time, and is void.": N_("Your {points} came too late."),
    "{name} is the cockroach.": N_("You are the cockroach."),
    "In round {round}, {name} is the cockroach.": N_("In round {round}, you are the cockroach."),
    "{name} has {count} beetles home": N_("You have {count} beetles home"),
    "{name} has claimed {count} beetles": N_("You have claimed {count} beetles"),
    "{name}'s chance to win": N_("Your chance to win"),
    "The winning chance of {name}": N_("Your winning chance"),
    "{name} looks predictable:": N_("You look predictable:"),
}


def is_you(name: str) -> bool:
    return name == _("You")


def as_object(name: str) -> str:
    """Give the name as it reads after "toward"."""
    return _("you") if is_you(name) else name


def about(name: str, sentence: str, **fields: object) -> str:
    """Fill in a translated `sentence`. An order that begins "{name}: " needs no "you"."""
    if is_you(name):
        forms = {_(third): _(second) for third, second in _TO_YOU.items()}
        sentence = forms.get(sentence, sentence).removeprefix("{name}: ")
        sentence = sentence[0].upper() + sentence[1:]
    return sentence.format(
        name=name if sentence.startswith("{name}") else as_object(name), **fields
    )
