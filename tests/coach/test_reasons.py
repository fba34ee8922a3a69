import random
import re

import pytest
from coach.fact_checks import CHECKS
from coach.games import EASY, GIN, RULES, deals_in, recorded
from deals import dealt, played
from sitting import TO_THE_KNOCK, WORKED, game_of, said, seated

from wopr import Card, Deal, Hand, Move, Rules, deadwood, spreads
from wopr.coach import facts
from wopr.coach.advice import advise, grade_of
from wopr.coach.habits import habit_of
from wopr.coach.hints import hint_lines
from wopr.coach.reasons import Reasons
from wopr.console.coaching.card_map import map_lines
from wopr.engine.analysis import knock_value


def every_fact(view, chance):
    """All that could be said of the best move, of the knocks, and of some others."""
    advice = advise(view)
    knocks = [
        Move("knock", move.card, spread.melds)
        for move in view.legal_moves
        if move.kind == "knock"
        for spread in spreads(view.hand - move.card, view._most)[:2]
    ]
    moves = [advice.best.move, *knocks[:3], *chance.choices(view.legal_moves, k=2)]
    moves = [advice.option(move).move for move in moves]
    for move in moves:
        yield from (*advice.facts(move), *advice.fault(move), *advice.reasons.plain(move))
        for rival in moves:
            if str(rival) != str(move):
                yield from advice.best_facts(rival) if rival != advice.best.move else ()
                yield from advice.reasons.in_favour(move, rival)
                yield from advice.reasons.against(move, rival)


def last_turn():
    deal = Deal(EASY, "straight")
    while deal.stock_size > 2:
        deal.play("stock" if deal.phase != "offer" else "pass")
        if deal.drawn and deal.stock_size > 2:
            deal.play(Move("discard", deal.drawn))
    return deal.view()


def holding_gin():
    return dealt("3H 4H 5H 6H 8C 8D 8S JS QS KS", "AC 3D 5D 7C 9D 10H JC QD 6D KH", "7H").view()


def two_ways_to_meld():
    deck = "AC AH AS 7C 7D 7H JD QD 5H 6H | 2C 3D 5D 8C 9D 10H JC QS 6D KH | KD"
    return played(Deal(deck, "straight"), "take").view()


def test_every_fact_is_true_of_its_position():
    chance, seen = random.Random(1), set()
    for seed in range(8):
        for deal in deals_in(recorded(seed, RULES[seed % len(RULES)], hands=3)):
            view = deal.view()
            if chance.random() < 0.5 and all(move.kind != "knock" for move in view.legal_moves):
                continue
            for fact in set(every_fact(view, chance)):
                CHECKS[type(fact)](fact, view)
                seen.add(type(fact))
                if isinstance(fact, facts.Risk):
                    assert fact.chance == pytest.approx(
                        knock_value(view, fact.move).undercut, abs=1e-4
                    )
                if isinstance(fact, facts.Ways) and not fact.ways:
                    other = deal.hand(1 - view.seat)
                    assert all(
                        fact.card not in m for s in spreads(other + fact.card, 99) for m in s.melds
                    )
                named = re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", fact.words("WOPR"))
                assert all(card in repr(fact) for card in named)
    for view in last_turn(), holding_gin(), two_ways_to_meld():
        for fact in every_fact(view, chance):
            CHECKS[type(fact)](fact, view)
            seen.add(type(fact))
    assert seen == set(facts.Fact.__subclasses__())


@pytest.mark.parametrize("seed", range(4))
def test_advice_and_costs_ignore_the_hidden_cards(seed):
    differed = 0
    for deal in deals_in(recorded(seed, RULES[seed], hands=2)):
        other = Deal.from_view(deal.view(), seed)
        differed += other.hand(1 - deal.turn) != deal.hand(1 - deal.turn)
        first, second = advise(deal.view()), advise(other.view())
        assert first.options == second.options
        assert hint_lines(first, "WOPR") == hint_lines(second, "WOPR")
        assert first.belief == second.belief
    assert differed > 10


def sentence_for(view, move, rival, better=True):
    reasons = Reasons(view, dict.fromkeys(view.unseen, 0.25), {})
    found = (reasons.in_favour if better else reasons.against)(Move.parse(move), Move.parse(rival))
    return facts.sentence(found, "WOPR")


def test_facts_read_as_a_player_would_say_them():
    deal = Deal(EASY)
    assert sentence_for(deal.view(), "take", "stock") == (
        "7S melds with your 7C 7D; taking 7S cuts your deadwood from 25 to 1, enough to knock."
    )
    view = played(deal, "stock").view()
    assert sentence_for(view, "discard 4H", "discard KH", better=False).startswith(
        "Breaks up 3H 4H 5H; leaves 35 deadwood, 18 more than KH does; gives up 2 live outs (2H 6H)"
    )


def test_what_the_opponent_took_is_a_reason():
    deal = dealt("3S 4S 5S 8C 8H 10D QC 2D 4C 6H", "7D 8D KC KH KS 2C 2H 4H 7S 8S", "JH", "9D")
    view = played(deal, "stock", "discard 9D", "take", "discard 8S", "take").view()
    assert "10D could meld with the 9D that WOPR took" in sentence_for(
        view, "discard 10D", "discard QC", better=False
    )


def test_noise_is_no_mistake():
    assert [grade_of(cost, 0.4) for cost in (0, 0.3, 1, 3, 9)] == [
        *("best", "good", "inaccuracy", "mistake", "blunder")
    ]
    assert grade_of(3, noise=3.5) == "good"


def test_a_knock_is_priced_with_its_own_spread():
    deal = dealt("2S 3S 4S 5S 9H 9D 9C QH QD QC", "AC 3D 5H 7C 8D 10H JC KD 6D KH")
    advice = advise(played(deal, "stock").view())
    assert advice.option(Move.parse("knock KC")).grade == "best"
    spoiled = Move.parse("knock KC with 2S 3S 4S / 9H 9D 9C / QH QD QC")
    assert advice.option(spoiled).is_costly
    assert habit_of(advice, spoiled) == "wrong_knock"
    assert facts.sentence(advice.fault(spoiled), "WOPR") == "Passes up gin."


@pytest.mark.parametrize(
    ("before", "move", "habit"),
    [((), "stock", "missed_take"), (("take",), "discard 4H", "late_knock")],
)
def test_habits_are_named(before, move, habit):
    assert habit_of(advise(played(Deal(GIN), *before).view()), Move.parse(move)) == habit


def test_the_map_places_all_52_cards():
    view = played(Deal(EASY), "stock", "discard KH", "take", "discard KS").view()
    belief = dict.fromkeys(view.unseen, 0.25) | {Card.parse("AC"): 0.999}
    rows = {line.split()[0]: line.split()[1:] for line in map_lines(view, belief, "WOPR")[1:5]}
    assert [len(row) for row in rows.values()] == [13] * 4
    assert (rows["HEARTS"][12], rows["SPADES"][12], rows["SPADES"][6]) == ("HAS", "TOP", "-")
    assert (rows["CLUBS"][0], rows["CLUBS"][1]) == ("99%", "25%")
    yours = [
        Card(rank, suit[0])
        for suit, row in rows.items()
        for rank, cell in enumerate(row, 1)
        if cell == "YOU"
    ]
    assert Hand(yours) == view.hand


def test_a_broken_meld_and_a_passed_big_gin_are_named_against_any_rival():
    deal = dealt("3H 4H 5H 8C 8D 8S JS QS KS 2C", "AC 3D 5D 7C 9D 10H JC QD 6D KH", "9S", "KD")
    view = played(deal, "stock").view()
    reasons = advise(view).reasons
    against = reasons.against(Move.parse("discard 5H"), Move.parse("knock KD"))
    assert facts.sentence(against, "WOPR").startswith("Breaks up 3H 4H 5H; passes up a knock")
    deck = "3H 4H 5H 8C 8D 8S JS QS KS 6H | AC 3D 5D 7C 9D 10H JC QD 6D KH | 7H"
    view = played(Deal(deck, Rules(big_gin=31)), "take").view()
    assert sentence_for(view, "knock 3H", "gin", better=False).startswith("Passes up Big Gin")


def test_the_last_discard_is_not_judged_by_what_can_no_longer_happen():
    advice = advise(last_turn())
    reasons = {facts.sentence(advice.facts(option.move), "WOPR") for option in advice.options}
    assert reasons == {"Any discard now ends the hand with no score."}


def test_with_gin_in_hand_any_draw_will_do():
    advice = advise(holding_gin())
    assert [option.is_error for option in advice.options] == [False, False]
    assert min(option.points for option in advice.options) > 25
    assert "the stock gives gin" in facts.sentence(advice.facts(Move("stock")), "WOPR")


def test_with_gin_in_hand_a_take_that_spoils_it_is_told_so():
    view = dealt("3H 4H 5H 6H 8C 8D 8S JS QS KS", "AC 3D 5D 7C 9D 10H JC QD 6D KH", "KD").view()
    assert "KD makes no meld" in facts.sentence(advise(view).facts(Move("take")), "WOPR")


def test_a_gin_put_off_costs_less_than_a_gin_broken_up():
    view = played(Deal.from_view(holding_gin(), 1), "stock").view()
    advice = advise(view)
    kept, *others = (option for option in advice.options if option.move.kind == "discard")
    assert deadwood(view.hand - kept.move.card) == 0
    assert 2 < advice.best.points - kept.points < 10
    assert all(option.cost >= kept.cost for option in others)


def test_an_early_knock_is_told_what_playing_on_expects():
    session = seated(decks=WORKED)
    said(session, *TO_THE_KNOCK)
    (fault,) = advise(game_of(session).view()).fault(Move.parse("knock 6C"))
    assert re.fullmatch(r"playing on expects \S+ this hand, and a knock \S+", fault.words("WOPR"))


def test_why_a_move_is_better_is_seldom_just_what_it_does():
    errors = told = 0
    for deal in deals_in(recorded(1, RULES[0], hands=3)):
        advice = advise(deal.view())
        for option in advice.options:
            if option.is_error:
                errors += 1
                told += advice.best_facts(option.move) != advice.reasons.plain(advice.best.move)
    assert told > 0.9 * errors > 50
