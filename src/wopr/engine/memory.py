# cython: infer_types=True, nonecheck=False
"""`Memory`: what the playout policy keeps in mind of the other seat's moves."""

from __future__ import annotations

from wopr.core import bits
from wopr.core.codes import DISCARD, NO_CARD, PASS, STOCK
from wopr.core.position import Position


class Memory:
    """The cards `thrown` and `passed` over, and the value of the `last` one thrown.

    `lowness` runs from 0 to 40: a player who has lately thrown low cards is near the end.
    """

    def __init__(self) -> None:
        self.thrown = self.passed = self.last = self.lowness = 0

    def recall(self, position: Position, seat: int) -> None:
        """What `seat` saw. All of it is public, so either seat's view will do."""
        self.thrown = self.passed = self.last = self.lowness = 0
        top = (
            position._upcard
            if position._log_size and position._log[0] >> 6 & 7 < DISCARD
            else NO_CARD
        )
        for at in range(position._log_size):
            kind, card = position._log[at] >> 6 & 7, position._log[at] & 63
            if position._log[at] >> 9 != seat:
                self.saw(kind, card, top)
            if kind == DISCARD:
                top = card

    def _saw_thrown(self, card: int) -> None:
        self.thrown |= bits.bit(card)
        self.last = bits.value(card)
        self.lowness = self.lowness * 3 // 4 + 10 - self.last

    def saw(self, kind: int, card: int, top: int) -> None:
        """The other seat made this move while `top` lay on the pile."""
        if kind == DISCARD:
            self._saw_thrown(card)
        elif kind in (STOCK, PASS) and top != NO_CARD:
            self.passed |= bits.bit(top)

    def copy_from(self, other: Memory) -> None:
        self.thrown, self.passed = other.thrown, other.passed
        self.last, self.lowness = other.last, other.lowness
