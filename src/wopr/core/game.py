"""`Game`: hands one after another, who sits where, and the sheet."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from wopr.core import chance
from wopr.core import deal as deals
from wopr.core import deck as decks
from wopr.core.cards import Card
from wopr.core.chance import Stream
from wopr.core.deal import Deal
from wopr.core.deck import Deck
from wopr.core.errors import PositionError, WrongTimeError
from wopr.core.moves import Move
from wopr.core.result import Result
from wopr.core.rules import Rules
from wopr.core.sheet import Sheet
from wopr.core.view import View

MOST_DEAD_HANDS = 50


class Game:
    """A whole game. Call `next_hand`, then `play` until `deal.is_over`, and so on until `is_over`.

    `seats` names the players at seats 0 and 1 of the deal. With three players they are the captain
    and the box, and `partner` sits out; `roles` gives the first captain, box and partner, who
    otherwise draw for them. `attended` says that a person is seated, so that dead hands never end
    the game.
    """

    def __init__(
        self,
        rules: Rules | str = "wopr",
        *,
        seed: int = 0,
        players: int = 2,
        roles: tuple[int, ...] | None = None,
        attended: bool = False,
    ) -> None:
        self._sheet = Sheet(rules, players)
        self.rules = self._sheet.rules
        self._seed = chance.as_seed(seed)
        if roles is None:
            roles = roles_from(draw_for_roles(seed)[-1]) if players == 3 else (0, 1)
        elif sorted(roles) != list(range(players)):
            raise PositionError(f"The roles must name each of the {players} players once.")
        self._roles = self._next_roles = tuple(roles)
        self._next_dealer = 1
        self._attended = attended
        self._dead_hands = 0
        self._deal: Deal | None = None
        self._in_play = False
        self.hands = 0

    @property
    def sheet(self) -> Sheet:
        """The score, even of a hand that was ended through `deal.play`."""
        self._score_hand()
        return self._sheet

    @property
    def seats(self) -> tuple[int, int]:
        return self._roles[0], self._roles[1]

    @property
    def partner(self) -> int | None:
        return self._roles[2] if len(self._roles) == 3 else None

    @property
    def deal(self) -> Deal:
        """The hand in play, or the one just ended."""
        if self._deal is None:
            raise WrongTimeError("No hand has been dealt yet.")
        return self._deal

    @property
    def turn(self) -> int:
        """The player to move."""
        return self._roles[self.deal.turn]

    @property
    def winner(self) -> int | None:
        """None while the game goes on, and after a draw."""
        return self.sheet.winner

    @property
    def is_over(self) -> bool:
        self._score_hand()
        return self._is_over()

    def _is_over(self) -> bool:
        if self._sheet.winner is not None:
            return True
        return self._dead_hands >= MOST_DEAD_HANDS and not self._attended

    def view(self) -> View:
        """What the player to move may know."""
        return self.deal.view()

    def next_hand(self, deck: Deck | str | None = None) -> Deal:
        """Deal from `deck`, or from the game's own seed."""
        self._score_hand()
        if self._in_play or self._is_over():
            raise WrongTimeError(
                "This hand is still in play." if self._in_play else "The game is over."
            )
        if deck is None:
            deck = self._deck(self.hands)
        roles, points = self._next_roles, self._sheet._standing()
        scores = points[roles[0]], points[roles[1]]
        self._deal = deals.dealt(deck, self.rules, self._next_dealer, scores)
        self._roles = roles
        self._in_play = True
        self.hands += 1
        return self._deal

    def _deck(self, number: int) -> Deck:
        """The seed's deck for a hand, counted from 0."""
        return decks.shuffled_deck(chance.stream_of(chance.mix(self._seed, number)))

    def play(self, move: Move | str) -> None:
        """Make a move in the hand, and score the hand if that ends it."""
        self.deal.play(move)
        self._score_hand()

    def _winners(self, result: Result) -> tuple[int, ...]:
        """The players who score this hand: a captain shares with the partner."""
        if result.winner is None:
            return ()
        if result.winner or len(self._roles) == 2:
            return (self._roles[result.winner],)
        return self._roles[::2]

    def _score_hand(self) -> None:
        """Enter the hand on the sheet, once it is over, and settle who deals next."""
        result = self._deal.result if self._in_play and self._deal is not None else None
        if result is None:
            return
        self._in_play = False
        if result.winner is None:
            self._dead_hands += 1
            return
        self._dead_hands = 0
        self._sheet._enter(self._winners(result), result.points)
        if len(self._roles) == 3:
            captain, box, partner = self._roles
            self._next_roles = (partner, box, captain) if result.winner else (partner, captain, box)
        elif self.rules.next_dealer == "alternate":
            self._next_dealer = 1 - self._next_dealer
        elif self.rules.next_dealer == "winner":
            self._next_dealer = result.winner
        else:
            self._next_dealer = 1 - result.winner

    def copy(self) -> Game:
        """A game that plays on alone."""
        return deepcopy(self, {id(self.rules): self.rules})

    def __copy__(self) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        setting = self._sheet, self._seed, self._attended
        order = self._roles, self._next_roles, self._next_dealer
        play = self._deal, self._in_play, self.hands, self._dead_hands
        return Game, (self.rules,), (setting, order, play)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._sheet, self._seed, self._attended = state[0]
        self._roles, self._next_roles, self._next_dealer = state[1]
        self._deal, self._in_play, self.hands, self._dead_hands = state[2]


def draw_for_roles(seed: int) -> list[tuple[Card, ...]]:
    """Three players each draw a card, and draw again until the ranks differ."""
    stream = Stream(seed)
    rounds: list[tuple[Card, ...]] = []
    while not rounds or len({card.rank for card in rounds[-1]}) < 3:
        rounds.append(tuple(decks.shuffled_deck(stream))[:3])
    return rounds


def roles_from(drawn: tuple[Card, ...]) -> tuple[int, ...]:
    """The captain (middle card), the box (highest) and the partner (lowest)."""
    partner, captain, box = sorted(range(3), key=lambda player: drawn[player].rank)
    return captain, box, partner
