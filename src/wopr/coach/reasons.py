"""Which facts tell one move from another. The engine decides; these say what there is to see."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from wopr.coach import counting, facts
from wopr.coach.facts import Fact
from wopr.core.cards import Card, Hand
from wopr.core.moves import Move
from wopr.core.spread import arrange, deadwood
from wopr.core.view import View
from wopr.text.narration import is_last_turn

CLOSE_TO_TARGET = 25
EARLY_TURNS = 4
_RISKY = 0.2


class Point(NamedTuple):
    """`weight` is roughly in points, and only orders the facts. Below 0 it counts against."""

    weight: float
    fact: Fact


@dataclass(frozen=True)
class Reasons:
    """`belief` and `risks` are the engine's: of each unseen card, and of each knock's undercut."""

    view: View
    belief: Mapping[Card, float]
    risks: Mapping[str, float]  # by notation, since knocks are equal whatever their spreads

    def in_favour(self, move: Move, rival: Move | None) -> list[Fact]:
        """What speaks for a move over its rival, weightiest first, or else what it does."""
        return (self.merits(move, rival) if rival else []) or self.plain(move)

    def merits(self, move: Move, rival: Move) -> list[Fact]:
        return _ordered([point for point in self._points(move, rival) if point.weight > 0])

    def against(self, move: Move, better: Move) -> list[Fact]:
        return self.faults(move, better) or [facts.Judged(better)]

    def faults(self, move: Move, better: Move) -> list[Fact]:
        return _ordered([point for point in self._points(move, better) if point.weight < 0])

    def plain(self, move: Move) -> list[Fact]:
        """What a move does, whatever its rivals."""
        view, card = self.view, move.card
        if move.kind == "stock" and not deadwood(view.hand):
            return [facts.SureGin()]
        if move.kind == "take" and view.top:
            return [self._swap(view.top)]
        if view.phase != "discard":
            return [facts.Outs(None, counting.outs(view.hand, view.unseen))]
        if card is None or (move.kind == "knock" and not self._shown(move)):
            return [self._gin(card)]
        if move.kind == "knock":
            return [facts.Knock(move, self._shown(move), True), self._risk(move, True)]
        if self._discard_is_final:
            return [facts.DeadHand()]
        return [facts.Leaves(card, self._left(card)), facts.Outs(card, self._outs(card))]

    def breaks(self, move: Move, worth_it: bool = False) -> list[Fact]:
        """The meld that a discard or a knock breaks up, if that costs deadwood."""
        card, hand = move.card, self.view.hand
        if card is None or (move.kind == "discard" and self._discard_is_final):
            return []
        meld = counting.meld_of(card, hand)
        costly = self._left(card) > deadwood(hand)
        if meld and costly:
            return [facts.Breaks(card, meld, worth_it)]
        if meld and worth_it and deadwood(meld - card):
            for new in arrange(hand - card).melds:
                if new & meld:
                    return [facts.Remelds(card, new)]
        return []

    @property
    def _discard_is_final(self) -> bool:
        return is_last_turn(self.view) and not self.view.rules.last_discard

    def _points(self, move: Move, rival: Move) -> list[Point]:
        if self.view.phase != "discard":
            points = self._taking(taken=move.kind == "take")
            return [*points] if move.kind == "take" else _reversed(points)
        if move.card is None or rival.card is None:
            made = move.card is None
            return [Point(1 if made else -1, self._gin(None, made))]
        broken = [Point(-100, fact) for fact in self.breaks(move)]
        if move.kind == rival.kind == "discard":
            if self._discard_is_final:
                return []
            own, safety = self._own_hand(move.card, rival.card), self._safety(move.card, rival.card)
            return [*broken, *own, *safety]
        if move.kind == rival.kind:
            return [*self._two_knocks(move, rival)]
        if move.kind == "knock":
            return [*self._knocking(move, rival.card, made=True)]
        return broken + _reversed(self._knocking(rival, move.card, made=False))

    def _left(self, card: Card) -> int:
        return deadwood(self.view.hand - card)

    def _outs(self, thrown: Card) -> Hand:
        return self._outs_of(self.view.hand - thrown)

    def _shown(self, knock: Move) -> int:
        return counting.spread_of(self.view, knock).deadwood

    def _risk(self, knock: Move, made: bool) -> facts.Risk:
        return facts.Risk(knock, self.risks[str(knock)], made)

    def _gin(self, card: Card | None, made: bool = True) -> Fact:
        bonus = self.view.rules.gin_bonus if card else self.view.rules.big_gin
        return facts.Gin(card, bonus * (1 + self.view.doubled), made)

    def _swap(self, top: Card) -> facts.Swap:
        then = counting.after_drawing(self.view.hand, top)
        return facts.Swap(top, deadwood(self.view.hand), then, then <= self.view._most)

    def _taking(self, taken: bool) -> Iterator[Point]:
        """For and against the top discard."""
        view, top = self.view, self.view.top
        assert top
        swap, outs = self._swap(top), counting.outs(view.hand, view.unseen)
        yield Point(2 if swap.then < swap.now else -2, swap)
        if meld := counting.meld_of(top, view.hand + top):
            yield Point(3, facts.Melds(top, meld, taken))
        elif not counting.is_meldable(top, view.hand):
            yield Point(-3, facts.NoMeld(top))
        if view.phase == "last discard":
            return
        if view.phase == "draw" and not swap.now:
            yield Point(-4, facts.SureGin())
        elif outs and view.phase == "draw":
            yield Point(-2.5, facts.Outs(None, outs))
        if meld:
            return
        eleven = view.hand + top
        for thrown in sorted(view.hand, reverse=True):
            new = deadwood(eleven - thrown) == swap.then and self._outs_of(eleven - thrown) - outs
            if new:
                yield Point(1, facts.NewOuts(top, thrown, new))
                return

    def _outs_of(self, hand: Hand) -> Hand:
        return counting.outs(hand, self.view.unseen)

    def _own_hand(self, card: Card, rival: Card) -> Iterator[Point]:
        view = self.view
        more = self._left(card) - self._left(rival)
        if more:
            yield Point(-0.3 * more, facts.Leaves(card, self._left(card), rival, more))
        outs, others = self._outs(card), self._outs(rival)
        weight = 0.9 * (len(outs) - len(others))
        if weight > 0:
            yield Point(weight, facts.OutsAtStake(rival, card, outs - others, kept=True))
        elif weight < 0:
            yield Point(weight, facts.OutsAtStake(card, rival, others - outs, kept=False))
        kept = view.hand - card
        wanted = counting.completing(card, kept)
        if not wanted & view.unseen and not counting.is_meldable(card, kept):
            dead = wanted & view.pile
            yield Point(0.8 if dead else 0.1, facts.Loner(card, dead))

    def _safety(self, card: Card, rival: Card) -> Iterator[Point]:
        view = self.view
        ours, theirs = (counting.danger(view, each, self.belief) for each in (card, rival))
        weight = 8 * (theirs - ours)
        pairs, rival_pairs = (counting.open_partners(view, each) for each in (card, rival))
        took = max((pair & view.known for pair in pairs), key=len, default=Hand())
        if weight < 0 and took:
            yield Point(weight, facts.Feeds(card, took))
        elif (len(rival_pairs) - len(pairs)) * weight > 0:
            yield Point(weight, facts.Ways(card, len(pairs), few=weight > 0))
        if weight > 0 and pairs:
            for other, threw in counting.shunned(view):
                if _is_beside(card, other):
                    yield Point(weight * 1.1, facts.Shunned(card, other, threw))
                    return

    def _two_knocks(self, knock: Move, rival: Move) -> Iterator[Point]:
        view, shown, other = self.view, self._shown(knock), self._shown(rival)
        if not shown:
            yield Point(100, self._gin(knock.card))
            return
        if not other:
            yield Point(-100, facts.Knock(rival, 0, made=False))
            return
        yield Point(other - shown, facts.Knock(knock, shown, made=True))
        risk = self._risk(knock, True)
        yield Point(0.3 * round(100 * (self.risks[str(rival)] - risk.chance)), risk)
        ours, theirs = (
            counting.open_layoffs(view, counting.spread_of(view, each)) for each in (knock, rival)
        )
        yield Point(len(theirs) - len(ours), facts.LayOffs(knock, ours))

    def _knocking(self, knock: Move, thrown: Card, made: bool) -> Iterator[Point]:
        """For and against a knock, when the other way is to discard `thrown`."""
        view, shown = self.view, self._shown(knock)
        if shown or not made:
            yield Point(5, facts.Knock(knock, shown, made))
        if not shown:
            yield Point(4, self._gin(knock.card))
            return
        risk = self._risk(knock, made)
        yield Point(4 if risk.chance < _RISKY else -5, risk)
        if is_last_turn(view):
            yield Point(4.5, facts.LastTurn())
            return
        outs = counting.gin_outs(view.hand - thrown, view.unseen)
        yield Point(-4 if len(outs) > 1 else 2, facts.GinOuts(thrown, outs))
        if not made and len(outs) < 2 and (better := self._outs(thrown)):
            yield Point(-3.2, facts.Outs(thrown, better))
        if self._left(thrown) < view._most:
            yield Point(-3, facts.Trap(thrown, self._left(thrown)))
        if view.history and (turns := counting.opponent_turns(view)) <= EARLY_TURNS:
            yield Point(3, facts.Turns(turns))
        yours, theirs = (view.rules.target - score for score in view.scores)
        if min(yours, theirs) > 0 and yours <= CLOSE_TO_TARGET:
            yield Point(4.2, facts.Needs(yours, theirs))
        elif min(yours, theirs) > 0 and theirs <= CLOSE_TO_TARGET:
            yield Point(-3.5, facts.Needs(yours, theirs))


def _reversed(points: Iterator[Point]) -> list[Point]:
    return [Point(-weight, fact) for weight, fact in points]


def _ordered(points: list[Point]) -> list[Fact]:
    return [point.fact for point in sorted(points, key=lambda point: -abs(point.weight))]


def _is_beside(card: Card, other: Card) -> bool:
    gap = abs(card.rank - other.rank)
    return gap == 1 if card.suit == other.suit else gap == 0
