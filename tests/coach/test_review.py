import re
from dataclasses import replace
from statistics import fmean

import pytest
from coach.games import ANN, EASY, RULES, recorded, scripted
from helpers import objects, wopr

from wopr import Deal, Deck, Move, Rules
from wopr.coach import luck, report
from wopr.coach.graph import graph_lines
from wopr.coach.page import review_page
from wopr.coach.review import review_game
from wopr.coach.save_review import keep, unreviewed
from wopr.coach.skill import LEVEL_COSTS, level_for, skill_fields, skill_lines
from wopr.record.files import write_record
from wopr.record.record import Player
from wopr.store.notebook import ReviewSummary

BLUNDER = ("stock", "discard 4H")
THREE = (*ANN, Player("Bob"))


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        *((rules, ANN) for rules in RULES[:3]),
        (Rules.preset("hollywood").replace(target=25), ANN),
        (RULES[0], THREE),
    ],
)
def test_a_review_covers_the_game(rules, players):
    record, shares = recorded(3, rules, players), []
    review, game = review_game(record, 0, shares.append), record.new_game()
    steps = (game.turn == 0 and len(game.view().legal_moves) > 1 for _ in record.steps(game))
    assert len(review.decisions) == sum(steps) > 0
    assert shares == sorted(shares) and shares[-1] == 1
    assert review.chances[0][1] == pytest.approx(1 / len(players))
    assert review.chances[-1][1] == (game.winner == 0)
    if len(players) == 2 and not rules.hollywood:
        assert review.result.points == game.sheet.points[0] - game.sheet.points[1]
        assert review.parts["your_mistakes"].points == pytest.approx(-review.summary.cost)
    costs = [decision.played.cost for decision in review.errors]
    assert costs == sorted(costs, reverse=True) != []
    lines = [*report.summary_lines(review, True), *report.error_table(review)]
    lines += report.error_lines(review, 99)
    assert all(len(line) <= report.WIDTH and line.isascii() for line in lines)
    assert review_page(review).count("<article") == len(costs)


def test_one_sides_luck_and_skill_are_the_others_reversed():
    ours, theirs = (review_game(recorded(1, hands=2), player) for player in (0, 1))
    for part in "luck", "skill", "result":
        one, other = getattr(ours, part), getattr(theirs, part)
        assert (one.points, one.chance) == pytest.approx((-other.points, -other.chance))
    assert ours.luck.points != 0


def test_a_forced_draw_is_no_decision():
    record = scripted(())
    record.rules = Rules.preset("official")
    record.hands[0].moves = [
        *map(Move.parse, ("pass", "pass", "stock", "discard KH", "stock", "discard 9H")),
    ]
    game = record.replayed()
    while not game.deal.is_over:
        record.hands[0].moves.append(game.view().legal_moves[0])
        game.play(record.hands[0].moves[-1])
    moves = [str(decision.played.move) for decision in review_game(record, 0).decisions]
    assert moves[:2] == ["pass", "discard KH"]


def test_a_reviews_costs_do_not_change_with_the_hidden_cards():
    hidden = EASY.replace("2C 4C 6S 8S 10D QH", "7H 2H 6H JH KC KD")
    first, second = (review_game(scripted(BLUNDER, deck), 0) for deck in (EASY, hidden))
    fields = [[*map(report.decision_fields, review.decisions[:2])] for review in (first, second)]
    assert fields[0] == fields[1]
    assert first.luck != second.luck


def test_the_luck_of_a_draw_averages_zero():
    cards = list(Deck.shuffled(5))
    tops = (Deck([*cards[:21], *cards[at:], *cards[21:at]]) for at in range(21, 52))
    swings = [luck.of_draw(Deal(deck)) for deck in tops]
    assert fmean(swing.points for swing in swings) == pytest.approx(0, abs=1e-6)
    assert fmean(swing.chance for swing in swings) == pytest.approx(0, abs=1e-6)
    assert max(swing.points for swing in swings) > 1


def test_a_good_deal_is_lucky_and_swapping_the_hands_reverses_it():
    first, second, *rest = EASY.split("|")
    decks = Deck.parse(EASY), Deck.parse("|".join([second, first, *rest]))
    good, bad = (luck.of_deal(Deal(deck), deck, 0) for deck in decks)
    assert good.points == pytest.approx(-bad.points) and good.points > 5


def test_the_graph_draws_both_sides_of_the_line():
    assert graph_lines([(1, 0.5), (1, 1.0), (2, 0.25)], ascii_only=True) == [
        " 100% |      ############",
        *["      |      ############"] * 3,
        "  50% |------------------------",
        *["      |                  ######"] * 2,
        "      |",
        "   0% |",
        " Hand  1                 2",
    ]
    assert max(map(len, graph_lines([(at // 9, 0.9) for at in range(900)], False))) <= 76


def test_the_page_stands_alone_and_keeps_names_as_text():
    evil = Player("<script>$title&"), Player("<img src=x>", "classic")
    page = review_page(review_game(scripted(BLUNDER, players=evil), 0))
    assert "&lt;script&gt;$title&amp;" in page and 'aria-label="four of hearts"' in page
    assert not re.search(r"<script|<img|<link|url\(|https?:", page)
    assert {*re.findall(r'href="#(\w+)"', page)} == {*re.findall(r'<article[^>]* id="(\w+)"', page)}


def test_json_has_each_decision_and_then_the_summary(stored):
    record = stored(scripted(BLUNDER))
    *decisions, summary = objects(wopr("review", "--json"))
    assert summary["decisions"] == len(decisions) == sum(summary["grades"].values())
    assert (summary["game"], summary["player"]) == (record.id[:8], "Ann")
    worst = {decision["move"]: decision for decision in decisions[:3]}
    assert worst["stock"]["best"] == "take" and worst["stock"]["habit"] == "missed_take"
    assert "7S melds with your 7C 7D" in worst["stock"]["reason"]
    assert worst["discard 4H"]["grade"] == "blunder" and worst["discard 4H"]["chance_cost"] > 0
    parts = sum(summary[part]["points"] for part in ("luck", "skill", "rest"))
    assert parts == pytest.approx(summary["result"]["points"], abs=0.01)


def test_a_file_is_reviewed_for_either_player_and_a_page_is_written(tmp_path, store):
    game, page = tmp_path / "game.txt", tmp_path / "page.html"
    game.write_text(write_record(scripted(BLUNDER)), "utf-8")
    done = wopr("review", game, "--html", page)
    assert "Played: Discard 4H. Breaks up 3H 4H 5H." in done.stdout
    assert "for Ann" in page.read_text("utf-8")
    assert wopr("review", game, "--player", "wopr", "--html", page).returncode == 0
    assert "for WOPR" in page.read_text("utf-8")
    assert store.notebook.drills("Player") == store.notebook.drills("Ann") == []


def test_bad_requests_are_refused(tmp_path, stored):
    assert "no games yet" in wopr("review").stderr
    stored(scripted(()))
    precious = tmp_path / "notes.html"
    precious.write_text("mine")
    for arguments, cause in (
        (("--html", precious), "is not a review"),
        (("--html", tmp_path / "no" / "page.html"), "Cannot write"),
        (("--player", "Anne"), "Did you mean Ann?"),
        (("--all", "abc"), "--all goes with no game"),
    ):
        done = wopr("review", *arguments)
        assert (done.returncode, done.stdout) == (1, "") and cause in done.stderr
    assert precious.read_text() == "mine"


def test_only_the_profiles_own_play_is_kept(store, stored):
    record = stored(scripted(BLUNDER))
    keep(store, "Ann", review_game(record, 1))
    keep(store, store.profile("Bob"), review_game(record, 0))
    assert store.notebook.reviews("Ann") == store.notebook.drills("Bob") == []
    keep(store, "Ann", review_game(record, 0))
    assert len(store.notebook.reviews("Ann")) == 1 and len(store.notebook.drills("Ann")) >= 2


def test_all_reviews_what_is_new_and_games_that_have_gone_on(store, stored):
    longer = recorded(2, Rules(target=500), hands=2)
    stored(replace(longer, hands=longer.hands[:1]))
    assert [each["hands"] for each in objects(wopr("review", "--all", "--json"))] == [1]
    assert unreviewed(store, "Ann") == []
    stored(longer)
    assert [len(record.hands) for record, _ in unreviewed(store, "Ann")] == [2]


def test_each_level_matches_its_own_figure():
    for against, scale in LEVEL_COSTS.items():
        opponents = [Player("WOPR", against)]
        assert [level_for(cost, 40, opponents) for cost in scale.values()] == [*scale]
    person = [Player("Ann")]
    assert [level_for(cost, 40, person) for cost in (0, 50)] == ["master", "rookie"]
    assert level_for(0, 39, person) is None


def test_stats_follow_unaided_skill_and_name_the_costliest_habit(store, stored):
    assert skill_fields(store, "Ann") is None
    for cost, habits, assisted in (
        (100, {"feeding": 30, "early_knock": 20}, set()),
        (20, {"early_knock": 15}, {"seed"}),
        (999, {"feeding": 999}, {"hint"}),
    ):
        record = stored(replace(scripted(()), assisted=assisted))
        store.notebook.save_review(record.id, ReviewSummary(100, cost, habits), 0)
    skill = skill_fields(store, "Ann")
    assert (skill["cost_per_decision"], skill["habit"]) == (0.6, "early_knock")
    assert [period["cost_per_decision"] for period in skill["periods"]] == [1.0, 0.2]
    lines = skill_lines(store, "Ann", ascii_only=True)
    assert lines[1] == "COSTLIEST HABIT: KNOCKING TOO EARLY, 17.5 POINTS A GAME."
    assert [line.count("#") for line in lines[2:]] == [30, 6]
    assert objects(wopr("stats", "--json"))[-1]["skill"] == skill
    assert lines[1] in wopr("stats").stdout
