"""What can be counted, under each cause, to tell a better move from a worse.

A `Contrast` has merits, which speak for the better move, and faults, which speak against the
worse. Each is a different thing to know, so that no reason is only another said backward.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from wopr.coach import counting, facts
from wopr.coach.advice import Option
from wopr.coach.facts import Cause, Fact
from wopr.core.cards import Card, Hand
from wopr.core.spread import arrange, deadwood
from wopr.core.view import View

_EARLY_TURNS = 4
_WORTH_TELLING = 0.03  # of a chance, or a gap between two
_RISKY = 0.2  # the chance that a discard is taken
_FEW_GIN_OUTS = 2


@dataclass
class Contrast:
    merits: list[Fact] = field(default_factory=list)
    faults: list[Fact] = field(default_factory=list)


def contrast(view: View, better: Option, worse: Option, cause: Cause) -> Contrast:
    if view.phase != "discard":
        is_take = better.move.kind == "take"
        return (_taking if is_take else _not_taking)(view, better, worse, cause)
    kinds = better.move.kind == "discard", worse.move.kind == "discard"
    compare = {
        (True, True): _discards,
        (True, False): _playing_on,
        (False, True): _knocking,
        (False, False): _knocks,
    }[kinds]
    return compare(view, better, worse, cause)


def broken_meld(view: View, card: Card) -> facts.Breaks | None:
    """The meld that a discard breaks up, if that costs deadwood."""
    meld = counting.meld_of(card, view.hand)
    is_costly = deadwood(view.hand - card) > deadwood(view.hand)
    return facts.Breaks(card, meld) if meld and is_costly else None


def remeld(view: View, card: Card) -> facts.Remelds | None:
    """For a discard out of a meld of three: the other meld that makes that harmless."""
    meld = counting.meld_of(card, view.hand)
    if meld is None or not deadwood(meld - card):
        return None
    melds = arrange(view.hand - card).melds
    return next((facts.Remelds(card, new) for new in melds if new & meld), None)


def gin_prospect(view: View, card: Card) -> Fact | None:
    """What gives gin next turn, once this card is thrown."""
    kept = view.hand - card
    if not counting.draws_again(view):
        return None
    if counting.draws_within(kept, view.unseen, 0) == view.unseen:
        return facts.SureGin(card)
    outs = counting.gin_outs(kept, view.unseen)
    return facts.GinOuts(card, outs) if outs else None


def _card(option: Option) -> Card:
    assert option.move.card
    return option.move.card


def _discards(view: View, better: Option, worse: Option, cause: Cause) -> Contrast:
    good, bad = _card(better), _card(worse)
    if cause == "danger":
        return _safety(view, better, worse)
    found = Contrast()
    if view.is_last_turn or cause == "score":
        return found
    if cause == "melds" and counting.draws_again(view):
        found = _own_hand(view, good, bad)
    left, more = deadwood(view.hand - good), deadwood(view.hand - bad)
    if left >= more or (
        cause == "melds" and not (view.most_deadwood and more > view.most_deadwood)
    ):
        return found
    if cause != "undercut":
        found.merits += _least_deadwood(view, good)
    elif trap := _trap(view, good):
        found.merits += trap
    else:
        return found
    found.faults.append(facts.Leaves(bad, more, good, left, cause))
    return found


def _least_deadwood(view: View, card: Card) -> list[Fact]:
    thrown = (move.card for move in view.legal_moves if move.card)
    left = deadwood(view.hand - card)
    is_least = left == min(deadwood(view.hand - other) for other in thrown)
    return [facts.Sheds(card, left)] if is_least else []


def _trap(view: View, card: Card) -> list[Fact]:
    """It is no trap that catches only a knock at the very limit."""
    left = deadwood(view.hand - card)
    least = counting.least_undercut(view, left)
    return [facts.Trap(card, left, least)] if least and least < view.most_deadwood else []


def _own_hand(view: View, good: Card, bad: Card) -> Contrast:
    found, unseen, kept, other = Contrast(), view.unseen, view.hand - good, view.hand - bad
    gins, fewer = (len(counting.draws_within(hand, unseen, 0)) for hand in (kept, other))
    if gins > fewer and (prospect := gin_prospect(view, good)):
        found.merits.append(prospect)
    outs, others = counting.outs(kept, unseen), counting.outs(other, unseen)
    lost, gained = counting.only_in(outs, others), counting.only_in(others, outs)
    if _saving(kept, lost) > _saving(other, gained) and len(lost) >= len(gained):
        found.faults.append(facts.GivesUp(bad, _waiting_with(bad, view.hand, lost), lost))
        found.merits += lone(view, good, bad)
        found.merits.append(facts.KeepsOuts(good, bad, lost))
        if len(outs) > len(others):
            found.merits.append(facts.MoreOuts(good, len(outs), bad, len(others)))
    if gins > fewer:
        found.faults.append(facts.FewGinOuts(bad, fewer))
    draws, less = (
        len(counting.draws_within(hand, unseen, view.most_deadwood)) for hand in (kept, other)
    )
    if view.most_deadwood and less + 1 < draws < len(unseen):
        found.merits.append(
            facts.KnockOuts(good, counting.draws_within(kept, unseen, view.most_deadwood))
        )
        found.faults.append(facts.KnockDraws(bad, less, good, draws))
    ways, wider = counting.open_melds(view, good), counting.open_melds(view, bad)
    if ways < wider and len(lost) >= len(gained) and not counting.meld_of(good, view.hand):
        found.merits += [*lone(view, good, bad), facts.Weak(good, ways)]
        found.faults.append(facts.Prospects(bad, wider, good, ways))
    return found


def _saving(hand: Hand, outs: counting.Outs) -> int:
    """How much these outs would do, all told: a new meld is worth more than a longer one."""
    return sum(deadwood(hand) - counting.after_swap(hand, out.card) + 1 for out in outs)


def _waiting_with(card: Card, hand: Hand, lost: counting.Outs) -> Hand:
    """The unmelded cards that share those outs with this one; and a third that touches them."""
    loose = arrange(hand).unmatched
    pairs = [out.partners for out in lost if card in out.partners and out.partners <= loose]
    group = Hand({one for pair in pairs for one in pair})
    if not group:
        return Hand()
    touching = [one for one in loose - group if any(counting.is_beside(one, to) for to in group)]
    return group + Hand(touching) if len(group) + len(touching) == 3 else group


def lone(view: View, card: Card, rival: Card | None) -> list[Fact]:
    """That the card has no out is a merit only if the rival has one."""
    if rival and lone(view, rival, None):
        return []
    kept = view.hand - card
    wanted = counting.completing(card, kept)
    if wanted & view.unseen or counting.is_meldable(card, kept):
        return []
    return [facts.Loner(card, wanted & view.pile)]


def _safety(view: View, better: Option, worse: Option) -> Contrast:
    good, bad, found = _card(better), _card(worse), Contrast()
    seldom, often = better.taken or 0.0, worse.taken or 0.0
    if often - seldom < _WORTH_TELLING:
        return found
    if not counting.their_partners(view, good) and counting.their_partners(view, bad):
        found.merits.append(facts.Safe(good))
    elif not counting.known_partners(view, good) and (
        shunned := counting.shunned_beside(view, good)
    ):
        found.merits.append(facts.Shunned(good, *shunned))
    else:
        found.merits.append(facts.SeldomTaken(good, seldom))
    found.faults += [*_feeding(view, bad), facts.OftenTaken(bad, often, good, seldom)]
    return found


def _feeding(view: View, card: Card) -> list[Fact]:
    holds = counting.known_partners(view, card)
    return [facts.Feeds(card, holds)] if holds else []


def _knocking(view: View, knock: Option, discard: Option, cause: Cause) -> Contrast:
    card, found = _card(discard), Contrast()
    shown, risk = counting.spread_of(view, knock.move).deadwood, knock.undercut or 0.0
    if risk < 0.5:
        found.merits.append(facts.Risk(knock.move, shown, risk, low=True))
    turns = counting.opponent_turns(view)
    if cause in ("melds", "deadwood") and view.history and turns <= _EARLY_TURNS:
        found.merits.append(facts.Early(turns))
    if counting.is_dead_anyway(view):
        found.faults.append(facts.EndsDead(discard.move, wisely=False))
    elif cause == "danger" and (discard.taken or 0) > _RISKY:
        found.faults += [*_feeding(view, card), facts.OftenTaken(card, discard.taken or 0, None, 0)]
    else:
        if (loss := sum(discard.endings[3:6])) > risk + 0.01:
            found.faults.append(facts.GivesTime(card, loss))
        outs = len(counting.draws_within(view.hand - card, view.unseen, 0))
        if outs <= _FEW_GIN_OUTS and outs < len(view.unseen):
            found.faults.append(facts.FewGinOuts(card, outs))
    return Contrast([], found.faults) if cause == "score" else found


def _playing_on(view: View, discard: Option, knock: Option, cause: Cause) -> Contrast:
    card, found = _card(discard), Contrast()
    shown, risk = counting.spread_of(view, knock.move).deadwood, knock.undercut or 0.0
    if counting.is_dead_anyway(view):
        found.merits.append(facts.EndsDead(discard.move, wisely=True))
    elif cause == "undercut" and not view.is_last_turn:
        found.merits += _trap(view, card)
        if discard.endings.undercut > _WORTH_TELLING:
            found.merits.append(facts.Waits(card, discard.endings.undercut))
    elif cause in ("melds", "deadwood") and shown and (prospect := gin_prospect(view, card)):
        found.merits.append(prospect)
    if risk > _WORTH_TELLING and (cause == "undercut" or view.is_last_turn):
        found.faults.append(facts.Risk(knock.move, shown, risk, low=False))
    elif cause != "danger" and shown and discard.endings.gin > 2 * _WORTH_TELLING:
        found.faults.append(facts.ForgoesGin(knock.move, discard.endings.gin))
    return found


def _knocks(view: View, better: Option, worse: Option, cause: Cause) -> Contrast:
    good, bad, found = better.move, worse.move, Contrast()
    shown, more = (counting.spread_of(view, move).deadwood for move in (good, bad))
    if shown < more:
        found.merits.append(facts.Shows(good, shown, more))
        found.faults.append(facts.Shows(bad, more, shown))
    elif cards := counting.open_layoffs(view, bad) - counting.open_layoffs(view, good):
        found.merits.append(facts.LayOffs(good, cards, allowed=False))
        found.faults.append(facts.LayOffs(bad, cards, allowed=True))
    low, high = better.undercut or 0.0, worse.undercut or 0.0
    if cause == "undercut" and high - low > _WORTH_TELLING:
        found.faults.append(facts.Risk(bad, more, high, low=False))
    return found


def _thrown_after(view: View, take: Option) -> tuple[Card, Card]:
    assert view.top
    return view.top, (take.then and take.then.card) or counting.best_throw(view.hand, view.top)


def _taking(view: View, take: Option, other: Option, cause: Cause) -> Contrast:
    hand, unseen, found = view.hand, view.unseen, Contrast()
    top, thrown = _thrown_after(view, take)
    kept = hand + top - thrown
    if cause == "score":
        return found
    now, then = deadwood(hand), deadwood(kept)
    meld = counting.meld_of(top, kept)
    new = counting.only_in(counting.outs(kept, unseen), counting.outs(hand, unseen))
    found.merits += [facts.Melds(top, meld - top)] if meld else []
    if new and not meld and cause == "melds" and view.phase != "last discard":
        found.merits.append(facts.NewOuts(top, thrown, new))
    if then < now - 2 * bool(meld) or (then < now and then <= view.most_deadwood):
        found.merits.append(facts.Swap(top, thrown, now, then, then <= view.most_deadwood))
    if view.phase == "last discard":
        return Contrast(found.merits, [facts.EndsDead(other.move, wisely=False)])
    least = counting.after_swap(hand, top)
    matching = len(counting.draws_within(hand, unseen, least))
    if other.move.kind == "stock" and then < now and 3 * matching < len(unseen):
        found.faults.append(facts.Gamble(top, matching, len(unseen)))
    waiting = {card for out in new if top in out.partners for card in out.partners}
    partners = meld or Hand([card for card in waiting if counting.completing(card, Hand([top]))])
    if partners:
        found.faults.append(facts.LeavesOnPile(other.move, top, partners - top))
    return found


def _not_taking(view: View, other: Option, take: Option, cause: Cause) -> Contrast:
    hand, unseen, found = view.hand, view.unseen, Contrast()
    top, thrown = _thrown_after(view, take)
    if view.phase == "last discard":
        return Contrast([facts.EndsDead(other.move, wisely=True)])
    if cause == "score":
        return found
    least, outs = counting.after_swap(hand, top), counting.outs(hand, unseen)
    saves = max(0, deadwood(hand) - least)
    if not counting.is_meldable(top, hand):
        found.faults.append(facts.NoMeld(top, saves))
    left = counting.outs(hand + top - thrown, unseen)
    if len(left) < len(outs) and cause == "melds":
        found.faults.append(facts.TakeLoses(top, thrown, counting.only_in(outs, left)))
    found.merits += _hopes(view, other, cause)
    return found


def _hopes(view: View, draw: Option, cause: Cause) -> Iterator[Fact]:
    """What the stock may bring."""
    hand, unseen, top, is_stock = view.hand, view.unseen, view.top, draw.move.kind == "stock"
    assert top
    if is_stock and counting.draws_within(hand, unseen, 0) == unseen:
        yield facts.SureGin(None)
        return
    least = min(counting.after_swap(hand, top), deadwood(hand))
    better = len(counting.draws_within(hand, unseen, least - 1))
    gins = counting.gin_outs(hand, unseen)
    outs = gins or counting.outs(hand, unseen)
    if outs and (cause == "melds" or not is_stock or 2 * len(outs) > better):
        yield facts.MayDraw(draw.move, outs, bool(gins))
    elif is_stock and 4 * better > len(unseen):
        yield facts.BetterDraws(top, better, len(unseen))
    elif not is_stock:
        yield facts.Hides(draw.move, top)
