"""Hands and knocks, one a line, as they are typed or saved from a spreadsheet."""

import re
from itertools import zip_longest

from wopr.core.cards import Card, Hand
from wopr.core.codes import HAND_SIZE
from wopr.core.errors import NotationError, PositionError
from wopr.core.notation import cards_mentioned, read_cards
from wopr.core.spread import Spread
from wopr.text.rows import cells

_BRACKETS = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_SLIP = re.compile(r"(?!\d+$)(?:(?:10\w|\w\w?)\b *)+|\w+ of \w+")  # meant for cards
_LABEL = re.compile(
    r"(?:(?:hand|deal|game|round) )?(?:#|no\.?|number|id)"
    r"|player|name|who|round|game|date|notes?|comments?|remarks?"
)
_UPCARD = re.compile(r"up.?card")


def is_heading(line: str) -> bool:
    """Words, not mistyped cards. A title may still say `as` or `ad`."""
    found = cards_mentioned(line)
    return found < 3 and len(re.findall(r"[^\W\d_]{3,}", line)) > found


def is_whole_hand(text: str) -> bool:
    return cards_mentioned(text) >= HAND_SIZE


class _Rows:
    """A header tells which cells hold no cards, and which holds the upcard."""

    def __init__(self) -> None:
        self._heads: list[str] = []

    def is_heading(self, line: str) -> bool:
        if not is_heading(line):
            return False
        self._heads = [cell.lower() for cell in cells(line)]
        return True

    def _parts(self, line: str) -> list[str]:
        """Those that hold cards, the upcard last."""
        row = cells(line)
        if "|" in line or not 2 <= len(row) <= len(self._heads):  # then no header fits it
            return parts_of(line)
        pairs = [pair for pair in zip_longest(self._heads, row, fillvalue="") if not _labels(*pair)]
        pairs.sort(key=lambda pair: bool(_UPCARD.search(pair[0])))
        return _without_remarks([cell for _, cell in pairs if cell])


class HandReader(_Rows):
    def read(self, line: str) -> Hand:
        """Ten or eleven cards."""
        try:
            hand = Hand.parse(line if len(self._heads) < 2 else " ".join(self._parts(line)))
        except NotationError:
            hand = Hand.parse(" ".join(self._parts(line)))
        if len(hand) not in (HAND_SIZE, HAND_SIZE + 1):
            raise PositionError(f"A hand has 10 cards, or 11 after the draw; this has {len(hand)}.")
        return hand


class KnockReader(_Rows):
    """Reads `KNOCKER | DEFENDER`, and perhaps `| UPCARD`. A header may put the defender first."""

    def __init__(self) -> None:
        super().__init__()
        self._defender_first = False

    def read(self, line: str) -> tuple[Spread | Hand, Hand, Card | None] | None:
        """None for a header."""
        seats = re.findall("knocker|defender", line.lower())
        if len(set(seats)) == 2 and self.is_heading(line):
            self._defender_first = seats[0] == "defender"
            return None
        parts = self._parts(line)
        has_upcard = any(map(_UPCARD.search, self._heads))
        if len(parts) in (2 * HAND_SIZE, 2 * HAND_SIZE + has_upcard):  # a card in each cell
            first, second = parts[:HAND_SIZE], parts[HAND_SIZE : 2 * HAND_SIZE]
            parts = [" ".join(first), " ".join(second), *parts[2 * HAND_SIZE :]]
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
    return _without_remarks(parts)


def _labels(head: str, cell: str) -> bool:
    """Whether a cell is a name, a number or a note. Under `Hand` it may be either that or cards."""
    if head in ("hand", "deal"):
        return cell.isdecimal()
    return bool(_LABEL.fullmatch(head)) and not is_whole_hand(cell)


def _without_remarks(parts: list[str]) -> list[str]:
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
