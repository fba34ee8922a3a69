"""The release's commands still take the same flags, and say the same things."""

import pytest
from released import commands
from released.running import (
    assert_kept,
    assert_lines_kept,
    assert_shape_kept,
    pinned,
    run,
    shape,
    transcript,
)

OLD = pinned("commands")


def test_every_command_and_flag_is_still_there():
    assert_kept(OLD["flags"], commands.flags())


@pytest.mark.parametrize("probe", commands.BY_VALUE)
def test_the_same_fields_and_values(probe, tmp_path):
    old, new = OLD[probe.__name__], probe(tmp_path)
    if probe is commands.arena:  # the release's ratings were wrong after a sweep, as here
        old = [*old[:-1], {name: value for name, value in old[-1].items() if name != "ratings"}]
        was, now = ({row["bot"]: row for row in run[-1]["ratings"]} for run in (OLD["arena"], new))
        assert_kept(*({bot: shape(row) for bot, row in rows.items()} for rows in (was, now)))
    assert_kept(old, new)


@pytest.mark.parametrize("probe", commands.BY_SHAPE)
def test_the_same_fields_where_a_better_engine_gives_other_values(probe, tmp_path):
    old, new = OLD[probe.__name__], probe(tmp_path)
    assert_kept(old["values"], new["values"])
    assert_shape_kept(old["shape"], new["shape"])


@pytest.mark.parametrize("name", commands.GAMES)
def test_a_seeded_game_goes_the_same_way(name):
    typed, printed = transcript(f"game-{name}")
    assert_lines_kept(printed, run(*commands.GAMES[name].split(), "--plain", typed=typed))
