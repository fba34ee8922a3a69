"""Least deadwood against OpenSpiel's, on ordinary hands and on crowded ones."""

import random
import sys

import pyspiel

import wopr

HANDS = 100_000
UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
CARDS = [wopr.Card.parse(UTILS.card_string(number)) for number in range(52)]


def deal_hand(rng: random.Random, ranks: int) -> list[int]:
    """Ten cards, by OpenSpiel's numbers, from this many neighbouring ranks."""
    lowest = rng.randint(1, 14 - ranks)
    return rng.sample([n for n, card in enumerate(CARDS) if 0 <= card.rank - lowest < ranks], 10)


def as_hand(numbers: list[int]) -> wopr.Hand:
    return wopr.Hand(CARDS[number] for number in numbers)


def main() -> None:
    rng, differences = random.Random(0), 0
    for count in range(HANDS):
        # In a few ranks, sets and runs compete for the same cards.
        numbers = deal_hand(rng, 13 if count % 2 else rng.randint(3, 6))
        ours, theirs = wopr.deadwood(as_hand(numbers)), UTILS.min_deadwood(numbers)
        if ours != theirs:
            differences += 1
            print(f"{wopr.arrange(as_hand(numbers))}: wopr {ours}, OpenSpiel {theirs}")
    print(f"Least deadwood of {HANDS:,} hands, half of them crowded: {differences} differ.")
    sys.exit(differences > 0)


if __name__ == "__main__":
    main()
