"""`Move`, in the notation of records and of the engine protocol."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from wopr.core.cards import CARDS, Card, Cards, Hand, as_card
from wopr.core.codes import (
    BIG_GIN,
    DISCARD,
    KNOCK,
    MOVE_WORDS,
    NO_CARD,
    PASS,
    STOCK,
    TAKE,
    MoveKind,
)
from wopr.core.errors import NotationError, quoted
from wopr.core.notation import tidy


class Move:
    """`pass`, `take`, `stock`, `discard 7H`, `knock 7H`, or `gin` for Big Gin.

    A knock may name its spread: `knock 7H with 2H 3H 4H / KS KD KC`. It equals the plain knock.
    """

    def __init__(
        self, kind: str, card: Card | str | None = None, melds: Iterable[Cards] | None = None
    ) -> None:
        if isinstance(kind, str) and " " in kind.strip():
            raise NotationError(f"Give the card apart, or write Move.parse({quoted(kind)}).")
        if kind not in MOVE_WORDS:
            raise NotationError(
                f"{quoted(kind)} is not a move. "
                "The moves are pass, take, stock, discard 7H, knock 7H and gin."
            )
        if (card is None) == (kind in ("discard", "knock")):
            needs = f"a card, as in {kind} 7H" if card is None else "no card"
            raise NotationError(f"The move {kind} takes {needs}.")
        if melds is not None and kind != "knock":
            raise NotationError("Only a knock names its melds.")
        if isinstance(melds, str):
            melds = melds.split("/")
        named = None if melds is None else tuple(filter(None, map(Hand, melds)))
        self._code = MOVE_WORDS.index(kind) << 6 | (
            NO_CARD if card is None else as_card(card)._index
        )
        self.melds = named

    @staticmethod
    def parse(text: str) -> Move:
        if not isinstance(text, str):
            raise TypeError(f"a move is a Move or its text, not {type(text).__name__}")
        if text in _BY_NAME:
            return _BY_NAME[text]
        move, named, spread = " ".join(tidy(text).lower().split()).partition(" with")
        kind, _, card = move.partition(" ")
        return Move(kind, card or None, spread if named else None)

    @property
    def code(self) -> int:
        """Internal: the move as `codes` numbers it."""
        return self._code

    @property
    def kind(self) -> MoveKind:
        return MOVE_WORDS[self._code >> 6]

    @property
    def card(self) -> Card | None:
        """The card that a discard or a knock throws."""
        return CARDS.get(self._code & 63)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._code == other._code

    def __hash__(self) -> int:
        return self._code

    def __str__(self) -> str:
        text = self.kind if self.card is None else f"{self.kind} {self.card}"
        if self.melds is None:
            return text
        return f"{text} with {' / '.join(map(str, self.melds))}".rstrip()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.kind, self.card, self.melds)


class Event(NamedTuple):
    """A move that was made. `card` is the card drawn, taken or thrown, if it may be seen."""

    seat: int
    move: Move
    card: Card | None


_PLAIN = [Move(MOVE_WORDS[kind]) for kind in (PASS, TAKE, STOCK, BIG_GIN)] + [
    Move(MOVE_WORDS[kind], card) for kind in (DISCARD, KNOCK) for card in CARDS.values()
]
_BY_NAME = {str(move): move for move in _PLAIN}
_BY_CODE: list[Any] = [None] * 512
for _move in _PLAIN:
    _BY_CODE[_move._code] = _move


def move_of(kind: int, card: int) -> Move:
    """The shared move of this kind. `card` matters only to a discard or a knock."""
    move: Move = _BY_CODE[kind << 6 | (card if kind in (DISCARD, KNOCK) else NO_CARD)]
    return move


def as_move(move: Move | str) -> Move:
    return move if isinstance(move, Move) else Move.parse(move)
