import pickle
import random

import pytest

from wopr import Deal, Deck, Game, Move, Rules, WrongTimeError

RULES = [Rules(first_upcard=way, last_discard=True, big_gin=31) for way in ("offer", "none")]
KNOCK = "3H 4H 5H 8C 8D 8S JC JD JS 5S | 2H 6H 9C 9D 7C 7S 6D 5C 4D 3S | KS | KC"


def there_and_back(deal, chance):
    trail = []
    while not deal.is_over:
        trail.append((deal.copy(), chance.choice(deal.legal_moves)))
        deal.play(trail[-1][1])
    deal = pickle.loads(pickle.dumps(deal.copy()))
    for before, move in reversed(trail):
        assert deal.undo() == move
        assert deal == before
    with pytest.raises(WrongTimeError, match="no move"):
        deal.undo()
    return [before for before, _ in trail]


@pytest.mark.parametrize("rules", ["wopr", *RULES], ids=str)
def test_every_move_is_taken_back_to_the_deal_or_to_the_view_that_it_was_made_from(rules):
    for seed in range(8):
        chance = random.Random(seed)
        positions = there_and_back(Deal(Deck.shuffled(seed), rules, seed % 2, (5, 9)), chance)
        there_and_back(Deal.from_view(chance.choice(positions).view(), seed), chance)


def test_a_knock_is_taken_back_until_it_is_on_the_sheet():
    game = Game()
    deal = game.next_hand(KNOCK)
    deal.play("stock")
    deal.play("knock KC")
    assert (deal.undo(), deal.result, game.sheet.points) == (Move("knock", "KC"), None, (0, 0))
    game.play("knock KC")
    for scored in game, game.copy():
        with pytest.raises(WrongTimeError, match="sheet"):
            scored.deal.undo()
    assert deal.copy().undo() == Move("knock", "KC")
