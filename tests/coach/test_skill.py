from dataclasses import replace

import pytest
from coach.games import scripted
from helpers import objects, wopr

from wopr.coach.save_review import unreviewed
from wopr.coach.skill import RATINGS, level_for, rating_for, scales, skill_fields, skill_lines
from wopr.engine.search import ENGINE
from wopr.store.notebook import ReviewSummary


def test_each_level_stands_at_its_fixed_point():
    assert [*scales()][-1] == ENGINE and [*scales()[ENGINE]] == [*RATINGS]
    for level, cost in scales()[ENGINE].items():
        assert rating_for(cost, ENGINE) == pytest.approx(RATINGS[level])
        assert level_for(cost, 40, ENGINE) == level
    ratings = [rating_for(cost / 20, ENGINE) for cost in range(200)]
    assert ratings == sorted(ratings, reverse=True) and level_for(0, 39, ENGINE) is None


def test_an_older_engines_reviews_are_never_mixed_in_and_can_be_made_again(store, stored):
    old, new = stored(scripted(())), stored(scripted(()))
    store.notebook.save_review(old.id, ReviewSummary(100, 900, {}), 0)
    skill = skill_fields(store, "Ann")
    assert (skill["cost_per_decision"], skill["engine"], skill["rating"]) == (9, "master", None)
    hands = {"hands": [(5, 20), (15, 20), (8, 20), (12, 20), (10, 20)]}
    store.notebook.save_review(new.id, ReviewSummary(100, 50, {}, ENGINE, hands), 0)
    skill = skill_fields(store, "Ann")
    assert (skill["cost_per_decision"], skill["games"], skill["older_games"]) == (0.5, 1, 1)
    assert skill["rating"] == pytest.approx(rating_for(0.5, ENGINE), abs=5)
    assert 10 < skill["rating_margin"] < 600
    assert old.id in [record.id for record, _ in unreviewed(store, "Ann")]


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
    assert [line.count("#") for line in lines[-2:]] == [30, 6]
    assert objects(wopr("stats", "--json"))[-1]["skill"] == skill
    assert lines[1] in wopr("stats").stdout
