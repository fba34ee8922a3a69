"""`View`: all that one seat may know, and nothing else."""

from __future__ import annotations

from typing import Any

from wopr.core import bits, cards, chance
from wopr.core.cards import Hand
from wopr.core.codes import ALL_CARDS, NO_CARD, STOCK
from wopr.core.moves import Move
from wopr.core.position import Position


class View(Position):
    """One seat's knowledge of a deal. It is a snapshot, and holds no hidden card."""

    def __init__(self) -> None:
        self.seat = 0
        raise TypeError("a View comes from deal.view(seat) or game.view()")

    @property
    def hand(self) -> Hand:
        return cards.hand_of(self._hands[self.seat])

    @property
    def known(self) -> Hand:
        """The cards that the opponent took from the pile and still holds."""
        return cards.hand_of(self._known[1 - self.seat])

    @property
    def unseen(self) -> Hand:
        """The cards that are in the stock or hidden in the opponent's hand."""
        return cards.hand_of(self._unseen())

    @property
    def scores(self) -> tuple[int, int]:
        """This seat's hand points before this deal, then the opponent's."""
        return self._scores[self.seat], self._scores[1 - self.seat]

    @property
    def legal_moves(self) -> list[Move]:
        """Empty unless it is this seat's turn."""
        return self._legal() if self._turn == self.seat else []

    def _catch_up(self, position: Position) -> None:
        """Follow the same hand to this position. The one place where hidden cards are taken out."""
        other, told = 1 - self.seat, self._log_size
        self._copy_table(position)
        self._hands[other] = self._known[other]
        if self._turn == other:
            self._drawn = self._taken
        hidden = other << 3 | STOCK
        while told < self._log_size:
            entry = position._log[told]
            self._log[told] = entry | NO_CARD * (entry >> 6 == hidden)  # no branch to mispredict
            told += 1

    def _unseen(self) -> int:
        return ALL_CARDS & ~(self._hands[0] | self._hands[1] | self._pile_mask())

    def _hidden_count(self) -> int:
        """How many of the opponent's cards are unseen."""
        return bits.count(self._unseen()) - self._stock_size

    def _key(self, seed: int) -> int:
        """A seed for this very position, so that a bot needs no memory to be repeatable."""
        key = chance.mix(seed, self._hands[self.seat])
        return chance.mix(chance.mix(key, self._pile_mask()), self._log_size)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self._key(0))

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {self.hand}, {self.phase}, top {self.top}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return restored_view, (self._state(), self.seat)


def view_of(position: Position, seat: int) -> View:
    view = View.__new__(View)
    view._copy_setting(position)
    view.seat = seat
    view._catch_up(position)
    return view


def restored_view(state: tuple[Any, ...], seat: int) -> View:
    position = Position()
    position._restore(state)
    return view_of(position, seat)
