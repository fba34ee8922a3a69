import numpy as np
import pytest
from deals import GIN, NOTHING, dealt, idle, played, random_positions

from wopr import (
    Card,
    DeadwoodError,
    Deal,
    Deck,
    Event,
    Game,
    Hand,
    Move,
    PositionError,
    Rules,
    built_in_bot,
    deadwood,
    play_hand,
    showdown,
)
from wopr.bots.master import Master
from wopr.core import codes
from wopr.core.described import described_view
from wopr.engine.analysis import (
    GLANCE,
    analyse,
    draw_values,
    game_chance,
    knock_value,
    standing,
)
from wopr.engine.outcomes import FORESEEN, outcome_of

ODD_RULES = [
    Rules.preset("oklahoma").replace(spades_double=True, strict_knock=True),
    Rules.preset("hollywood").replace(big_gin=31, last_discard=True),
    Rules(target=10**9, gin_bonus=10_000, undercut_bonus=0),
    Rules(target=1, knock_limit=0),
]


def best(deal, **options):
    return analyse(deal.view(), **options).moves[0]


@pytest.mark.parametrize("rules", ODD_RULES, ids=str)
def test_every_legal_move_is_valued_best_first_under_any_rules(rules):
    for at, deal in enumerate(random_positions(3, rules)):
        if at % 5:
            continue
        view = deal.view()
        moves, belief = analyse(view, effort=GLANCE)
        assert sorted(one.move.code for one in moves) == sorted(
            move.code for move in view.legal_moves
        )
        assert [one.worth for one in moves] == sorted((one.worth for one in moves), reverse=True)
        assert all(0 <= one.chance <= 1 and np.isfinite(one[1:5]).all() for one in moves)
        assert Hand(belief) == view.unseen
        assert sum(belief.values()) == pytest.approx(10 - len(view.known))
        assert 0 <= standing(deal.view(1 - deal.turn)).chance <= 1


def test_the_master_plays_the_first_move_of_its_analysis_after_earlier_hands():
    game, master, earlier = Game("tournament", seed=4), Master(), []
    master.new_game(9)
    result = play_hand(game, [built_in_bot("classic")] * 2)
    master.hand_over(game.deal.view(0), result)
    earlier.append((game.deal.view(0), result))
    deal = game.next_hand()
    for _ in range(6):
        view = deal.view()
        analysis = analyse(view, 9, earlier)
        assert str(master.move(view)) == str(analysis.moves[0].move)
        deal.play(analysis.moves[0].move)
    assert analysis.belief != analyse(view, 9).belief


def test_no_figure_depends_on_hidden_cards():
    deal = played(Deal(Deck.shuffled(2)), "stock")
    deal.play(deal.legal_moves[0])
    fresh = Deal.from_view(deal.view(), seed=1)
    assert fresh.hand(0) != deal.hand(0)
    assert analyse(fresh.view()) == analyse(deal.view())
    assert draw_values(fresh.view()) == draw_values(deal.view())


def test_no_suit_is_special():
    text = "3H 4H 9H 8C 8D KS JC JD 2S 5S | 2H 6H 9C 9D 7C 7S 6D 5C 4D 3S | QS | 7H"
    swapped = text.translate(str.maketrans("HS", "SH"))
    one, other = (analyse(Deal(deck).view()).belief for deck in (text, swapped))
    assert one[Card.parse("5H")] == pytest.approx(other[Card.parse("5S")], abs=1e-4)


def test_a_take_and_a_discard_are_read():
    mine = "AC 2D 4C 7H JS QD KC 3S AH KH"
    deal = dealt(mine, "7C 7D 2H 3H 5S 9D 10C QS 4D 6C", "2S", "KD")
    belief = analyse(played(deal, "stock", "discard 7H", "take", "discard QS").view()).belief
    blind = 9 / len(belief)
    assert min(belief[Card.parse(card)] for card in ("7C", "7D", "7S")) > 1.25 * blind
    assert max(belief[Card.parse(card)] for card in ("QC", "QH")) < 0.75 * blind


def test_gin_is_taken_and_declared():
    deal = dealt(GIN.replace("QC", "KC"), NOTHING, "QC", "KS")
    assert best(deal).move == Move("take")
    gin = best(played(deal, "take"))
    assert (gin.move, gin.undercut) == (Move("knock", "KC"), 0)
    assert gin.points > 50


def test_big_gin_is_declared_for_its_bonus():
    moves = analyse(played(dealt(GIN, NOTHING, "KS", "6S", big_gin=31), "stock").view()).moves
    assert moves[0].move == Move("gin")
    assert moves[0].points - moves[1].points == pytest.approx(6, abs=1)


def test_the_last_discard_of_a_hand_is_worth_nothing():
    deal = played(idle(dealt(NOTHING, GIN, "KS", "KC"), until_stock=3), "stock")
    assert {one.points for one in analyse(deal.view()).moves} == {0}


def test_doubling_doubles_the_points():
    plain, doubled = (
        best(played(dealt(target=10**6, spades_double=double), "stock"), effort=GLANCE)
        for double in (False, True)
    )
    assert doubled.points == pytest.approx(2 * plain.points, rel=0.1)


def test_a_named_spread_is_priced_as_named():
    view = played(
        dealt(
            "2H 3H 4H 5H KS KD KC AS AC 2C",
            NOTHING.replace("AC 3D 5H", "9C 3D 9H").replace("KD", "QD"),
            "QS",
            "QC",
        ),
        "stock",
    ).view()
    whole = knock_value(view, Move.parse("knock QC"))
    short = knock_value(view, Move.parse("knock QC with 2H 3H 4H / KS KD KC"))
    assert 2 < whole.points - short.points < 7
    with pytest.raises(PositionError, match="not a knock that is open"):
        knock_value(view, Move.parse("knock KS"))
    with pytest.raises(DeadwoodError, match="leaves 18"):
        knock_value(view, Move.parse("knock QC with KS KD KC"))


def test_draws_are_valued_card_by_card():
    view = dealt(GIN.replace("QC", "KC"), NOTHING, "JS", "KS").view()
    values = draw_values(view)
    assert Hand(values) == view.unseen
    ranked = sorted(values, key=lambda card: -values[card].points)
    assert Hand(ranked[:2]) == Hand("QC QS")


def test_the_chance_of_the_game_follows_the_score():
    assert game_chance("wopr", 0, 0) == pytest.approx(0.5)
    assert game_chance("wopr", 70, 20) == pytest.approx(1 - game_chance("wopr", 20, 70))
    assert (game_chance("wopr", 100, 99), game_chance("wopr", 99, 130)) == (1, 0)
    leads = [game_chance(Rules(target=target), 50, 0) for target in (100, 300, 301, 5000)]
    assert leads[1] == pytest.approx(leads[2], abs=0.01)  # where the table gives way to a curve
    assert 0.5 < leads[3] < leads[1] < leads[0]


def described(hand, pile, phase, **more):
    cards = [Card.parse(card) for card in pile.split()]
    return described_view(Rules(), Hand(hand), cards, phase=phase, first_upcard=cards[0], **more)


def test_a_position_with_no_history_is_played_sensibly():
    hand, pile = "2S 3S 4S 9H 9D 9C 7H 8H KD 2C", "QS JD 10C KH 5D 6H"
    assert analyse(described(hand, pile, codes.DRAWING)).moves[0].move == Move("take")
    view = described(hand + " 6C", "QS JD 10C KH 5D KS", codes.DISCARDING)
    assert analyse(view).moves[0].move == Move("discard", "KD")


def test_against_a_known_hand_a_knock_is_exact_and_the_spread_denies_lay_offs():
    known = Hand("6H 7H 9S 9D 9C JS JD JC AD 2D")
    view = described("2H 3H 4H 5H KS KD KC AS AC 2C QC", "QS", codes.DISCARDING, known=known)
    plain = knock_value(view, Move("knock", "QC"))
    assert (plain.points, plain.undercut) == pytest.approx((-26, 1))
    (chosen,) = [one for one in analyse(view).moves if one.move == plain.move]
    assert Hand("2H 3H 4H") in chosen.move.melds
    assert (chosen.points, chosen.undercut) == pytest.approx((7, 0))


@pytest.mark.parametrize("tie", ["undercut", "knocker"])
@pytest.mark.parametrize("own", ["AS", "4S", "5S", "6S", "JH"])
@pytest.mark.parametrize("other", ["AC", "5C"])
def test_the_foreseen_outcomes_are_the_rules_own(tie, own, other):
    knocker, defender = f"3H 4H 5H 8C 8D 8S JC JD JS {own}", f"KC KD KS QC QD QS 9C 9D 9S {other}"
    result = showdown(knocker, defender, Rules(tie=tie))
    foreseen = FORESEEN[int(tie == "knocker"), deadwood(knocker), deadwood(defender)]
    assert (foreseen == outcome_of(result, 0)).all()


def test_a_hand_of_endless_takes_is_cut_short():
    deal = dealt("2S 3S 4S 9H 9D KC 7H 8H KD QC", "AC 3D 5H 7C 8D 10H JC QD 6D KH", "6H", "5C")
    assert best(deal).move == Move("take")
    takes = [Event(1, Move("take"), None)] * 40
    view = described(str(deal.hand(0)), "6H", codes.DRAWING, history=takes)
    assert analyse(view).moves[0].move == Move("stock")


def test_a_finished_hand_is_refused():
    with pytest.raises(PositionError, match="over"):
        standing(played(dealt(), "stock", "knock KC").view(0))
