"""The coach's words for each fact: the one place where a reason becomes English.

They are in ordinary case and name no command, so that a terminal and a page can both show them.
The word "as" is never used, since in capitals it is the ace of spades.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from wopr.coach import counting, facts
from wopr.coach.counting import Outs
from wopr.coach.wording import opening, percent
from wopr.core.cards import Card, Hand
from wopr.core.moves import Move
from wopr.core.view import View
from wopr.text.grammar import counted

_MOST_GROUPS, _MOST_CARDS = 4, 8
_SMALL_SAVING = 4  # of deadwood
_SUBJECT = re.compile(r"^(throwing \w+|\w{1,2}[CDHS])(?: and playing on)?(?= (?!and))")
_ENDINGS = {
    "gin": "you go gin",
    "win": "you win the hand",
    "undercut": "you undercut a knock",
    "their_gin": "{} goes gin",
    "loss": "{} wins the hand",
    "their_undercut": "you are undercut",
}
_CAUSES = {
    "melds": "in the race to meld",
    "danger": "through what {} can take from the pile",
    "deadwood": "in the deadwood that is counted when the hand ends",
    "undercut": "through undercuts",
    "score": "because of the score",
}
_WHY_DEADWOOD = {
    "deadwood": "to pay for if {} ends the hand",
    "melds": "so a knock is further off",
    "undercut": "so an undercut is harder to make",
}


def sentences(told: Iterable[facts.Fact], view: View, them: str) -> str:
    """A sentence for each fact. One that has the subject of the last says "it"."""
    found: list[str] = []
    last = None
    for clause in map(_Words(view, them).of, told):
        subject = _SUBJECT.match(clause)
        is_repeated = subject and last and subject[1] == last[1]
        found.append(opening(_SUBJECT.sub("it", clause) if is_repeated else clause) + ".")
        last = subject
    return " ".join(found)


def _listed(cards: Iterable[Card], word: str) -> str:
    *others, last = map(str, sorted(cards))
    return f"{', '.join(others)} {word} {last}" if others else last


def _named(outs: Outs, noun: str = "out") -> str:
    """`3 outs: 6C or 6S with 6D 6H; 8H with 7H 9H`"""
    groups: dict[Hand, list[Card]] = {}
    for card, partners in outs:
        groups.setdefault(partners, []).append(card)
    told = [f"{_listed(cards, 'or')} with {partners}" for partners, cards in groups.items()]
    if len(told) > _MOST_GROUPS:
        return f"{counted(len(outs), noun)}, among them {'; '.join(told[:2])}"
    return f"{counted(len(outs), noun)}: {'; '.join(told)}"


def _only(count: int, noun: str) -> str:
    return f"only {counted(count, noun)}" if count else f"no {noun}"


def _often(chance: float) -> str:
    return f"{percent(chance)} of the time"


class _Words:
    def __init__(self, view: View, them: str) -> None:
        self._view, self._them = view, them

    def of(self, fact: facts.Fact) -> str:
        for words in self._own_hand, self._safety, self._ending, self._draw, self._estimate:
            if found := words(fact):
                return found
        raise TypeError(f"no words for {fact!r}")

    def _doing(self, move: Move) -> str:
        is_gin = counting.is_gin(self._view, move)
        return {
            "pass": "passing",
            "take": f"taking {self._view.top}",
            "stock": "drawing from the stock",
            "discard": f"throwing {move.card}",
            "knock": "going gin" if is_gin else f"the knock that throws {move.card}",
            "gin": "declaring Big Gin",
        }[move.kind]

    def _playing_on(self, card: Card) -> str:
        may_knock = any(move.kind == "knock" for move in self._view.legal_moves)
        return f"throwing {card}{' and playing on' * may_knock}"

    def _own_hand(self, fact: facts.Fact) -> str | None:
        match fact:
            case facts.Loner(card, dead):
                gone = (
                    dead
                    and f", now that {_listed(dead, 'and')} {'are' if len(dead) > 1 else 'is'} dead"
                )
                return f"{card} is easy to spare: no single draw would meld it{gone or ''}"
            case facts.KeepsOuts(card, rival, outs):
                return f"throwing {card}, not {rival}, keeps {_named(outs)}"
            case facts.MoreOuts(card, count, rival, other):
                return (
                    f"throwing {card} keeps {counted(count, 'out')}, "
                    f"{count - other} more than throwing {rival}"
                )
            case facts.GinOuts(card, outs):
                return f"{self._playing_on(card)} leaves {_named(outs, 'gin out')}"
            case facts.FewGinOuts(card, count):
                return f"{self._playing_on(card)} leaves {_only(count, 'gin out')}"
            case facts.SureGin(card):
                return (
                    f"after throwing {card}, " * bool(card)
                    + "every card in the stock gives you gin"
                )
            case facts.KnockOuts(card, cards):
                named = f": {_listed(cards, 'or')}" * (len(cards) <= _MOST_CARDS)
                draws = counted(len(cards), "unseen card")
                return f"after throwing {card}, {draws} would let you knock{named}"
            case facts.KnockDraws(card, count, rival, other):
                return (
                    f"after throwing {card}, {_only(count, 'unseen card')} would let you knock, "
                    f"against {other} after {rival}"
                )
            case facts.Weak(card, count):
                return f"{card} is the weaker card: {_only(count, 'meld')} of three could use it"
            case facts.Remelds(card, meld):
                return f"without {card}, you meld {meld} instead"
            case facts.WorthBreaking(_, meld):
                return f"that is worth breaking up {meld} for"
            case facts.Prospects(card, count, rival, other):
                return (
                    f"{card} is worth keeping: {counted(count, 'meld')} of three could still use "
                    f"it, against {other} for {rival}"
                )
            case facts.Sheds(card, deadwood):
                return f"throwing {card} leaves the least deadwood, {deadwood}"
            case facts.Breaks(card, meld):
                return f"throwing {card} breaks up the meld {meld}"
            case facts.GivesUp(card, group, outs):
                broken = f"breaks up {group} and " * bool(group)
                return f"throwing {card} {broken}gives up {_named(outs)}"
            case facts.Leaves(card, deadwood, rival, other, cause):
                why = _WHY_DEADWOOD[cause].format(self._them)
                return (
                    f"throwing {card} leaves {deadwood} deadwood, "
                    f"{deadwood - other} more than throwing {rival}, {why}"
                )
        return None

    def _safety(self, fact: facts.Fact) -> str | None:
        them = self._them
        match fact:
            case facts.Safe(card):
                return f"{card} is safe: {them} cannot meld it"
            case facts.Shunned(card, beside, threw):
                return (
                    f"{card} is safer, since {them} {'threw' if threw else 'did not take'} {beside}"
                )
            case facts.SeldomTaken(card, chance):
                return f"{card} is safer: {them} takes it {_often(chance)}"
            case facts.Feeds(card, holds):
                verb = "melds" if len(holds) == 2 else "could meld"
                return f"{card} {verb} with the {holds} that {them} holds"
            case facts.OftenTaken(card, chance, rival, other):
                against = f", against {percent(other)} for {rival}" * bool(rival)
                risky = "riskier" if rival else "risky"
                return f"{card} is {risky}: {them} takes it {_often(chance)}{against}"
            case facts.Likely(card, chance, holds, shunned):
                clue = f": it goes with the {holds} that {them} took" * bool(holds)
                if shunned:
                    clue = f": {them} {'threw' if shunned[1] else 'did not take'} {shunned[0]}"
                return f"{them} holds {card} {_often(chance)}{clue}"
        return None

    def _ending(self, fact: facts.Fact) -> str | None:
        them = self._them
        match fact:
            case facts.Gin(move, points, wins):
                name = "Big Gin" if move.kind == "gin" else "gin"
                name = f"{self._view.top} gives you gin, which" if move.kind == "take" else name
                ending = "and that wins the game" if wins else "and cannot be undercut"
                return f"{name} scores at least {points}, {ending}"
            case facts.PassesUp(move, _, True):
                return f"{self._doing(move)} gives up a certain win of the game"
            case facts.PassesUp(move, gin, False):
                return f"{self._doing(move)} passes up {'Big Gin' if gin.kind == 'gin' else 'gin'}"
            case facts.Waits(_, chance):
                return f"by playing on, you undercut {them} {_often(chance)}"
            case facts.DeadAnyway():
                return "with no knock on this last turn, the hand is dead whatever you throw"
            case facts.EndsDead(move, wisely):
                ending = "so you lose nothing" if wisely else "so you score nothing"
                return f"{self._doing(move)} now leaves the hand dead, {ending}"
            case facts.Trap(card, deadwood, least):
                return (
                    f"throwing {card} leaves {deadwood} deadwood, "
                    f"enough to undercut any knock with {least} or more"
                )
            case facts.GivesTime(card, chance):
                return (
                    f"throwing {card} and playing on gives {them} time to improve, "
                    f"and to win the hand {_often(chance)}"
                )
            case facts.Early(turns):
                return f"{them} has had {_only(turns, 'turn')} to get rid of deadwood"
            case facts.Risk(_, deadwood, chance, True):
                return f"a knock with {deadwood} deadwood wins the hand {_often(1 - chance)} here"
            case facts.Risk(_, deadwood, chance, False):
                return f"a knock with {deadwood} deadwood is undercut {_often(chance)} here"
            case facts.ForgoesGin(_, chance):
                return (
                    f"knocking gives up the chance of gin, which playing on brings {_often(chance)}"
                )
            case facts.Shows(move, deadwood, other):
                gap = f"{abs(deadwood - other)} {'more' if deadwood > other else 'less'}"
                return f"{self._doing(move)} shows {deadwood} deadwood, {gap} than the other"
            case facts.LayOffs(move, cards, allowed):
                verb = f"lets {them} lay off" if allowed else f"keeps {them} from laying off"
                return f"{self._doing(move)} {verb} {_listed(cards, 'or')}"
        return None

    def _draw(self, fact: facts.Fact) -> str | None:
        match fact:
            case facts.Melds(card, partners):
                return f"{card} melds with your {partners}"
            case facts.Swap(card, thrown, now, then, may_knock):
                ending = (", enough to knock" if then else ", for gin") * may_knock
                return (
                    f"taking {card} and throwing {thrown} cuts your deadwood from {now} to "
                    f"{then}{ending}"
                )
            case facts.NewOuts(card, thrown, outs):
                return f"taking {card} and throwing {thrown} brings {_named(outs, 'new out')}"
            case facts.TakeLoses(card, thrown, outs):
                return f"taking {card} and throwing {thrown} gives up {_named(outs)}"
            case facts.Gamble(card, count, unseen):
                some = f"only {count}" if count else "none"
                return (
                    f"the stock is a gamble: {some} of the {unseen} unseen cards would match "
                    f"{card} for cutting deadwood"
                )
            case facts.BetterDraws(card, count, unseen):
                return (
                    f"the stock may do better: {count} of the {unseen} unseen cards would cut more "
                    f"deadwood than {card}"
                )
            case facts.LeavesOnPile(move, card, partners):
                return f"{self._doing(move)} lets go of {card}, which goes with your {partners}"
            case facts.NoMeld(card, saves) if saves > _SMALL_SAVING:
                return f"{card} makes no meld, so taking it spends your turn on deadwood alone"
            case facts.NoMeld(card, saves):
                saving = f"only {saves}" if saves else "no"
                return f"{card} makes no meld, and taking it saves {saving} deadwood"
            case facts.MayDraw(move, outs, for_gin):
                named = _named(outs, "gin out" if for_gin else "out")
                if move.kind == "pass":
                    return f"passing keeps your {named}"
                return f"the stock may bring {'one of ' * (len(outs) > 1)}your {named}"
            case facts.Hides(move, card):
                return (
                    f"{self._doing(move)} shows {self._them} none of your cards, "
                    f"where taking {card} would"
                )
        return None

    def _estimate(self, fact: facts.Fact) -> str | None:
        them = self._them
        match fact:
            case facts.Oftener(move, ending, share, rival, other):
                return (
                    f"after {self._doing(move)}, {_ENDINGS[ending].format(them)} "
                    f"{'only ' * (share < other)}{_often(share)}, "
                    f"against {percent(other)} after {self._doing(rival)}"
                )
            case facts.Score(move, needs, chance, other):
                state = "the score sheet matters more than this hand's points"
                if needs:
                    state = f"you need {counted(needs[0], 'point')} and {them} needs {needs[1]}"
                return (
                    f"{state}, and at that score {self._doing(move)} wins the game more often: "
                    f"{chance:.1%} against {other:.1%}"
                )
            case facts.Share(move, cause, gains, rival):
                gap, where = "gains on" if gains else "loses to", _CAUSES[cause].format(them)
                return f"in the long run, {self._doing(move)} {gap} {self._doing(rival)} {where}"
            case facts.Level(move, rival):
                return (
                    f"there is little to choose between {self._doing(move)} and "
                    f"{self._doing(rival)}"
                )
        return None
