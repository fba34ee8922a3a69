"""Counting cards as a player would: outs, dead cards, and what the other hand could use."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from math import prod

from wopr.core import solver
from wopr.core.cards import DECK, Card, Hand, hand_of
from wopr.core.codes import HAND_SIZE
from wopr.core.moves import Move
from wopr.core.spread import Spread, arrange, deadwood
from wopr.core.view import View


@cache
def partners(card: Card) -> tuple[Hand, ...]:
    """Every two cards that make a meld with this one."""
    near = [other for other in DECK if other != card and abs(other.rank - card.rank) < 3]
    pairs = map(Hand, combinations(near, 2))
    return tuple(pair for pair in pairs if deadwood(pair + card) == 0)


def completing(card: Card, held: Hand) -> Hand:
    """The cards that would make a meld of `card` and one of `held`."""
    return Hand({third for pair in partners(card) if pair & held for third in pair - held})


def is_meldable(card: Card, held: Hand) -> bool:
    return any(not pair - held for pair in partners(card))


def meld_of(card: Card, hand: Hand) -> Hand | None:
    return next((meld for meld in arrange(hand).melds if card in meld), None)


def outs(hand: Hand, unseen: Hand) -> Hand:
    """The unseen cards that would go into a meld, and add no deadwood."""
    now = deadwood(hand)
    return Hand([card for card in unseen if deadwood(hand + card) <= now])


def after_drawing(hand: Hand, card: Card) -> int:
    """The least deadwood that ten cards can have once `card` has replaced one."""
    return min(deadwood(hand + card - thrown) for thrown in hand)


def gin_outs(hand: Hand, unseen: Hand) -> Hand:
    return Hand([card for card in unseen if after_drawing(hand, card) == 0])


def spread_of(view: View, knock: Move) -> Spread:
    assert knock.card
    kept = view.hand - knock.card
    return arrange(kept) if knock.melds is None else Spread(kept, knock.melds)


def open_layoffs(view: View, spread: Spread) -> Hand:
    return hand_of(solver.fitting(spread._sets, spread._runs)) & (view.unseen + view.known)


def open_partners(view: View, card: Card) -> list[Hand]:
    """The partners of a card that the opponent may be holding."""
    possible, hidden = view.unseen + view.known, HAND_SIZE - len(view.known)
    return [
        pair for pair in partners(card) if not pair - possible and len(pair - view.known) <= hidden
    ]


def danger(view: View, card: Card, belief: Mapping[Card, float]) -> float:
    """Roughly the chance that a discard melds for the opponent. It ranks facts, and is not told."""
    held = (
        prod(belief.get(each, 0.0) for each in pair - view.known)
        for pair in open_partners(view, card)
    )
    return 1 - prod(1 - chance for chance in held)


def shunned(view: View) -> list[tuple[Card, bool]]:
    """Cards that the opponent did not want, latest first, and whether it held and threw each."""
    found, top = [], view.first_upcard
    for seat, move, _ in view.history:
        top = move.card or top
        if top and seat != view.seat and move.kind in ("discard", "stock", "pass"):
            found.append((top, move.kind == "discard"))
    return [(card, threw) for card, threw in reversed(found) if card not in view.known]


def opponent_turns(view: View) -> int:
    return sum(seat != view.seat and move.kind == "discard" for seat, move, _ in view.history)
