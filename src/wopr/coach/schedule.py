"""A mistake as the notebook keeps it, and the days on which it comes back."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, replace
from datetime import date, timedelta

from wopr.core.deal import Deal
from wopr.core.deck import Deck
from wopr.core.moves import Move
from wopr.core.rules import Rules
from wopr.core.view import View
from wopr.store.notebook import Drill

VERSION = 1
INTERVALS = (2, 5, 14)  # days, after each right answer in a row; one more retires the drill


class NewerDrillError(Exception):
    """Written by a later wopr, so to be left as it is."""


@dataclass(frozen=True)
class Mistake:
    """A hand up to a decision. The last of the `moves` is the mistake."""

    rules: Rules
    deck: Deck
    dealer: int
    scores: tuple[int, int]
    moves: tuple[Move, ...]

    def view(self) -> View:
        deal = Deal(self.deck, self.rules, self.dealer, self.scores)
        for move in self.moves[:-1]:
            deal.play(move)
        view = deal.view()
        deal.play(self.moves[-1])  # so that a damaged drill is found out here
        return view

    def drill(self, today: date) -> Drill:
        fields = {
            "version": VERSION,
            "rules": self.rules.options,
            "deck": str(self.deck),
            "dealer": self.dealer,
            "scores": self.scores,
            "moves": [str(move) for move in self.moves],
        }
        key = hashlib.sha256(repr((fields["deck"], self.moves[:-1])).encode()).hexdigest()
        return Drill(key[:16], json.dumps(fields), today)


def mistake_in(drill: Drill) -> Mistake | None:
    """None if it is damaged."""
    try:
        fields = json.loads(drill.position)
        if fields["version"] > VERSION:
            raise NewerDrillError
        first, second = fields["scores"]
        moves = tuple(map(Move.parse, fields["moves"]))
        rules, deck = Rules(**fields["rules"]), Deck.parse(fields["deck"])
        mistake = Mistake(rules, deck, fields["dealer"], (first, second), moves)
        mistake.view()
    except (ValueError, TypeError, LookupError, RecursionError):
        return None
    return mistake


def rescheduled(drill: Drill, right: bool, today: date) -> Drill:
    """A retired drill is never due. It stays, so that another review does not bring it back."""
    if not right:
        return replace(drill, due=today + timedelta(1), interval=0)
    days = next((days for days in INTERVALS if days > drill.interval), None)
    if days is None:
        return replace(drill, due=date.max)
    return replace(drill, due=today + timedelta(days), interval=days)
