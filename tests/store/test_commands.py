import csv
import os

import pytest
from helpers import objects, wopr
from store.playing import FILES, in_hand, saved

from wopr import Rules
from wopr.store.record import Player
from wopr.text.names import clean_name


def test_games_travel_to_another_machine(store, tmp_path):
    players = Player("Зоя"), Player("WOPR", "master")
    saved(store, 1, players=players)
    saved(store, 2, until=in_hand(3))
    saved(store, 3, until=in_hand(1))
    file = tmp_path / "games.txt"
    done = wopr("export", "--all", "-o", file)
    assert "Hand 3" in done.stderr
    assert "Wrote 2 games" in done.stderr
    assert "--force" in wopr("export", "-o", file).stderr
    there = {"env": os.environ | {"WOPR_HOME": str(tmp_path / "b"), "PYTHONIOENCODING": "ascii"}}
    assert "not resumed" in wopr("import", file, **there).stdout
    (again,) = objects(wopr("import", "-", "--json", typed=file.read_bytes(), **there))
    assert (again["added"], again["known"]) == (0, 2)
    assert wopr("export", "--all", **there).stdout == file.read_text(encoding="utf-8")
    listed = objects(wopr("games", "--json", **there))
    assert [(game["state"], game["bots"]) for game in listed] == [
        ("unfinished", [None, "classic"]),
        ("over", [None, "master"]),
    ]
    *_, total = objects(wopr("verify", listed[0]["id"], "--json", **there))
    assert total == {"fair": 2, "failed": 0, "unchecked": 0}


def test_a_bad_file_stops_the_whole_import(store, tmp_path):
    done = wopr("import", FILES / "typed.txt", tmp_path / "missing.txt", "--profile", "New")
    assert done.returncode == 1
    assert "Nothing was imported" in done.stderr
    assert store.profiles() == {}


@pytest.mark.parametrize("command", ["games", "stats", "export", "verify"])
def test_a_typo_makes_no_profile(store, command):
    store.profile("David")
    done = wopr(command, "--profile", "Davd")
    assert (done.returncode, list(store.profiles())) == (1, ["David"])
    assert "Did you mean David?" in done.stderr


def test_names_stay_text_on_screen_and_in_csv(store):
    name, rival = clean_name('=1+"[bold]x"'), clean_name("@a;=b\x1b[2J:smile:")
    saved(store, 1, Rules(target=1), (Player(name), Player(rival)), profile=name)
    for command in ("games", "stats", "profile"):
        shown = wopr(command, env=os.environ | {"COLUMNS": "200"}).stdout
        assert name in shown
        assert "\x1b" not in shown
    (row,) = csv.DictReader(wopr("stats", "--csv").stdout.splitlines())
    assert (row["profile"], row["games"]) == ("'" + name, "1")
    assert row["opponent"] == "'@a;'=b\\x1b[2J:smile:"


def test_a_profile_is_renamed_chosen_and_deleted(store):
    saved(store)
    assert wopr("profile", "rename", "david", "Dave").stdout == "DAVID is now Dave.\n"
    assert objects(wopr("profile", "use", "Jennifer", "--json")) == [
        {"name": "Jennifer", "games": 0, "in_use": True},
        {"name": "Dave", "games": 1, "in_use": False},
    ]
    assert "--yes" in wopr("profile", "delete", "dave").stderr
    assert wopr("profile", "delete", "dave", "--yes").stdout == "Deleted Dave and 1 game.\n"
    assert store.profiles() == {"Jennifer": 0}


def test_a_command_tells_of_a_damaged_store(home):
    home.mkdir()
    (home / "wopr.db").write_text("not a store" * 99)
    done = wopr("stats")
    assert done.returncode == 1
    assert "kept as" in done.stderr
    assert objects(wopr("stats", "--json"))[0]["games"] == 0
