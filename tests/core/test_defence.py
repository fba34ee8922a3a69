"""A knock scored against the defence as it was laid down."""

import pytest

from wopr import Game, Hand, NotationError, Rules, SpreadError, WrongTimeError, showdown
from wopr.core.defence import Defence, defended

ANN, BOB = "2H 3H 4H KS KD KC 9C 10C JC 3S", "5H 7D 8D 9D 6S 6C 6D 8S 4C 2S"


def scored(text, knocker=ANN, defender=BOB, rules=Rules()):  # noqa: B008
    return defended(showdown(knocker, defender, rules), Defence.parse(text), rules)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("7D 8D 9D / 6S 6C 6D, lay off 5H", 11),
        ("Lays off: 5h.", 11),
        ("melds [7D-9D] [6S 6C 6D] and laid off 5H", 11),
        ("[7D 8D 9D] [6S 6C 6D] [8S 4C 2S] layoffs 5H", 11),
        ("7D 8D 9D / 6S 6C 6D", 16),
        ("[7D 8D 9D] [6S 6C 6D] 5H 8S 4C 2S", 16),
        ("no lay-offs", 16),
        ("nothing laid off", 16),
        ("lay-offs: none", 16),
        ("6D 7D 8D 9D", 28),
        ("no melds, lay off 5H", 53),
    ],
)
def test_what_was_laid_down_is_what_counts(text, points):
    assert scored(text).points == points
    assert Defence.parse(str(Defence.parse(text))) == Defence.parse(text)


def test_the_best_defence_scores_as_it_does_unstated():
    assert scored("lay off 5H") == showdown(ANN, BOB)


def test_a_missed_lay_off_can_lose_an_undercut():
    mine, theirs = "2H 3H 4H 5H KS KD KC AS AC 2C", "6H 7H 9S 9D 9C JS JD JC AD 2D"
    assert [scored(laid, mine, theirs).kind for laid in ("off 7H 6H", "off 6H")] == [
        "undercut",
        "knock",
    ]
    with pytest.raises(SpreadError, match="7H cannot be laid off"):
        scored("lay off 7H", mine, theirs)


@pytest.mark.parametrize(
    ("text", "error", "says"),
    [
        ("lay off 8S", SpreadError, "8S cannot be laid off"),
        ("lay off KH", SpreadError, "does not hold KH"),
        ("7D 8D 9D / 5H", SpreadError, "5H is not a meld"),
        ("7D 8D 9D / 7C 7H 7S", SpreadError, "not in the hand"),
        ("5H 6S 6C, lay off 5H", SpreadError, "both"),
        (f"{BOB}, no lay-offs", SpreadError, "is not a meld"),
        ("", NotationError, "is written as"),
        ("lay off", NotationError, "is written as"),
        ("no lay-offs, lay off 5H", NotationError, "is written as"),
    ],
)
def test_a_defence_that_cannot_be_is_refused(text, error, says):
    with pytest.raises(error, match=says):
        scored(text)


def test_nothing_goes_on_gin_unless_the_rules_say_so():
    gin = ANN.replace("3S", "QC")
    with pytest.raises(SpreadError, match="on gin"):
        scored("lay off 5H", gin)
    assert scored("lay off 5H", gin, rules=Rules(gin_layoffs=True)).points == 25 + 14


def test_in_a_game_the_stated_score_stands_and_a_refusal_changes_nothing():
    game = Game()
    game.next_hand(f"{ANN.replace('3S', 'QD')} | {BOB} | 3S")
    game.play("take")
    with pytest.raises(WrongTimeError, match="Only a knock"):
        game.play_against("discard QD", Defence(None, Hand()))
    with pytest.raises(SpreadError):
        game.play_against("knock QD", Defence(None, Hand("8S")))
    game.play_against("knock QD", Defence(None, Hand()))
    assert (game.sheet.points, game.deal.result.layoffs) == ((16, 0), Hand())
