import dataclasses
import os
import random
import subprocess
import sys
from bdb import BdbQuit
from functools import partial

import pytest
from helpers import objects, wopr
from lab_helpers import rogue

from wopr import Bot, Game, WoprError, arena, built_in_bot, write_records


class Careless(Bot):
    """`classic`, but for a move at random now and then."""

    def __init__(self, lapses=0.1):
        self.lapses, self.classic = lapses, built_in_bot("classic")

    def move(self, view):
        lapse = random.random() < self.lapses
        return random.choice(view.legal_moves) if lapse else self.classic.move(view)


def timeless(result):
    fields = result if isinstance(result, dict) else dataclasses.asdict(result)
    return {name: value for name, value in fields.items() if "second" not in name}


def test_it_returns_what_the_command_reports():
    bots = rogue("Plain"), "rookie"
    [told] = objects(wopr("arena", *bots, "--games=12", "--seed=3", "--jobs=1", "--json"))
    result = arena(*bots, games=12, seed=3)
    assert timeless(result) == timeless(told)
    assert dataclasses.asdict(result).keys() == told.keys()
    assert min(result.seconds_per_move) > 0


def test_one_job_plays_here_and_leaves_our_randomness_alone():
    processes = set()

    class Spy(Careless):
        def new_game(self, seed):
            processes.add(os.getpid())

    before = random.getstate()
    assert arena(Spy, partial(Careless, lapses=0.5), games=4).bots == [
        "Spy",
        "Careless(lapses=0.5)",
    ]
    assert processes == {os.getpid()}
    assert random.getstate() == before


def test_classes_and_lambdas_go_to_workers_and_play_the_same():
    class Local(Bot):
        def move(self, view):
            return random.choice(view.legal_moves)

    bots = Local, lambda: built_in_bot("rookie")
    one, two = (arena(*bots, games=10, seed=1, jobs=jobs) for jobs in (1, 2))
    assert timeless(one) == timeless(two)


def test_a_crash_is_a_forfeit_that_is_shown_once(capsys):
    result = arena("classic", rogue("Crasher"), seed=1)
    assert (result.status, result.forfeits) == ("no moves", [0, 6])
    assert capsys.readouterr().err.count("Traceback") == 1


def test_quitting_the_debugger_ends_the_run():
    class Debugged(Bot):
        def move(self, view):
            raise BdbQuit

    with pytest.raises(KeyboardInterrupt):
        arena(Debugged, "classic")


@pytest.mark.parametrize(
    ("bot", "options", "message"),
    [
        (Careless(), {}, "lambda: MyBot"),
        (None, {}, "a name, a class or a function"),
        (dict, {}, "needs a move"),
        ("classic", {"games": 0}, "games must be"),
        ("classic", {"jobs": -1}, "jobs must be"),
        ("classic", {"seed": 1.5}, "whole number"),
    ],
)
def test_misuse_is_explained(bot, options, message):
    with pytest.raises(WoprError, match=message):
        arena(bot, "classic", **options)


def test_importing_wopr_loads_none_of_it():
    code = (
        "import sys, wopr; print([m for m in ('wopr.lab', 'msgspec', 'numpy') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_only_records_are_written_and_the_old_file_stays(tmp_path):
    (path := tmp_path / "games.txt").write_text("old")
    with pytest.raises(TypeError, match="record_of, not Game"):
        write_records(path, [Game()])
    assert path.read_text() == "old"
