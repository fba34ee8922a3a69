"""A store made by the release opens with everything in it."""

import re
import shutil

import pytest
from released import stored
from released.running import DATA, assert_kept, assert_lines_kept, objects, pinned, run, transcript

OLD = pinned("stored")


@pytest.fixture(autouse=True)
def store(home):
    home.mkdir(exist_ok=True)
    shutil.copyfile(DATA / "store-1.db", home / "wopr.db")


def test_the_games_are_listed_as_they_were():
    assert_kept([*OLD["games"]["Ann"].values()], [*stored.games("Ann").values()])
    assert_kept(OLD["games"]["Bob"], stored.games("Bob"))  # he may gain those against Ann


@pytest.mark.parametrize("probe", stored.PROBES)
def test_the_same_values(probe):
    assert_kept(OLD[probe.__name__], probe())


@pytest.mark.parametrize("name", stored.WAITING)
def test_a_waiting_game_goes_on_with_the_same_cards(name):
    typed, printed = transcript(f"resumed-{name}")
    game = stored.waiting_id(OLD["games"]["Ann"], name)
    assert_lines_kept(printed, run("resume", game, "--plain", typed=typed))
    hands = objects("verify", game)[:-1]
    assert len(hands) > 1
    assert {hand["verdict"] for hand in hands} == {"fair"}


def test_an_export_says_all_that_it_said_and_verifies(tmp_path):
    def unversioned(text):
        """Each option on a line of its own, so that more may be added."""
        text = re.sub(r"(?m)^wopr record \d+$", "wopr record", text)
        return re.sub(r"(?m)^Set: (.*)", lambda found: found[1].replace(" ", "\n"), text)

    run("export", "--all", "--profile", "Ann", "-o", file := tmp_path / "games.txt")
    old, new = (unversioned(path.read_text("utf-8")) for path in (DATA / "records-1.txt", file))
    assert_lines_kept(old, new)
    assert_kept(pinned("commands")["records"][-1], objects("verify", file))
