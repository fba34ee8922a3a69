"""`Card` and `Hand`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from wopr.core import bits
from wopr.core.codes import ALL_CARDS, SUITS
from wopr.core.errors import NotationError, quoted
from wopr.core.notation import card_name, read_cards


class Card:
    """One of the 52 cards. Cards sort by rank, ace low, then clubs, diamonds, hearts, spades."""

    def __init__(self, rank: int, suit: str) -> None:
        if rank not in range(1, 14) or suit not in tuple(SUITS):
            raise NotationError("A card has a rank from 1 to 13 and a suit of C, D, H or S.")
        self._index = 16 * SUITS.index(suit) + int(rank) - 1

    @staticmethod
    def parse(text: str) -> Card:
        """Read `7H`, `th`, `10♥` or `queen of spades`."""
        found = read_cards(text)
        if len(found) != 1:
            raise NotationError(f"Name one card, such as 7H; {quoted(text)} has {len(found)}.")
        return CARDS[found[0]]

    @property
    def rank(self) -> int:
        """1 for an ace, up to 13 for a king."""
        return (self._index & 15) + 1

    @property
    def suit(self) -> str:
        """`C`, `D`, `H` or `S`."""
        return SUITS[self._index >> 4]

    @property
    def value(self) -> int:
        """What the card counts as deadwood."""
        return bits.value(self._index)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self._index == other._index

    def __lt__(self, other: Card) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return (self.rank, self._index) < (other.rank, other._index)

    def __le__(self, other: Card) -> bool:
        return self == other or self.__lt__(other)

    def __hash__(self) -> int:
        return self._index

    def __str__(self) -> str:
        return card_name(self._index)

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.rank, self.suit)


DECK = tuple([Card(rank, suit) for rank in range(1, 14) for suit in SUITS])
CARDS = {card._index: card for card in DECK}


class Hand:
    """Some cards, in no order of their own: a hand, a meld, the cards not yet seen.

    It never changes. `+`, `-` and `&` make new hands, from hands, cards or their notation.
    """

    def __init__(self, cards: Cards = ()) -> None:
        self._mask = mask_of(cards)

    @staticmethod
    def parse(text: str) -> Hand:
        """Read cards parted by spaces, commas or semicolons."""
        return Hand([CARDS[index] for index in read_cards(text)])

    def __len__(self) -> int:
        return bits.count(self._mask)

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(self._mask))

    def __contains__(self, card: Card | str) -> bool:
        return self._mask & bits.bit(as_card(card)._index) != 0

    def __add__(self, other: Cards) -> Hand:
        return hand_of(self._mask | mask_of(other))

    def __sub__(self, other: Cards) -> Hand:
        return hand_of(self._mask & ~mask_of(other))

    def __and__(self, other: Cards) -> Hand:
        return hand_of(self._mask & mask_of(other))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._mask == other._mask

    def __hash__(self) -> int:
        return hash(self._mask)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"Hand.parse('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return Hand, (str(self),)


Cards = Hand | Card | str | Iterable[Card | str]


def as_card(card: Card | str) -> Card:
    return card if isinstance(card, Card) else Card.parse(card)


def hand_of(mask: int) -> Hand:
    hand = Hand.__new__(Hand)
    hand._mask = mask & ALL_CARDS
    return hand


def cards_in(mask: int) -> list[Card]:
    found = []
    for rank in range(13):
        for suit in range(4):
            if mask >> (16 * suit + rank) & 1:
                found.append(DECK[4 * rank + suit])  # noqa: PERF401 (typed loops compile to C)
    return found


def mask_of(cards: Cards) -> int:
    """The mask of anything that stands for cards."""
    if isinstance(cards, Hand):
        hand = cards
        return hand._mask
    if isinstance(cards, Card):
        return bits.bit(as_card(cards)._index)
    if isinstance(cards, str):
        return mask_of(Hand.parse(cards))
    mask = 0
    for each in cards:
        card = as_card(each)
        if mask & bits.bit(card._index):
            raise NotationError(f"{card} is there twice. A deck has one of each card.")
        mask |= bits.bit(card._index)
    return mask
