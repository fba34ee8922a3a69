# cython: infer_types=True, nonecheck=False
"""`Memory`: what the players in a playout keep in mind of the moves, all of them public."""

from __future__ import annotations

from wopr.core import bits
from wopr.core.codes import DISCARD, NO_CARD, PASS, STOCK, TAKE
from wopr.core.position import Position

ONE = 1


class Memory:
    """For each seat: the cards `thrown` and `passed` over, and the value of the `last` one thrown.

    `lowness` runs from 0 to 40: a player who has lately thrown low cards is near the end. The bits
    of `took` say which turns began with a take, the latest lowest.
    """

    def __init__(self) -> None:
        self.thrown, self.passed, self._turns = [0] * 2, [0] * 2, [0] * 8
        self.last, self.lowness, self.took = [0] * 2, [0] * 2, [0] * 2

    def recall(self, position: Position) -> None:
        opened = position._log_size and position._log[0] >> 6 & 7 < DISCARD
        top = position._upcard if opened else NO_CARD
        for at in range(position._log_size):
            kind, card = position._log[at] >> 6 & 7, position._log[at] & 63
            self.saw(position._log[at] >> 9, kind, card, top)
            if kind == DISCARD:
                top = card

    def saw(self, seat: int, kind: int, card: int, top: int) -> None:
        """A seat made this move while `top` lay on the pile."""
        at = 4 * seat
        if kind == DISCARD:
            self.thrown[seat] |= ONE << card
            self.last[seat] = bits.value(card)
            self.lowness[seat] = self.lowness[seat] * 3 // 4 + 10 - self.last[seat]
            self._turns[at + 3], self._turns[at + 2] = self._turns[at + 2], self._turns[at + 1]
            self._turns[at + 1], self._turns[at] = self._turns[at] | ONE << card, 0
            return
        self.took[seat] = (2 * self.took[seat] + (kind == TAKE)) & 7
        if kind in (STOCK, PASS) and top != NO_CARD:
            self.passed[seat] |= ONE << top
            self._turns[at] |= ONE << top

    def lately(self, seat: int) -> int:
        """The cards that a seat threw or passed over in its last three turns."""
        at = 4 * seat
        return self._turns[at] | self._turns[at + 1] | self._turns[at + 2] | self._turns[at + 3]

    def copy_from(self, other: Memory) -> None:
        self.thrown, self.passed, self._turns = other.thrown[:], other.passed[:], other._turns[:]
        self.last, self.lowness, self.took = other.last[:], other.lowness[:], other.took[:]
