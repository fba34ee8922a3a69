"""All that a reason can say. A fact holds only cards and numbers, so each can be checked."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from wopr.core.cards import Card, Hand
from wopr.core.moves import Move
from wopr.text.grammar import counted

_MOST_NAMED = 5


class Fact:
    def words(self, them: str) -> str:
        """A clause. `them` is what the opponent is called."""
        raise NotImplementedError


def sentence(facts: Iterable[Fact], them: str) -> str:
    text = "; ".join(fact.words(them) for fact in facts)
    return f"{text[:1].upper()}{text[1:]}."


def percent(chance: float) -> str:
    """An estimate is never told as a certainty."""
    if 0.005 < chance < 0.995:
        return f"{chance:.0%}"
    return "under 1%" if chance < 0.5 else "over 99%"


def price(cost: float, share: float | None) -> str:
    """What a move gives up. `share` is None where the chances of the game are rough."""
    return f"{cost:.1f} points" if share is None else f"{cost:.1f} points, {share:.1%} of the game"


def _outs(cards: Hand, noun: str = "live out") -> str:
    if not cards:
        return f"no {noun}s"
    return counted(len(cards), noun) + f" ({cards})" * (len(cards) <= _MOST_NAMED)


@dataclass(frozen=True)
class Leaves(Fact):
    """The deadwood without `card`, and how much `more` that is than without the `rival`."""

    card: Card
    deadwood: int
    rival: Card | None = None
    more: int = 0

    def words(self, them: str) -> str:
        gap = f", {abs(self.more)} {'more' if self.more > 0 else 'less'} than {self.rival} does"
        return f"leaves {self.deadwood} deadwood" + gap * bool(self.more)


@dataclass(frozen=True)
class Breaks(Fact):
    card: Card
    meld: Hand
    worth_it: bool = False

    def words(self, them: str) -> str:
        return f"{'that is worth breaking' if self.worth_it else 'breaks'} up {self.meld}"


@dataclass(frozen=True)
class Remelds(Fact):
    """The card stands in a meld, but without it a card of that meld goes into this one."""

    card: Card
    meld: Hand

    def words(self, them: str) -> str:
        return f"without {self.card} you meld {self.meld}"


@dataclass(frozen=True)
class Outs(Fact):
    """The outs of the hand, less any card `thrown`."""

    thrown: Card | None
    cards: Hand

    def words(self, them: str) -> str:
        return f"{'keeps' if self.thrown else 'you have'} {_outs(self.cards)}"


@dataclass(frozen=True)
class OutsAtStake(Fact):
    """Outs that the hand has if it throws `spare`, and lacks if it throws `needed`."""

    needed: Card
    spare: Card
    cards: Hand
    kept: bool

    def words(self, them: str) -> str:
        verb = f"keeps {self.needed}, which has" if self.kept else "gives up"
        return f"{verb} {_outs(self.cards)}"


@dataclass(frozen=True)
class Loner(Fact):
    """No one draw can meld the card. The `dead` cards, in the pile, would have."""

    card: Card
    dead: Hand

    def words(self, them: str) -> str:
        gone = f", with {self.dead} dead" * bool(self.dead)
        return f"{self.card} has no live outs{gone}"


@dataclass(frozen=True)
class Ways(Fact):
    """How many melds of three the opponent might be able to make with the card."""

    card: Card
    ways: int
    few: bool

    def words(self, them: str) -> str:
        if not self.ways:
            return f"{them} cannot meld {self.card}"
        return f"{them} could meld {self.card} in {'only ' * self.few}{counted(self.ways, 'way')}"


@dataclass(frozen=True)
class Feeds(Fact):
    """The card melds with two that the opponent `took`, or could with one and an unseen card."""

    card: Card
    took: Hand

    def words(self, them: str) -> str:
        verb = "melds" if len(self.took) == 2 else "could meld"
        return f"{self.card} {verb} with the {self.took} that {them} took"


@dataclass(frozen=True)
class Shunned(Fact):
    """The opponent threw, or passed over, an `other` card of this rank or next to it in suit."""

    card: Card
    other: Card
    threw: bool

    def words(self, them: str) -> str:
        did = "threw" if self.threw else "passed over"
        return f"{them} {did} {self.other}, so {self.card} is safer"


@dataclass(frozen=True)
class Knock(Fact):
    """This knock is open, and is `made` or passed up."""

    move: Move
    deadwood: int
    made: bool

    def words(self, them: str) -> str:
        if self.made:
            return f"ends the hand with {self.deadwood} deadwood"
        return f"passes up a knock with {self.deadwood}" if self.deadwood else "passes up gin"


@dataclass(frozen=True)
class Gin(Fact):
    """Gin is open, for at least these points. With no card, it is Big Gin."""

    card: Card | None
    points: int
    made: bool = True

    def words(self, them: str) -> str:
        name = "gin" if self.card else "Big Gin"
        name = name if self.made else f"passes up {name}, which"
        return f"{name} scores {self.points} or more, and cannot be undercut"


@dataclass(frozen=True)
class Risk(Fact):
    """The engine's chance that this knock is undercut."""

    move: Move
    chance: float
    made: bool

    def words(self, them: str) -> str:
        whose = "the" if self.made else "a knock's"
        return f"{whose} risk of an undercut is {percent(self.chance)}"


@dataclass(frozen=True)
class LayOffs(Fact):
    """The cards that fit a knock's melds, and that the opponent may hold."""

    move: Move
    cards: Hand

    def words(self, them: str) -> str:
        if not self.cards:
            return f"{them} can lay nothing off"
        return f"{them} could lay off {self.cards}"


@dataclass(frozen=True)
class GinOuts(Fact):
    """The draws that would give gin, once `thrown` has gone."""

    thrown: Card
    cards: Hand

    def words(self, them: str) -> str:
        return f"playing on has {_outs(self.cards, 'gin out')}"


@dataclass(frozen=True)
class Trap(Fact):
    """The deadwood without `thrown` is below the most that the opponent may knock with."""

    thrown: Card
    deadwood: int

    def words(self, them: str) -> str:
        return f"by waiting, you undercut any knock of more than {self.deadwood}"


@dataclass(frozen=True)
class Turns(Fact):
    turns: int

    def words(self, them: str) -> str:
        return f"{them} has had {counted(self.turns, 'turn') if self.turns else 'no turn yet'}"


@dataclass(frozen=True)
class LastTurn(Fact):
    def words(self, them: str) -> str:
        return "this is your last chance to knock"


@dataclass(frozen=True)
class DeadHand(Fact):
    def words(self, them: str) -> str:
        return "any discard now ends the hand with no score"


@dataclass(frozen=True)
class Judged(Fact):
    """Nothing that can be counted tells against the move; the engine still prefers another."""

    better: Move

    def words(self, them: str) -> str:
        return f"no one fact tells against it, but on balance {self.better} does better"


@dataclass(frozen=True)
class Outlook(Fact):
    """The engine's expected points this hand: of a move, and of a `rival` that expects fewer."""

    move: Move
    points: float
    rival: Move
    fewer: float

    def words(self, them: str) -> str:
        one, other = _called(self.move, self.rival), _called(self.rival, self.move)
        form = "+.1f" if self.points - self.fewer < 3 else "+.0f"
        return f"{one} expects {self.points:{form}} this hand, and {other} {self.fewer:{form}}"


def _called(move: Move, other: Move) -> str:
    if move.kind == other.kind:
        return f"{move.kind} {move.card}"
    return {"knock": "a knock", "discard": "playing on", "gin": "Big Gin"}.get(move.kind, move.kind)


@dataclass(frozen=True)
class SureGin(Fact):
    def words(self, them: str) -> str:
        return "you have no deadwood, so any card from the stock gives gin"


@dataclass(frozen=True)
class Needs(Fact):
    """The points that each side is short of the target."""

    yours: int
    theirs: int

    def words(self, them: str) -> str:
        return f"you are {self.yours} short of the target, and {them} {self.theirs}"


@dataclass(frozen=True)
class Melds(Fact):
    """The top discard would stand in this meld."""

    card: Card
    meld: Hand
    taken: bool

    def words(self, them: str) -> str:
        subject = str(self.card) if self.taken else f"passes up {self.card}, which"
        return f"{subject} melds with your {self.meld - self.card}"


@dataclass(frozen=True)
class NoMeld(Fact):
    card: Card

    def words(self, them: str) -> str:
        return f"{self.card} makes no meld"


@dataclass(frozen=True)
class Swap(Fact):
    """The deadwood now, and the least after taking the card and discarding."""

    card: Card
    now: int
    then: int
    may_knock: bool

    def words(self, them: str) -> str:
        if self.then >= self.now:
            return f"taking {self.card} saves no deadwood"
        ending = (", enough to knock" if self.then else ", for gin") * self.may_knock
        return f"taking {self.card} cuts your deadwood from {self.now} to {self.then}{ending}"


@dataclass(frozen=True)
class NewOuts(Fact):
    """Outs that the hand has only with the top discard in it, in place of `thrown`."""

    card: Card
    thrown: Card
    cards: Hand

    def words(self, them: str) -> str:
        return f"{self.card} in place of {self.thrown} would bring {_outs(self.cards, 'new out')}"
