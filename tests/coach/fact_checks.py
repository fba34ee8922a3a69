"""Each kind of fact, checked against its position by brute force, with none of the coach's code."""

import brute_force

from wopr import Card, Deal, Hand, Move, arrange
from wopr.coach import facts

MELDS = [{*map(Card.parse, meld)} for meld in brute_force.MELDS if len(meld) == 3]
THREES = {card: [meld - {card} for meld in MELDS if card in meld] for card in set().union(*MELDS)}
CHECKS = {}


def checks(kind):
    return lambda check: CHECKS.setdefault(kind, check)


def is_meld(cards):
    return brute_force.named(cards) in brute_force.MELDS


def least(cards):
    return brute_force.least(brute_force.named(cards))


def outs(hand, view):
    return {card for card in view.unseen if least({*hand, card}) <= least(hand)}


def without(view, card):
    assert Move("discard", card) in view.legal_moves or Move("knock", card) in view.legal_moves
    return {*view.hand} - {card}


def melds_of(view, knock):
    Deal.from_view(view, 0).play(knock)
    return arrange(view.hand - knock.card).melds if knock.melds is None else knock.melds


def may_hold(view, cards):
    return cards <= {*view.unseen, *view.known} and len(cards | {*view.known}) <= 10


@checks(facts.Leaves)
def leaves(fact, view):
    assert fact.deadwood == least(without(view, fact.card))
    assert fact.more == (fact.deadwood - least(without(view, fact.rival)) if fact.rival else 0)


@checks(facts.Breaks)
def breaks(fact, view):
    assert is_meld([*fact.meld]) and fact.card in fact.meld and not fact.meld - view.hand
    assert least(without(view, fact.card)) > least(view.hand)


@checks(facts.Outs)
def all_outs(fact, view):
    assert {*fact.cards} == outs(without(view, fact.thrown) if fact.thrown else view.hand, view)


@checks(facts.OutsAtStake)
def at_stake(fact, view):
    lost = outs(without(view, fact.spare), view) - outs(without(view, fact.needed), view)
    assert {*fact.cards} == lost != set()


@checks(facts.Loner)
def loner(fact, view):
    hand = without(view, fact.card)
    missing = [pair - hand for pair in THREES[fact.card] if pair & hand]
    assert all(cards and not cards & {*view.unseen} for cards in missing)
    assert {*fact.dead} == {card for cards in missing for card in cards} & {*view.pile}


@checks(facts.Ways)
def ways(fact, view):
    assert fact.ways == sum(may_hold(view, pair) for pair in THREES[fact.card])


@checks(facts.Feeds)
def feeds(fact, view):
    assert fact.took and not fact.took - view.known
    assert any({*fact.took} <= pair and may_hold(view, pair) for pair in THREES[fact.card])


@checks(facts.Shunned)
def shunned(fact, view):
    pile, thrown, passed = [view.first_upcard], [], []
    for seat, move, _ in view.history:
        if seat != view.seat and move.kind in ("stock", "pass"):
            passed.append(pile[-1])
        if move.kind == "take":
            pile.pop()
        elif move.card:
            pile.append(move.card)
            thrown += [move.card] * (seat != view.seat)
    assert fact.other in (thrown if fact.threw else passed) and fact.other not in view.known
    assert any(fact.other in pair for pair in THREES[fact.card])


@checks(facts.Knock)
def knock(fact, view):
    melded = {card for meld in melds_of(view, fact.move) for card in meld}
    assert fact.deadwood == sum(card.value for card in without(view, fact.move.card) - melded)


@checks(facts.Gin)
def gin(fact, view):
    deal = Deal.from_view(view, 1)
    deal.play(Move("knock", fact.card) if fact.card else "gin")
    assert deal.result.kind == "gin"
    assert fact.points == deal.result.bonus * (1 + deal.result.doubled) <= deal.result.points


@checks(facts.Risk)
def risk(fact, view):
    melds_of(view, fact.move)
    assert 0 <= fact.chance <= 1


@checks(facts.LayOffs)
def layoffs(fact, view):
    melds = melds_of(view, fact.move)
    fitting = {c for c in view.unseen + view.known if any(is_meld([*m, c]) for m in melds)}
    assert {*fact.cards} == fitting


@checks(facts.GinOuts)
def gin_outs(fact, view):
    hand = without(view, fact.thrown)
    winners = {c for c in view.unseen if any(least({*hand, c} - {old}) == 0 for old in hand)}
    assert {*fact.cards} == winners


@checks(facts.Trap)
def trap(fact, view):
    assert fact.deadwood == least(without(view, fact.thrown))
    assert fact.deadwood + 1 <= view.knock_limit - view.rules.strict_knock


@checks(facts.Turns)
def turns(fact, view):
    draws = [e for e in view.history if e.seat != view.seat and e.move.kind in ("take", "stock")]
    assert view.history and fact.turns == len(draws)


@checks(facts.LastTurn)
def last_turn(fact, view):
    deal = Deal.from_view(view, 0)
    deal.play(view.legal_moves[0])
    assert deal.phase in ("over", "last discard")


@checks(facts.DeadHand)
def dead_hand(fact, view):
    for move in view.legal_moves:
        deal = Deal.from_view(view, 0)
        deal.play(move)
        assert move.kind != "discard" or deal.result.kind == "dead"


@checks(facts.Judged)
def judged(fact, view):
    assert fact.better in view.legal_moves


@checks(facts.Needs)
def needs(fact, view):
    reached = view.scores[0] + fact.yours, view.scores[1] + fact.theirs
    assert reached == (view.rules.target,) * 2 and min(fact.yours, fact.theirs) > 0


@checks(facts.Melds)
def melds(fact, view):
    assert fact.card == view.top and is_meld([*fact.meld])
    assert fact.meld - view.hand == Hand([view.top])


@checks(facts.NoMeld)
def no_meld(fact, view):
    assert fact.card == view.top and not any(pair <= {*view.hand} for pair in THREES[view.top])


@checks(facts.Swap)
def swap(fact, view):
    deal = Deal.from_view(view, 0)
    deal.play("take")
    assert (fact.card, fact.now) == (view.top, least(view.hand))
    assert fact.then == min(least({*view.hand, view.top} - {card}) for card in view.hand)
    assert fact.may_knock == any(move.kind == "knock" for move in deal.legal_moves)


@checks(facts.NewOuts)
def new_outs(fact, view):
    eleven = {*view.hand, view.top}
    kept = eleven - {fact.thrown}
    assert fact.card == view.top and fact.thrown in view.hand
    assert least(kept) == min(least(eleven - {card}) for card in view.hand)
    assert {*fact.cards} == outs(kept, view) - outs(view.hand, view) != set()


@checks(facts.Remelds)
def remelds(fact, view):
    kept = without(view, fact.card)
    assert is_meld([*fact.meld]) and {*fact.meld} <= kept
    assert least(kept - {*fact.meld}) == least(kept) <= least(view.hand)


@checks(facts.Outlook)
def outlook(fact, view):
    assert {fact.move, fact.rival} <= {*view.legal_moves} and fact.points > fact.fewer


@checks(facts.SureGin)
def sure_gin(fact, view):
    deal = Deal.from_view(view, 0)
    deal.play("stock")
    deal.play(Move("knock", deal.drawn))
    assert deal.result.kind == "gin"
