from collections import Counter

from wopr import Deck, Game
from wopr.core.chance import Stream


def test_a_seed_gives_the_same_deck_on_every_platform():
    assert str(Deck.shuffled(1983)) == (
        "4C 6C 7D 9H JS KH AS JC 8S 6S | JD 8H QD 8D AH 9C AD 4D 4S 5D | 3C | "
        "QS 7H 10H 6D 3S KD 4H KS 10D 10C JH KC QH 2S 5C AC "
        "2C 5S 6H 2H 9S 2D 3D 7C 5H 3H 8C 7S 9D 10S QC"
    )


def test_a_seed_gives_the_same_game_on_every_platform():
    assert str(Game(seed=1983).next_hand().hand(0)) == "AS 3S 5D 5S 6S 8H 9S JH QC KD"


def test_a_seed_is_taken_modulo_two_to_the_64th():
    assert Deck.shuffled(-1) == Deck.shuffled(2**64 - 1) != Deck.shuffled(2**64) == Deck.shuffled(0)


def test_every_order_is_as_likely_as_the_next():
    stream, orders = Stream(1), Counter()
    for _ in range(12_000):
        cards = bytearray(range(4))
        stream.shuffle(cards)
        orders[bytes(cards)] += 1
    chi_square = sum((count - 500) ** 2 / 500 for count in orders.values())
    assert len(orders) == 24
    assert chi_square < 49.7  # passed one time in a thousand, with 23 degrees of freedom
