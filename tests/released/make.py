"""Write `data/` from the wopr that is installed, which must be the release (commit 60bf324).

    PYTHONPATH=tests RELEASE/.venv/bin/python -m released.make

Never run it to make a test pass: the data is what users of the release have. The weights, the
rules file, the typed record and the library's examples are copied from the release and its docs.
"""

import json
import os
import re
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from shutil import copy

from released import commands, library, stored
from released.running import DATA, WOPR, objects, run

PROMPT = re.compile(r"(\? |DISCARD: |ADVICE: )$")


def answer(printed, number):
    """A simple player: it takes now and then, throws its last card and knocks when it may."""
    panel, _, prompt = printed.rpartition("\n")
    if "NEXT HAND?" in prompt or "ANOTHER GAME?" in prompt:
        return "" if "NEXT" in prompt else "N"
    if "TAKE OR PASS?" in prompt:
        return "PASS"
    if "STOCK OR DISCARD?" in prompt:
        return "TAKE" if number % 14 == 4 else "STOCK"
    if "DISCARD:" in prompt:
        knock = re.search(r"YOU MAY .*?((?:KNOCK|GIN) \d*[\dAJQK][CDHS])", panel)
        return knock[1] if knock else "11" if "11:" in panel else "10"
    return ""


def play(arguments, stop=lambda typed, printed: False, first=()):
    """Play to the end of the game, or until `stop`. Gives what was typed and printed."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    typed, printed = [], ""
    with subprocess.Popen([*WOPR, *arguments.split(), "--plain"], **pipes) as child:
        for number in count():
            assert number < 1500, printed[-2000:]
            said = ""
            while not PROMPT.search(said) and (more := child.stdout.read(1 << 16)):
                said += more.decode()
            printed += said
            if not PROMPT.search(said) or stop(typed, printed):
                break
            typed.append(first[number] if number < len(first) else answer(said, number))
            child.stdin.write(f"{typed[-1]}\n".encode())
    return typed, printed


def into_the_second_hand(typed, printed):
    return "" in typed and len(typed) > typed.index("") + 3 and "HAND 2" in printed


@contextmanager
def home(store=None):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WOPR_HOME"] = folder
        if store:
            copy(store, Path(folder, "wopr.db"))
        yield Path(folder)


def keep(name, value):
    (DATA / f"{name}.json").write_text(json.dumps(value, indent=1) + "\n", "utf-8")


def keep_transcript(name, typed, printed):
    assert "FINAL SCORE" in printed, name
    (DATA / f"{name}.txt").write_text(f"{json.dumps(typed)}\n\n{printed}\n", "utf-8")


def make_store(folder):
    run(typed="Bob\nhouse rules\npreset official\ntarget 35\nsave\nlevel rookie\ntheme light\n")
    play("gin --profile Bob")
    for options in (
        "--to 50",
        "--to 20 --rules hollywood",
        "--to 40 --three-handed",
        "--to 20 --players Ann,Bob",
        "--to 20 --rules oklahoma --level expert",
    ):
        play(f"gin --profile Ann {options}")
    play("gin --profile Ann --to 20 --cut", first=["CUT FALKEN"])
    play("gin --profile Ann --to 20 --seed 1", first=["HINT", "STOCK", "11", "UNDO"])
    for name, options in {
        "against-wopr": "",
        "two-people": "--players Ann,Bob",
        "three-handed": "--three-handed",
        "hollywood": "--rules hollywood",
    }.items():
        arguments = f"gin --profile Ann --to {stored.WAITING[name]} {options}"
        while "ANOTHER GAME?" in play(arguments, into_the_second_hand)[1]:  # over too soon
            run("games", "--delete", objects("games")[0]["id"], "--yes")
    run("review", "--all", "--profile", "Ann")
    with closing(sqlite3.connect(folder / "wopr.db")) as database, database:
        database.execute("UPDATE drills SET due = '2000-01-01'")  # due by any machine's clock
    assert not (folder / "wopr.db-wal").exists()
    return copy(folder / "wopr.db", DATA / "store-1.db")


def make_stored():
    with home() as folder:
        store = make_store(folder)
    with home(store):
        found = {"games": {name: stored.games(name) for name in ("Ann", "Bob")}}
        (DATA / "records-1.txt").write_text(run("export", "--all", "--profile", "Ann"), "utf-8")
    for probe in stored.PROBES:
        with home(store):
            found[probe.__name__] = probe()
    for name in stored.WAITING:
        with home(store):
            game = stored.waiting_id(found["games"]["Ann"], name)
            keep_transcript(f"resumed-{name}", *play(f"resume {game}"))
    keep("stored", found)


def make_commands():
    found = {"flags": commands.flags()}
    for probe in commands.BY_VALUE + commands.BY_SHAPE:
        with home() as folder:
            found[probe.__name__] = probe(folder)
    keep("commands", found)
    for name, arguments in commands.GAMES.items():
        with home():
            keep_transcript(f"game-{name}", *play(arguments))


def make_library():
    found = {probe.__name__: probe() for probe in library.PROBES}
    found["names"] = library.names()
    found["parameters"] = library.signatures(library.callables())
    found["play"] = {name: library.play(name) for name in library.BOTS}
    keep("library", found)


if __name__ == "__main__":
    make_library()
    make_stored()
    make_commands()
