"""Hands and knocks, one a line, as they are typed or saved from a spreadsheet."""

import re

from wopr.core.cards import Card, Hand
from wopr.core.codes import HAND_SIZE
from wopr.core.errors import NotationError, PositionError
from wopr.core.notation import cards_mentioned, read_cards
from wopr.core.spread import Spread
from wopr.text.rows import cells

_BRACKETS = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_SLIP = re.compile(r"(?!\d+$)(?:(?:10\w|\w\w?)\b *)+|\w+ of \w+")  # meant for cards


def is_heading(line: str) -> bool:
    """Words, not mistyped cards. A title may still say `as` or `ad`."""
    found = cards_mentioned(line)
    return found < 3 and len(re.findall(r"[^\W\d_]{3,}", line)) > found


def is_whole_hand(text: str) -> bool:
    return cards_mentioned(text) >= HAND_SIZE


def read_hand(line: str) -> Hand:
    """Ten or eleven cards."""
    try:
        hand = Hand.parse(line)
    except NotationError:
        hand = Hand.parse(" ".join(parts_of(line)))
    if len(hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise PositionError(f"A hand has 10 cards, or 11 after the draw; this has {len(hand)}.")
    return hand


class KnockReader:
    """Reads `KNOCKER | DEFENDER`, and perhaps `| UPCARD`. A header may put the defender first."""

    def __init__(self) -> None:
        self._defender_first = False

    def read(self, line: str) -> tuple[Spread | Hand, Hand, Card | None] | None:
        """None for a header."""
        seats = re.findall("knocker|defender", line.lower())
        if len(set(seats)) == 2 and is_heading(line):
            self._defender_first = seats[0] == "defender"
            return None
        parts = parts_of(line)
        if len(parts) == 2 * HAND_SIZE:  # a card in each cell
            parts = [" ".join(parts[:HAND_SIZE]), " ".join(parts[HAND_SIZE:])]
        if len(parts) not in (2, 3):
            raise NotationError("A knock is written: the knocker's ten cards | the defender's ten.")
        knocker, defender = parts[1::-1] if self._defender_first else parts[:2]
        upcard = Card.parse(parts[2]) if len(parts) == 3 else None
        return _as_shown(knocker), Hand.parse(defender), upcard


def parts_of(line: str) -> list[str]:
    """What stands between the bars, or else in the cells. Beside a whole hand may stand notes."""
    if "|" in line:
        parts = [_without_notes(part) for part in line.strip(' \t,;"').strip("|").split("|")]
    else:
        parts = [cell for cell in cells(line) if cell]
    notes = [part for part in parts if _is_note(part)]
    if notes and any(map(is_whole_hand, parts)):
        return [part for part in parts if part not in notes]
    return parts


def _without_notes(text: str) -> str:
    return text if _is_cards(text) else " ".join(parts_of(text.replace('"', "")))


def _as_shown(text: str) -> Spread | Hand:
    """Brackets name the melds, unless they go round the whole hand."""
    hand, melds = Hand.parse(text), _BRACKETS.findall(text)
    return Spread(hand, melds) if melds and not is_whole_hand(melds[0]) else hand


def _is_cards(text: str) -> bool:
    try:
        read_cards(text)
    except NotationError:
        return False
    return True


def _is_note(cell: str) -> bool:
    """Words with few cards among them."""
    if _is_cards(cell) or _SLIP.fullmatch(cell):
        return False
    found = cards_mentioned(cell)
    return found < 5 and 2 * found < len(cell.split())
