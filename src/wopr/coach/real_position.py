"""A position at a real table, from the little that a player will type."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from wopr.coach.counting import after_drawing
from wopr.core import codes
from wopr.core.cards import CARDS, Card, Hand
from wopr.core.described import described_view, stock_size_for
from wopr.core.errors import PositionError, WoprError, quoted
from wopr.core.limits import needs_upcard
from wopr.core.notation import read_cards, tidy
from wopr.core.rules import Rules
from wopr.core.view import View, restored_view

_GUESSES = 12
_SCORE = re.compile(r"([0-9]{1,10})\s*(?:[-–:,;/ ]|to)\s*([0-9]{1,10})", re.IGNORECASE)


@dataclass(frozen=True)
class Description:
    """The options of `wopr advise`, as typed."""

    hand: str
    pile: str = ""
    known: str = ""
    taken: str | None = None
    upcard: str | None = None
    stock: int | None = None
    score: str | None = None


def read_position(given: Description, rules: Rules) -> tuple[View, list[str]]:
    """The position, and sentences that say what was taken for granted."""
    with _option("--hand"):
        hand = Hand.parse(given.hand)
    with _option("--pile"):
        pile = [CARDS[index] for index in read_cards(given.pile)]
    with _option("--known"):
        known = Hand.parse(given.known)
    with _option("--taken"):
        taken = None if given.taken is None else Card.parse(given.taken)
    with _option("--upcard"):
        upcard = None if given.upcard is None else Card.parse(given.upcard)
    if len(hand) not in (10, 11):
        raise PositionError(
            f"The hand has {len(hand)} cards. Give ten to ask about the draw, "
            "or eleven to ask about the discard."
        )
    if len(hand) == 11 and not pile and taken is None:
        raise PositionError(
            "The pile is empty only when its one card has just been taken. "
            "Name that card with --taken, or give the pile with --pile."
        )
    full = stock_size_for(pile, hand)
    stock = full if given.stock is None else given.stock
    first = upcard or (pile[0] if pile else taken) or min(hand)
    offered = stock == codes.FULL_STOCK and rules.first_upcard == "offer" and not known
    view = described_view(
        rules,
        hand,
        pile,
        phase=_phase(hand, stock, offered, rules),
        first_upcard=first,
        known=known,
        drawn=taken,
        taken=taken is not None,
        scores=_scores(given.score, rules),
    )
    _check_stock(stock, view)
    if view.phase == "last discard" and after_drawing(hand, pile[-1]) > view._most:
        raise PositionError(f"The stock is spent and {pile[-1]} gives no knock: the hand is dead.")
    view = _altered(view, stock)
    return view, [*_assumed(given, view, full - stock)]


def whole_positions(view: View) -> list[View]:
    """The position or, if part of its pile was not named, several with guesses for that part."""
    missing = stock_size_for(view.pile, view.hand) - view.stock_size
    if not missing:
        return [view]
    chance = random.Random(0)
    guesses = (chance.sample(list(view.unseen), missing) for _ in range(_GUESSES))
    return [_altered(view, view.stock_size, buried) for buried in guesses]


def _altered(view: View, stock: int, buried: Sequence[Card] = ()) -> View:
    setting, (*turn, _, takes), hands, pile, log = view._state()
    pile = [card._index for card in buried] + list(pile)
    return restored_view((setting, (*turn, stock, takes), hands, pile, log), view.seat)


def _phase(hand: Hand, stock: int, offered: bool, rules: Rules) -> int:
    if len(hand) == 11:
        return codes.DISCARDING
    if stock == codes.DEAD_STOCK and rules.last_discard:
        return codes.LAST_OFFER
    return codes.OFFERING if offered else codes.DRAWING


def _check_stock(stock: int, view: View) -> None:
    if stock > view.stock_size:
        raise PositionError(
            f"With {len(view.pile)} in the pile, the stock has at most {view.stock_size} cards, "
            f"not {stock}."
        )
    fewest = codes.DEAD_STOCK + (view.phase == "draw")
    if stock < fewest:
        raise PositionError(
            f"The stock must have at least {fewest} cards here: with {stock} the hand is dead."
        )


def _scores(text: str | None, rules: Rules) -> tuple[int, int]:
    found = _SCORE.fullmatch(tidy("0-0" if text is None else text))
    if not found:
        raise WoprError(f"--score is yours and then theirs, as in 35-60, not {quoted(text)}.")
    scores = int(found[1]), int(found[2])
    if max(scores) >= rules.target:
        raise PositionError(
            f"At {max(scores)} a game to {rules.target} is over. Give the target with --to."
        )
    return scores


def _assumed(given: Description, view: View, forgotten: int) -> Iterator[str]:
    if given.stock is None:
        yield f"The stock has {view.stock_size} cards, since the pile is taken to be whole."
    elif forgotten:
        yield f"The pile has {forgotten} more that you did not name, so some outs may be dead."
    if given.score is None:
        yield "The score is 0-0."
    if view.phase == "discard" and given.taken is None:
        yield "Your last card came from the stock."
    if view.phase == "offer":
        yield "The first upcard is on offer, and your opponent dealt."
    if given.upcard is None and needs_upcard(view.rules):
        yield f"The first upcard was {view.first_upcard}."


@contextmanager
def _option(name: str) -> Iterator[None]:
    try:
        yield
    except WoprError as error:
        raise type(error)(f"{name}: {error}") from None
