"""`Deal`: the state machine of one hand, which everything else drives."""

from __future__ import annotations

from typing import Any

from wopr.core import bits, cards, moves, solver, spread
from wopr.core import result as results
from wopr.core import view as views
from wopr.core.cards import CARDS, Card, Cards, Hand
from wopr.core.chance import Stream
from wopr.core.codes import (
    BIG_GIN,
    DEAD_STOCK,
    DISCARD,
    DISCARDING,
    DRAWING,
    FULL_STOCK,
    LAST_OFFER,
    MOST_TAKES,
    MUST_DRAW,
    MUST_KNOCK,
    NO_CARD,
    OFFERING,
    OVER,
    PASS,
    STOCK,
    TAKE,
)
from wopr.core.deck import Deck
from wopr.core.errors import (
    CardNotHeldError,
    JustTakenError,
    PositionError,
    WrongTimeError,
)
from wopr.core.moves import Move
from wopr.core.position import Position
from wopr.core.result import Result
from wopr.core.rules import Rules, as_rules
from wopr.core.spread import Spread
from wopr.core.view import View

ONE = 1
_WHAT_IS_OPEN = {
    OVER: "The hand is over.",
    OFFERING: "The first upcard is on offer: take it or pass.",
    MUST_DRAW: "Both players passed the upcard, so you must draw from the stock.",
    DRAWING: "Draw first: from the stock, or take the top discard.",
    LAST_OFFER: "Only the last discard is left: take it to knock, or pass.",
    DISCARDING: "You have drawn already: discard, or knock.",
    MUST_KNOCK: "The last discard is taken only to knock, so you must knock.",
}


class Deal(Position):
    """One hand of play between seats 0 and 1, from the deal to its `result`."""

    def __init__(
        self,
        deck: Deck | str,
        rules: Rules | str = "wopr",
        dealer: int = 1,
        scores: tuple[int, int] = (0, 0),
    ) -> None:
        points = int(scores[0]), int(scores[1])
        if min(points) < 0:
            raise PositionError("A score is 0 or more.")
        self._begin(deck, as_rules(rules), _seat(dealer), points)

    def _begin(self, deck: Deck | str, rules: Rules, dealer: int, scores: tuple[int, int]) -> None:
        stacked = deck if isinstance(deck, Deck) else Deck.parse(deck)
        order = stacked._order
        self._lay(rules, order[20], dealer, scores)
        for at in range(10):
            self._hands[0] |= ONE << order[at]
            self._hands[1] |= ONE << order[at + 10]
        self._throw(order[20])
        self._stock = stacked._order  # drawn from `_stock_size` cards before its end
        self._stock_size = FULL_STOCK
        self._phase = OFFERING if rules.first_upcard == "offer" else DRAWING
        self.result: Result | None = None

    @staticmethod
    def from_view(view: View, seed: int, opponent: Cards | None = None) -> Deal:
        """A deal that agrees with all that a seat has seen, its hidden cards dealt afresh.

        `opponent` names cards that the other hand must hold, beside those known.
        """
        if not isinstance(view, View):
            raise TypeError(f"expected a View, not {type(view).__name__}")
        if view.is_over or (view.turn != view.seat and view._phase in (LAST_OFFER, MUST_KNOCK)):
            raise PositionError("The hand is over for this seat: there is nothing to deal afresh.")
        named = Hand(() if opponent is None else opponent) - view.known
        if named - view.unseen:
            raise PositionError(f"The opponent cannot hold {named - view.unseen}.")
        if len(named) > view._hidden_count():
            raise PositionError(
                f"The opponent has {view._hidden_count()} hidden cards, not {len(named)}."
            )
        return redeal(view, named._mask, Stream(seed))

    @property
    def legal_moves(self) -> list[Move]:
        return self._legal()

    @property
    def scores(self) -> tuple[int, int]:
        """Each seat's hand points before this deal."""
        return self._scores

    def hand(self, seat: int) -> Hand:
        return cards.hand_of(self._hands[_seat(seat)])

    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock, top card first."""
        return tuple([CARDS[card] for card in self._stock[len(self._stock) - self._stock_size :]])

    def view(self, seat: int | None = None) -> View:
        """What a seat may know; by default, the seat to move."""
        return views.view_of(self, self._turn if seat is None else _seat(seat))

    def copy(self) -> Deal:
        twin = Deal.__new__(Deal)
        twin._copy_from(self)
        twin._stock = self._stock
        twin.result = self.result
        return twin

    def play(self, move: Move | str) -> None:
        """Make a move, or raise an `IllegalMoveError` and change nothing."""
        chosen = moves.as_move(move)
        self._play(chosen._code >> 6, chosen._code & 63, chosen.melds)

    def _play(self, kind: int, card: int, named: tuple[Hand, ...] | None) -> None:
        if not self._allows(kind):
            raise WrongTimeError(_WHAT_IS_OPEN[self._phase])
        seat = self._turn
        if kind == PASS:
            self._pass()
        elif kind == TAKE:
            card = self._take()
        elif kind == STOCK:
            card = self._stock[len(self._stock) - self._stock_size]
            self._stock_size -= 1
            self._receive(card)
        elif kind == BIG_GIN:
            self._declare_big_gin()
        elif not self._throwable() & ONE << card:
            self._refuse(card)
        elif kind == DISCARD:
            self._discard(card)
        else:
            self._knock(card, named)
        self._note(seat << 9 | kind << 6 | card)

    def _pass(self) -> None:
        if self._phase == LAST_OFFER:
            self._end(results.dead_hand(self._hands[0], self._hands[1]))
            return
        if self._turn == self._dealer:
            self._phase = MUST_DRAW
        self._turn = 1 - self._turn

    def _take(self) -> int:
        card = self._top()
        self._pile_size -= 1
        self._takes += 1
        self._taken = card
        self._known[self._turn] |= ONE << card
        self._receive(card)
        return card

    def _receive(self, card: int) -> None:
        self._hands[self._turn] |= ONE << card
        self._drawn = card
        self._phase = MUST_KNOCK if self._phase == LAST_OFFER else DISCARDING

    def _refuse(self, card: int) -> None:
        if card == self._taken:
            raise JustTakenError(
                f"You just took {CARDS[card]} from the pile, so it cannot go back this turn."
            )
        raise CardNotHeldError(f"You do not hold {CARDS[card]}.")

    def _release(self, card: int) -> None:
        self._hands[self._turn] &= ~(ONE << card)
        self._known[self._turn] &= ~(ONE << card)
        self._throw(card)
        self._drawn = self._taken = NO_CARD

    def _discard(self, card: int) -> None:
        self._release(card)
        self._turn = 1 - self._turn
        hand = self._hands[self._turn]
        if self._takes < MOST_TAKES and self._stock_size > DEAD_STOCK:
            self._phase = DRAWING
        elif (
            self._takes < MOST_TAKES
            and self.rules.last_discard
            and solver.discards_within(hand | ONE << card, hand, self._most)
        ):
            self._phase = LAST_OFFER
        else:
            self._end(results.dead_hand(self._hands[0], self._hands[1]))

    def _knock(self, card: int, named: tuple[Hand, ...] | None) -> None:
        kept = self._hands[self._turn] ^ ONE << card
        shown = spread.default_spread(kept) if named is None else Spread(cards.hand_of(kept), named)
        if shown._deadwood() > self._most:
            results.check_knock(shown, self.rules, self._upcard)
        self._release(card)
        self._show(shown)

    def _declare_big_gin(self) -> None:
        if not self._big_gin:
            raise WrongTimeError("These rules have no Big Gin. Name the card to throw.")
        shown = spread.default_spread(self._hands[self._turn])
        results.check_gin(shown)
        self._drawn = self._taken = NO_CARD
        self._show(shown)

    def _show(self, shown: Spread) -> None:
        defender = self._hands[1 - self._turn]
        self._end(results.settle(shown, defender, self._turn, self.rules, self._upcard))

    def _end(self, ending: Result) -> None:
        self.result = ending
        self._phase = OVER

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deal) and self.__reduce__() == other.__reduce__()

    def __repr__(self) -> str:
        return f"<Deal {self.hand(0)} | {self.hand(1)}, seat {self._turn}, {self.phase}>"

    def __reduce__(self) -> tuple[Any, ...]:
        stock = self._stock[len(self._stock) - self._stock_size :]
        return _restored_deal, (self._state(), stock, self.result)


def check_move(seen: View, move: Move) -> None:
    """Raise what `Deal.play` would. No hidden card bears on whether a move is legal."""
    Deal.from_view(seen, 0).play(move)


def moves_after_taking(seen: View) -> list[Move]:
    """What would be open to the mover with the top discard in hand."""
    deal = Deal.from_view(seen, 0)
    deal.play("take")
    return deal.legal_moves


def dealt(deck: Deck | str, rules: Rules, dealer: int, scores: tuple[int, int]) -> Deal:
    """`Deal`, with only the deck checked."""
    deal = Deal.__new__(Deal)
    deal._begin(deck, rules, dealer, scores)
    return deal


def redeal(seen: View, held: int, stream: Stream) -> Deal:
    """`Deal.from_view` unchecked: the opponent gets the unseen cards `held`, and then any."""
    pool = bytearray()
    rest = seen._unseen() & ~held
    while rest:
        pool.append(bits.lowest(rest))
        rest &= rest - 1
    stream.shuffle(pool)
    deal = Deal.__new__(Deal)
    deal._copy_from(seen)
    for at in range(len(pool) - seen._stock_size):
        held |= ONE << pool[at]
    deal._hands[1 - seen.seat] |= held
    deal._stock = bytes(pool)
    deal.result = None
    return deal


def _restored_deal(state: tuple[Any, ...], stock: bytes, ending: Result | None) -> Deal:
    deal = Deal.__new__(Deal)
    deal._restore(state)
    deal._stock = stock
    deal.result = ending
    return deal


def _seat(seat: int) -> int:
    if seat not in (0, 1):
        raise PositionError("The seats are 0 and 1.")
    return int(seat)
