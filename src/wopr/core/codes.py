"""The small numbers that the compiled modules use in place of objects.

A card is `16 * suit + rank`, with ranks from 0 (ace) and suits in the order of `SUITS`. A set of
cards is a mask with those bits set. A move is `kind << 6 | card`; in a log, `seat << 9` is added.
"""

from typing import Literal

Suit = Literal["C", "D", "H", "S"]
MoveKind = Literal["pass", "take", "stock", "discard", "knock", "gin"]
Phase = Literal["offer", "draw", "discard", "last discard", "over"]
ResultKind = Literal["knock", "gin", "undercut", "dead"]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "CDHS"
NO_CARD = 63
ALL_CARDS = 0x1FFF_1FFF_1FFF_1FFF
ACES = 0x0001_0001_0001_0001
WORD = 0xFFFF_FFFF_FFFF_FFFF

PASS, TAKE, STOCK, DISCARD, KNOCK, BIG_GIN = range(6)
MOVE_WORDS: tuple[MoveKind, ...] = ("pass", "take", "stock", "discard", "knock", "gin")

# MUST_DRAW follows two passes. MUST_KNOCK follows the taking of the last discard.
OVER, OFFERING, MUST_DRAW, DRAWING, LAST_OFFER, DISCARDING, MUST_KNOCK = range(7)

HAND_SIZE = 10
FULL_STOCK = 31
DEAD_STOCK = 2
MOST_TAKES = 50
MOST_DEADWOOD = 98  # two each of the kings, queens, jacks, tens and nines
