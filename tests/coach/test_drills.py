import json
import random
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest
from coach.games import EASY, recorded, scripted
from helpers import wopr
from sitting import new_session, said

from wopr import Deck, Hand, Move, Rules
from wopr.coach.puzzles import CLEARLY, THEMES, due_puzzles, fresh_puzzle
from wopr.coach.review import review_game
from wopr.coach.save_review import keep
from wopr.coach.schedule import Mistake, mistake_in, rescheduled
from wopr.console.coaching.drills import Drills
from wopr.store.notebook import Drill

TODAY = date.today()
PASSED_UP = Mistake(Rules(), Deck.parse(EASY), 1, (0, 0), (Move("stock"),))


def drilling(*drills, theme=None):
    session = new_session()
    for drill in drills:
        session.store.notebook.add_drill(session.profile, drill)
    session.open(Drills(session, theme, seed=1))
    return session


def test_right_answers_space_a_drill_out_until_it_retires():
    drill, today, gaps = PASSED_UP.drill(TODAY), TODAY, []
    for right in True, True, False, True, True, True:
        drill = rescheduled(drill, right, today)
        gaps.append((drill.due - today).days)
        today = drill.due
    assert gaps == [2, 5, 1, 2, 5, 14]
    assert rescheduled(drill, True, today).due == date.max


def test_the_first_version_is_still_read():
    text = (Path(__file__).parent / "drill-1.json").read_text("utf-8")
    mistake = mistake_in(Drill("key", text, TODAY))
    assert mistake.view().hand == Hand("3H 4H 5H JC JD JS 7C 7D AS KH 2D")
    assert (mistake.view().scores, mistake.rules.target) == ((12, 30), 150)
    assert json.loads(mistake.drill(TODAY).position) == json.loads(text)


def test_damaged_and_mistaken_drills_are_dropped_and_newer_ones_left(store):
    good = PASSED_UP.drill(TODAY)
    texts = {
        "newer": '{"version": 2}',
        "cut": good.position[:40],
        "illegal": good.position.replace("stock", "pass"),
        "no mistake": good.position.replace("stock", "take"),
    }
    for drill in good, *(Drill(key, text, TODAY) for key, text in texts.items()):
        store.notebook.add_drill("Ann", drill)
    assert [puzzle.drill for puzzle in due_puzzles(store.notebook, "Ann", TODAY, None)] == [good]
    assert [*due_puzzles(store.notebook, "Ann", TODAY, "knock")] == []
    assert [drill.key for drill in store.notebook.drills("Ann")] == [good.key, "newer"]


def test_a_mistake_comes_back_until_it_is_right():
    session = drilling(PASSED_UP.drill(TODAY))
    assert "1 MISTAKE OF YOUR OWN" in said(session)
    assert "NOT A CARD OR A COMMAND" in said(session, "maybe")
    assert "COMES BACK TOMORROW" in said(session, "s")
    assert "ONCE MORE" in said(session, "")
    assert "0 OF 1 RIGHT AT THE FIRST TRY" in said(session, "d")
    [drill] = session.store.notebook.drills(session.profile)
    assert drill.due == TODAY + timedelta(1)
    said(session, "n")
    assert session.is_over


def test_a_right_answer_puts_it_off():
    session = drilling(PASSED_UP.drill(TODAY))
    assert "COMES BACK IN 2 DAYS" in said(session, "d")
    assert "COME FROM MY OWN PLAY" in said(session, "y")


def test_a_game_that_was_never_reviewed_gives_drills(stored):
    stored(scripted(("stock", "discard 4H")))
    assert "MISTAKES OF YOUR OWN" in said(drilling())


@pytest.mark.parametrize("theme", THEMES)
def test_self_play_gives_one_clearly_best_move(theme):
    puzzle = fresh_puzzle(theme, random.Random(2))
    view, kinds = puzzle.advice.view, {option.move.kind for option in puzzle.advice.options}
    wanted = {"draw": {"stock", "take"}, "discard": {"discard"}, "knock": {"discard", "knock"}}
    assert kinds == wanted[theme] and puzzle.position.view() == view
    assert all(option.cost >= CLEARLY for option in puzzle.advice.options[1:])


def test_a_miss_in_self_play_becomes_a_drill():
    session = drilling(replace(PASSED_UP.drill(TODAY), due=TODAY + timedelta(3)), theme="draw")
    assert "DRILL 1 OF 10: DRAW" in said(session)
    advice = session.scene.advice
    said(session, str(advice.options[1].move))
    due = session.store.notebook.drills(session.profile, TODAY + timedelta(1))
    assert [mistake_in(drill).view() for drill in due] == [advice.view]
    assert "OF 10: DISCARD" in said(session, "only discard")
    assert "BEST: DISCARD" in said(session, "answer")


def test_the_command():
    assert "BEST: " in wopr("drill", "--theme", "Draw", typed="answer\nleave\n").stdout
    assert "Did you mean knock?" in wopr("drill", "--theme", "nock").stderr


def test_the_move_that_a_review_taught_is_right_in_its_drill(store):
    taught = {}
    for seed in range(6):
        record = recorded(seed, Rules())
        store.save("Ann", record, record.replayed())
        review = review_game(record, 0)
        keep(store, "Ann", review)
        taught |= {each.position.drill(TODAY).key: each.advice.best.move for each in review.errors}
    kept = len(store.notebook.drills("Ann", TODAY))
    puzzles = list(due_puzzles(store.notebook, "Ann", TODAY, None))
    assert len(puzzles) == kept > 20
    assert not any(each.advice.option(taught[each.drill.key]).is_error for each in puzzles)
