import random

import msgspec
import pytest
from deals import GIN, NOTHING, dealt, idle, played

from wopr import Deal, Deck, Rules
from wopr.core.rules import PRESETS
from wopr.protocol.position import PositionFields, position_of, view_from

HOUSE = Rules(big_gin=31, last_discard=True, knock_limit="upcard", spades_double=True)


def comes_back(deal):
    for seat in (0, 1):
        view = deal.view(seat)
        sent = msgspec.json.encode(position_of(view))
        position = msgspec.json.decode(sent, type=PositionFields)
        assert view_from(position, seat, over=deal.is_over) == view


@pytest.mark.parametrize("rules", [*PRESETS.values(), HOUSE], ids=str)
def test_every_view_comes_back_from_its_json(rules):
    for seed in range(4):
        rng, deal = random.Random(seed), Deal(Deck.shuffled(seed), rules, seed % 2, (35, 12))
        while not deal.is_over:
            comes_back(deal)
            deal.play(rng.choice(deal.legal_moves))
        comes_back(deal)


@pytest.mark.parametrize("moves", [["pass"], ["take"], ["take", "knock"]], ids="+".join)
def test_the_last_discard_comes_back(moves):
    deal = idle(dealt(NOTHING, GIN, last_discard=True))
    comes_back(deal)
    for kind in moves:
        deal.play(next(move for move in deal.legal_moves if move.kind == kind))
    comes_back(deal)


def test_big_gin_comes_back():
    comes_back(played(dealt(GIN, NOTHING, stock="6S", big_gin=31), "stock", "gin"))
