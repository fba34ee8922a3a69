"""All that a reason can say. A fact holds only cards and numbers; `sentences` gives it words.

A fact speaks for or against its `move`, or the throwing or taking of its `card`. A `rival` is the
move or card that it is measured against, and `other` is the rival's figure.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from wopr.coach.counting import Outs
from wopr.core.cards import Card, Hand
from wopr.core.moves import Move

Cause = Literal["melds", "danger", "deadwood", "undercut", "score"]
Ending = Literal["gin", "win", "undercut", "their_gin", "loss", "their_undercut"]


class Fact:
    pass


# For a discard


@dataclass(frozen=True)
class Loner(Fact):
    """No one draw can meld the card. The `dead` cards would have."""

    card: Card
    dead: Hand


@dataclass(frozen=True)
class KeepsOuts(Fact):
    """The `outs` that the hand keeps, and would lose with the rival."""

    card: Card
    rival: Card
    outs: Outs


@dataclass(frozen=True)
class MoreOuts(Fact):
    card: Card
    count: int
    rival: Card
    other: int


@dataclass(frozen=True)
class GinOuts(Fact):
    card: Card
    outs: Outs


@dataclass(frozen=True)
class SureGin(Fact):
    """Every card in the stock gives gin, once any `card` is thrown."""

    card: Card | None


@dataclass(frozen=True)
class KnockOuts(Fact):
    """The unseen `cards` that would allow a knock next turn."""

    card: Card
    cards: Hand


@dataclass(frozen=True)
class Weak(Fact):
    """How few melds of three the card might yet join."""

    card: Card
    count: int


@dataclass(frozen=True)
class WorthBreaking(Fact):
    card: Card
    meld: Hand


@dataclass(frozen=True)
class Remelds(Fact):
    """Without the card, another of its meld goes into this one."""

    card: Card
    meld: Hand


@dataclass(frozen=True)
class Waits(Fact):
    """How often playing on ends in an undercut of the opponent."""

    card: Card
    chance: float


@dataclass(frozen=True)
class Sheds(Fact):
    """No discard leaves less."""

    card: Card
    deadwood: int


@dataclass(frozen=True)
class Trap(Fact):
    """With this `deadwood` left, any knock with `least` or more is undercut."""

    card: Card
    deadwood: int
    least: int


@dataclass(frozen=True)
class Safe(Fact):
    """The opponent cannot meld the card."""

    card: Card


@dataclass(frozen=True)
class Shunned(Fact):
    """The opponent `threw`, or left on the pile, a card `beside` this one."""

    card: Card
    beside: Card
    threw: bool


@dataclass(frozen=True)
class SeldomTaken(Fact):
    card: Card
    chance: float


@dataclass(frozen=True)
class DeadAnyway(Fact):
    """It is the last turn, and there is no knock."""


@dataclass(frozen=True)
class EndsDead(Fact):
    """The move ends the hand with no score. `wisely` says that this counts for it."""

    move: Move
    wisely: bool


# Against a discard


@dataclass(frozen=True)
class Breaks(Fact):
    card: Card
    meld: Hand


@dataclass(frozen=True)
class GivesUp(Fact):
    """The `outs` that are lost with the card. `group` is it and the cards that waited with it."""

    card: Card
    group: Hand
    outs: Outs


@dataclass(frozen=True)
class FewGinOuts(Fact):
    card: Card
    count: int


@dataclass(frozen=True)
class KnockDraws(Fact):
    """How few unseen cards would allow a knock next turn."""

    card: Card
    count: int
    rival: Card
    other: int


@dataclass(frozen=True)
class Prospects(Fact):
    """How many melds of three the card might yet join."""

    card: Card
    count: int
    rival: Card
    other: int


@dataclass(frozen=True)
class Leaves(Fact):
    """`cause` is why more deadwood matters here."""

    card: Card
    deadwood: int
    rival: Card
    other: int
    cause: Cause


@dataclass(frozen=True)
class Feeds(Fact):
    """The card melds with two that the opponent `holds`, or could with one and an unseen card."""

    card: Card
    holds: Hand


@dataclass(frozen=True)
class OftenTaken(Fact):
    card: Card
    chance: float
    rival: Card | None
    other: float


@dataclass(frozen=True)
class PassesUp(Fact):
    """The move passes up this `gin`, which perhaps `wins` the game."""

    move: Move
    gin: Move
    wins: bool


@dataclass(frozen=True)
class GivesTime(Fact):
    """How often the opponent wins the hand, if play goes on."""

    card: Card
    chance: float


# For and against a knock


@dataclass(frozen=True)
class Gin(Fact):
    """It scores at least these points, and perhaps `wins` the game."""

    move: Move
    points: int
    wins: bool


@dataclass(frozen=True)
class Early(Fact):
    turns: int


@dataclass(frozen=True)
class Risk(Fact):
    """The chance of an undercut, which is `low` or high."""

    move: Move
    deadwood: int
    chance: float
    low: bool


@dataclass(frozen=True)
class ForgoesGin(Fact):
    """How often playing on would end in gin."""

    move: Move
    chance: float


@dataclass(frozen=True)
class Shows(Fact):
    """A knock's deadwood. It counts for or against."""

    move: Move
    deadwood: int
    other: int


@dataclass(frozen=True)
class LayOffs(Fact):
    """Cards that can be laid off on this knock and not on its rival, or else the other way."""

    move: Move
    cards: Hand
    allowed: bool


# For and against a draw


@dataclass(frozen=True)
class Melds(Fact):
    card: Card
    partners: Hand


@dataclass(frozen=True)
class Swap(Fact):
    card: Card
    thrown: Card
    now: int
    then: int
    may_knock: bool


@dataclass(frozen=True)
class NewOuts(Fact):
    card: Card
    thrown: Card
    outs: Outs


@dataclass(frozen=True)
class Gamble(Fact):
    """How many of the `unseen` cards would leave as little deadwood as the top `card` does."""

    card: Card
    count: int
    unseen: int


@dataclass(frozen=True)
class LeavesOnPile(Fact):
    """The move leaves the top `card`, which goes with these held ones."""

    move: Move
    card: Card
    partners: Hand


@dataclass(frozen=True)
class NoMeld(Fact):
    """`saves` is the deadwood that taking it would save."""

    card: Card
    saves: int


@dataclass(frozen=True)
class TakeLoses(Fact):
    card: Card
    thrown: Card
    outs: Outs


@dataclass(frozen=True)
class MayDraw(Fact):
    """The outs of the hand as it stands."""

    move: Move
    outs: Outs
    for_gin: bool


@dataclass(frozen=True)
class BetterDraws(Fact):
    """How many of the `unseen` cards would leave less deadwood than the top `card` does."""

    card: Card
    count: int
    unseen: int


@dataclass(frozen=True)
class Hides(Fact):
    move: Move
    card: Card


# For any move


@dataclass(frozen=True)
class Oftener(Fact):
    """The hand ends this way more often than after the rival, or less."""

    move: Move
    ending: Ending
    share: float
    rival: Move
    other: float


@dataclass(frozen=True)
class Score(Fact):
    """The chance of the game, and the points that each side `needs`, where one figure tells it."""

    move: Move
    needs: tuple[int, int] | None
    chance: float
    other: float


@dataclass(frozen=True)
class Share(Fact):
    """By one cause, the move `gains` on the rival, or else loses to it."""

    move: Move
    cause: Cause
    gains: bool
    rival: Move


@dataclass(frozen=True)
class Level(Fact):
    """Played out, the two moves are within half a point or so."""

    move: Move
    rival: Move


@dataclass(frozen=True)
class Likely(Fact):
    """The chance that the opponent holds an unseen card, and what there is to go by."""

    card: Card
    chance: float
    holds: Hand
    shunned: tuple[Card, bool] | None
