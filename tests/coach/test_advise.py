import pytest
from helpers import objects, wopr

from wopr import Move, Rules, WoprError
from wopr.coach.advice import advise_on_guesses
from wopr.coach.real_position import Description, read_position, whole_positions

TEN = "3H 4H 5H JC JD JS 7C 7D 2H KH"
ELEVEN = f"{TEN} 7S"


def position(hand=TEN, pile="2C 7S", rules="wopr", **more):
    rules = Rules.preset(rules) if isinstance(rules, str) else rules
    return read_position(Description(hand, pile, **more), rules)


def test_ten_cards_ask_about_the_draw():
    [answer] = objects(wopr("advise", "--hand", TEN.lower(), "--pile", "2c,7♠", "--json"))
    best, other = answer["moves"]
    assert (best["move"], other["move"]) == ("take", "stock") and best["value"] > other["value"]
    assert "7S melds with your 7C 7D" in best["reason"] and "Passes up 7S" in other["reason"]
    assert answer["position"]["stock"] == 30 and "The score is 0-0." in answer["assumed"]


def test_eleven_cards_ask_about_the_discard():
    arguments = "advise", "--hand", ELEVEN, "--pile", "2C", "--taken", "7S", "--known", "9D"
    [answer] = objects(wopr(*arguments, "--json"))
    moves = [each["move"] for each in answer["moves"]]
    view, _ = position(ELEVEN, "2C", taken="7S")
    assert {*map(Move.parse, moves)} == {*view.legal_moves} and "discard 7S" not in moves
    assert moves[0] == "knock KH" and all(each["reason"] for each in answer["moves"])
    values = [each["value"] for each in answer["moves"]]
    assert values == sorted(values, reverse=True)
    assert "1. Gin KH (best)" in wopr(*arguments).stdout


@pytest.mark.parametrize("score", ["35-60", "35:60", "35, 60", " 35 to 60", "35 60", "35–60"])
def test_a_score_is_read_as_people_write_it(score):
    view, assumed = position(score=score)
    assert view.scores == (35, 60) and not any("score" in line for line in assumed)


def test_what_the_rules_need_is_assumed_aloud():
    view, assumed = position(rules="oklahoma")
    assert view.knock_limit == 2 and "The first upcard was 2C." in assumed
    assert position(rules="oklahoma", upcard="9S")[0].knock_limit == 9
    view, assumed = position(pile="7S", rules="official")
    assert view.phase == "offer" and any("on offer" in line for line in assumed)


def test_part_of_the_pile_may_be_left_out():
    view, assumed = position(f"{TEN} 2D", "2C", stock=2)
    guesses = whole_positions(view)
    assert {(each.stock_size, len(each.unseen), str(each.top)) for each in guesses} == {
        (2, 12, "2C")
    }
    assert len(set(guesses)) > 1 and "28 more that you did not name" in assumed[0]
    assert len(advise_on_guesses(view, guesses).options) == len(view.legal_moves)


def test_the_last_discard_is_offered_only_for_a_knock():
    rules = Rules(last_discard=True)
    assert position(rules=rules, stock=2)[0].phase == "last discard"
    with pytest.raises(WoprError, match="dead"):
        position(pile="2C", rules=rules, stock=2)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"hand": "3H 4H 5H"}, "has 3 cards"),
        ({"hand": f"{TEN} 3H"}, "--hand: 3H is there twice"),
        ({"pile": "2C 1X"}, "--pile: '1X' is not a card"),
        ({"pile": "KH"}, "KH cannot be in your hand and the pile"),
        ({"pile": ""}, "The pile is empty"),
        ({"hand": ELEVEN, "pile": ""}, "--taken"),
        ({"known": "2H"}, "2H cannot be in both hands"),
        ({"known": "7S"}, "the pile and the opponent's hand"),
        ({"known": "AC 3C 4C 5C 6C 8C 9C 10C QC KC AD"}, "not 11"),
        ({"taken": "2H"}, "one of eleven"),
        ({"stock": 31}, "at most 30"),
        ({"stock": 2}, "the hand is dead"),
        ({"stock": -4}, "at least 3"),
        ({"score": "lots"}, "as in 35-60"),
        ({"score": "100-3"}, "a game to 100 is over"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(given, cause):
    with pytest.raises(WoprError, match=cause):
        position(**given)
