"""The classic WOPR: predictable on purpose, so that a player can learn to read it."""

from __future__ import annotations

from wopr.bots.bot import Bot
from wopr.core import bits, moves, solver
from wopr.core.codes import BIG_GIN, DISCARD, KNOCK, LAST_OFFER, NO_CARD, PASS, STOCK, TAKE
from wopr.core.moves import Move
from wopr.core.view import View


class Classic(Bot):
    def move(self, view: View) -> Move:
        hand = view._hands[view.seat]
        if view._allows(KNOCK):
            if view._has_big_gin():
                return moves.move_of(BIG_GIN, NO_CARD)
            card = solver.best_discard(hand, view._throwable())
            may_knock = solver.least(hand ^ bits.bit(card)) <= view._most
            return moves.move_of(KNOCK if may_knock else DISCARD, card)
        if view._allows(TAKE) and (view._phase == LAST_OFFER or wants(hand, view._top())):
            return moves.move_of(TAKE, NO_CARD)
        return moves.move_of(STOCK if view._allows(STOCK) else PASS, NO_CARD)


def wants(hand: int, card: int) -> bool:
    """Whether the card goes straight into a meld and, after the best discard, saves deadwood."""
    eleven = hand | bits.bit(card)
    if not solver.meldable(eleven) & bits.bit(card):
        return False
    kept = eleven ^ bits.bit(solver.best_discard(eleven, hand))
    if solver.least(kept) >= solver.least(hand):
        return False
    # A card that only could be melded, by breaking up a better meld, does not count.
    sets = solver.default_sets(kept)
    return (sets | solver.runs_in(kept & ~sets)) & bits.bit(card) != 0
