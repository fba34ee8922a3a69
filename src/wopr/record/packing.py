"""The parts of a record as compact text, which the store keeps and a game's id is made from."""

import json

from wopr.core.cards import CARDS
from wopr.core.rules import Rules
from wopr.record.record import HandRecord

PackedHand = tuple[str, str | None, str, str]

# For text that wopr wrote itself, a look-up is many times quicker than the parser.
CARDS_BY_NAME = {str(card): card for card in CARDS.values()}


def pack_rules(rules: Rules) -> str:
    return json.dumps(rules.stored_options)


def pack_hand(hand: HandRecord) -> PackedHand:
    return str(hand.deck), hand.secret, hand.cut, ",".join(map(str, hand.moves))
