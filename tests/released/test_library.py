"""The release's library still answers as it did."""

import doctest

import pytest
from released import library
from released.running import DATA, assert_kept, pinned

OLD = pinned("library")


def test_every_name_is_still_exported():
    assert not set(OLD["names"]) - set(library.names())
    for name in OLD["names"]:
        library.named(name)


@pytest.fixture(scope="module")
def signatures():
    return library.signatures(OLD["parameters"])


@pytest.mark.parametrize("name", OLD["parameters"])
def test_a_call_that_worked_still_fits(name, signatures):
    old, new = OLD["parameters"][name], signatures[name]
    in_order = [one for one in old if one[1].startswith("POSITIONAL")]
    assert new[: len(in_order)] == in_order
    assert not [one for one in old if one not in new]
    added = [one for one in new if one not in old]
    assert not [name for name, kind, default in added if default is None and "VAR" not in kind]


@pytest.mark.parametrize("probe", library.PROBES)
def test_the_same_values(probe):
    assert_kept(OLD[probe.__name__], probe())


@pytest.mark.parametrize("name", library.BOTS)
def test_a_bot_plays_the_same_moves(name):
    assert library.play(name) == OLD["play"][name]


def test_the_examples_in_the_released_docs():
    flags = doctest.IGNORE_EXCEPTION_DETAIL  # or an error's module would be pinned
    failed, tried = doctest.testfile(str(DATA / "library.txt"), False, optionflags=flags)
    assert tried and not failed
