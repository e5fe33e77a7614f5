"""The box's four tiles, for the few parts that take no others, and their refusal of the rest."""

from kakerlaviz._core.formatting import listing
from kakerlaviz._core.language import _
from kakerlaviz.duell._rules.model import Basic, DuellRules

STANDARD = Basic()
ROWS, ORDERS = STANDARD.letters, STANDARD.orders


def refusal(rules: DuellRules, part: str) -> str:
    """Empty for the standard tiles. `part` starts the sentence, and is translated already."""
    if (rules.rows, rules.reds) == (STANDARD.rows, STANDARD.reds):
        return ""
    changed = {
        "rows": _("{count} rows").format(count=rules.rows),
        "reds": _("{count} reds").format(count=rules.reds),
    }
    named = [
        f"{words} ({key}={getattr(rules, key)})"
        for key, words in changed.items()
        if key in rules.house_rules
    ]
    message = _("{part} needs four rows and one red, and cannot follow the house rule of {rule}.")
    return message.format(part=part, rule=listing(named))
