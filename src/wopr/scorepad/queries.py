"""An entry that no hand could have produced is queried before it goes on the pad."""

from contextlib import suppress
from functools import lru_cache
from itertools import product

from wopr.core.cards import Card
from wopr.core.codes import MOST_DEADWOOD
from wopr.core.errors import WoprError
from wopr.core.result import score_counts
from wopr.core.rules import Rules
from wopr.scorepad.entry import Entry
from wopr.scorepad.pad import Pad


def query(pad: Pad, entry: Entry, is_next: bool = True) -> str | None:
    """What is wrong with it, if anything. Only the next hand is held against the seats."""
    if not entry.winners:
        return None
    return _of_points(pad, entry) or (_of_seats(pad, entry) if is_next else None)


def _of_points(pad: Pad, entry: Entry) -> str | None:
    # Points with no word after them may be any kind of win.
    kinds = _possible(pad.rules)
    possible = frozenset().union(*kinds.values()) if entry.kind == "knock" else kinds[entry.kind]
    if not possible:
        return f"These rules have no {entry.kind}."
    least, most = min(possible), max(possible)
    if pad.players.partners and not entry.partner:  # both tables together
        least, most = 1, 2 * most
    if least <= entry.points <= most:
        return None
    what = {"knock": "A hand", "gin": "Gin", "undercut": "An undercut"}[entry.kind]
    bonus = ", with its bonus" if entry.kind != "knock" else ""
    return f"{what} scores from {least} to {most}{bonus}, not {entry.points}."


def _of_seats(pad: Pad, entry: Entry) -> str | None:
    sides = pad.seats.sides(pad.rules)
    if tuple(sorted(entry.winners)) in sides:
        return None
    one, other = map(pad.players.spelled, sides)
    return f"This hand is {other} against {one}."


@lru_cache(maxsize=16)
def _possible(rules: Rules) -> dict[str, frozenset[int]]:
    found: dict[str, set[int]] = {"knock": set(), "gin": set(), "undercut": set()}
    upcards = Card.parse("KH"), Card.parse("KS")
    for case in product(range(11), (*range(12), MOST_DEADWOOD), upcards, (False, True)):
        with suppress(WoprError):
            kind, _, points = score_counts(rules, *case)
            found[kind].add(points)
    return {kind: frozenset(points) for kind, points in found.items()}
