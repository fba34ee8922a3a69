"""Running the command, and comparing what it says with what the release said."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"
WOPR = [sys.executable, "-m", "wopr"]

# Lines that are free to change: fingerprints, the ids of new games, and the coach's sentences.
_FREE = re.compile(r"FINGERPRINT|wopr resume|ADVISES|^BEST: | COSTS ")


def run(*arguments, typed="", command=WOPR):
    done = subprocess.run(
        [*command, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "COLUMNS": "200"},
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def objects(*arguments, typed=""):
    return [json.loads(line) for line in run(*arguments, "--json", typed=typed).splitlines()]


def pinned(name):
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))


def transcript(name):
    """What was typed, and what the release printed."""
    typed, _, printed = (DATA / f"{name}.txt").read_text("utf-8").partition("\n\n")
    return "".join(f"{line}\n" for line in json.loads(typed)), printed


def shape(value):
    """The fields and their kinds, for values that are free to change. None stands for any kind."""
    if isinstance(value, dict):
        return {key: shape(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [shape(inner) for inner in value[:1]]
    return {str: "text", bool: "switch", int: "number", float: "number"}.get(type(value))


def assert_kept(old, new, where="top"):
    """Fields may be added. None may go, or change its value."""
    if isinstance(old, dict) and isinstance(new, dict):
        assert not old.keys() - new.keys(), f"{where} has lost {old.keys() - new.keys()}"
        for key in old:
            assert_kept(old[key], new[key], f"{where}.{key}")
    elif isinstance(old, list) and isinstance(new, list):
        assert len(new) == len(old), f"{where} was {old}, and is {new}"
        for place, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, f"{where}[{place}]")
    else:
        wanted = pytest.approx(old) if isinstance(old, float) else old
        assert new == wanted, f"{where} was {old!r}, and is {new!r}"


def assert_shape_kept(old, new, where="top"):
    if isinstance(old, dict) and isinstance(new, dict):
        assert not old.keys() - new.keys(), f"{where} has lost {old.keys() - new.keys()}"
        for key in old:
            assert_shape_kept(old[key], new[key], f"{where}.{key}")
    elif isinstance(old, list) and isinstance(new, list):
        for pair in zip(old, new, strict=False):
            assert_shape_kept(*pair, f"{where}[0]")
    else:
        assert None in (old, new) or old == new, f"{where} was {old}, and is {new}"


def assert_lines_kept(old, new):
    """Every line is still there, in order. Lines may be added, and columns may move."""
    remaining = iter(_lines(new))
    wanted = _lines(old)
    assert wanted
    for number, line in enumerate(wanted):
        assert line in remaining, f"{line!r} is gone. It followed {wanted[:number][-6:]}"


def _lines(text):
    text = re.sub(r" I CAN PLAY BETTER.*", "", text)  # which level comes next may change
    lines = (" ".join(line.split()) for line in text.splitlines())
    return [line for line in lines if line and not _FREE.search(line)]
