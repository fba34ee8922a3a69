"""What a program expects of the public objects, beside the rules."""

import copy

import numpy as np
import pytest

from wopr import Card, Deal, Deck, Game, Move, NotationError, PositionError, Rules, RulesError


@pytest.mark.parametrize("clone", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_of_a_game_plays_on_alone(clone):
    game = Game()
    game.next_hand("3H 4H 5H 8C 8D 8S JC JD JS 5S | 2H 6H 9C 9D 7C 7S 6D 5C 4D 3S | KS | KC")
    twin = clone(game)
    twin.play("stock")
    twin.play("knock KC")
    assert (twin.sheet.points, game.sheet.points, game.deal.history) == ((45, 0), (0, 0), [])


def test_rules_read_as_they_print():
    rules = Rules.preset("official").replace(target=250, knock_limit="upcard", strict_knock=True)
    assert Rules.parse(str(rules)) == Game(str(rules)).rules == rules
    for text in "official, target", "official, target=-1", "official, self=5", "official,":
        with pytest.raises(RulesError):
            Rules.parse(text)


def test_numpys_numbers_serve_as_options():
    assert repr(Rules(target=np.int64(50))) == repr(Rules(target=50))


def test_text_serves_for_a_deck_and_for_melds():
    deck = Deck.shuffled(1)
    assert Deck(str(deck)) == deck
    assert str(Move("knock", "7H", "2h 3h 4h / ks kd kc")) == "knock 7H with 2H 3H 4H / KC KD KS"
    with pytest.raises(NotationError, match=r"Move.parse\('discard 7H'\)"):
        Move("discard 7H")


def test_cards_compare_every_way():
    low, high = Card(7, "S"), Card(8, "C")
    assert low <= low <= high > low and high >= high >= low
    assert not (high <= low or low >= high)


def test_a_deal_knows_the_score_before_it():
    assert Deal(Deck.shuffled(1), scores=(5, 10)).scores == (5, 10)
    with pytest.raises(PositionError, match="0 or more"):
        Deal(Deck.shuffled(1), scores=(-5, 10))
