"""The words that mark a row as something other than a hand."""

import re
from enum import Enum, auto

from wopr.scorepad.players import Players
from wopr.scorepad.sheets.header import words_of


class Label(Enum):
    TOTAL = auto()  # checked, and the end of the hands
    SUBTOTAL = auto()  # checked
    SUMMARY = auto()  # passed over
    EXTRA = auto()  # points that belong to no hand


_AVERAGE = "average|avg"
# The first that fits wins. A note on a hand might say those marked False, so they count only
# where a hand's number would stand.
_FORMS = (
    (
        Label.SUMMARY,
        f"diff|difference|margin|{_AVERAGE}|(hands|games) won|total (hands|wins)",
        True,
    ),
    (Label.SUBTOTAL, "sub ?totals?|(running|page) totals?|so far", True),
    (Label.TOTAL, r"totals?(?! +(box|bonus|gins))|sums?|final (score|result)s?", True),
    (Label.EXTRA, "bonus(es)?|carried|brought|handicap|penalty|shutout", False),
    (
        Label.SUMMARY,
        "hands|wins?|won|winner|box(es)?|gins|leads?|ahead|owe[sd]|best|highest|spread|balance|net|gap",
        False,
    ),
    (Label.TOTAL, "final|result|totals?", False),
)
_FILLERS = (
    r"points?|pts|scores?|grand|game|gin|line|undercut|for|of|per hand|by|after|to|number|forward"
    r"|over|the|is|all|hands|with|incl|including|[\d\W]+"
)


def label_in(cell: str, players: Players, heads_row: bool) -> Label | None:
    """`heads_row` says that the cell is where a hand's number or date would be."""
    words = words_of(cell)
    for name in () if players.find(cell) else players.people:
        words = re.sub(rf"(?<!\S){re.escape(words_of(name))}s?(?!\S)", " ", words)
    forms = [(label, form) for label, form, anywhere in _FORMS if anywhere or heads_row]
    known = "|".join([*(form for _, form in forms), _FILLERS])
    if re.sub(rf"(?<!\S)({known})(?!\S)", "", words).strip():
        return None
    return next((label for label, form in forms if re.search(rf"\b({form})\b", words)), None)


def is_average(cell: str) -> bool:
    """Of the summaries' words, this is the one that people also say of a hand."""
    return bool(re.fullmatch(_AVERAGE, words_of(cell)))
