# cython: nonecheck=False
"""Seeded streams of numbers (SplitMix64): the same on every platform, compiled or not.

No argument here is a compiled class, and without the checks for None a shuffle is one tight loop.
"""

from __future__ import annotations

from collections.abc import MutableSequence
from operator import index
from typing import SupportsIndex

from wopr.core import codes

WORD = codes.WORD
STEP = 0x9E3779B97F4A7C15
FIRST = 0xBF58476D1CE4E5B9
SECOND = 0x94D049BB133111EB


class Stream:
    def __init__(self, seed: int) -> None:
        self._state = mix(as_seed(seed), 0)

    def word(self) -> int:
        """64 random bits."""
        self._state = (self._state + STEP) & WORD
        return _scramble(self._state)

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound - 1`, each as likely as the next."""
        while True:
            product = (self.word() >> 32) * bound
            low = product - (product >> 32 << 32)
            if low >= bound or low >= ((WORD >> 32) + 1) % bound:
                return product >> 32

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self.word() >> 11) / 9007199254740992.0

    def shuffle(self, cards: bytearray) -> None:
        self._shuffle(cards, len(cards))

    def _shuffle(self, cards: MutableSequence[int], size: int) -> None:
        for last in range(size - 1, 0, -1):
            other = self.below(last + 1)
            held = cards[last]
            cards[last] = cards[other]
            cards[other] = held


def stream_of(seed: int) -> Stream:
    """`Stream`, for a seed that is 64 bits already."""
    stream = Stream.__new__(Stream)
    stream._state = mix(seed, 0)
    return stream


def as_seed(seed: SupportsIndex) -> int:
    """Any whole number, NumPy's included, as 64 bits."""
    return index(seed) & codes.WORD


def mix(seed: int, key: int) -> int:
    """The seed of an independent stream, one for each key."""
    return _scramble((_scramble(seed) + (key + 1) * STEP) & WORD)


def _scramble(word: int) -> int:
    word = (word ^ word >> 30) * FIRST & WORD
    word = (word ^ word >> 27) * SECOND & WORD
    return word ^ word >> 31
