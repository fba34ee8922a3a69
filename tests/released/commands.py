"""What is asked of the commands. `make.py` keeps the release's answers, and the tests ask again."""

import json
import re
import shlex
import shutil
import sys

from released.running import DATA, objects, run, shape

COMMANDS = """gin resume rules games replay stats verify export import profile serve melds score
    tally tutorial drill review advise arena engine train
    gin-rummy rummy oklahoma straight hollywood three-handed 1 2 3 4 5 6 7"""
GAMES = {
    "wopr": "gin --seed 1 --to 60",
    "official": "gin --seed 2 --rules official --to 40 --level rookie",
    "tournament": "gin --seed 3 --rules tournament --to 30 --set big_gin=31",
    "oklahoma": "oklahoma --seed 4 --to 30",
    "straight": "straight --seed 5 --to 20",
    "hollywood": "hollywood --seed 6 --to 20",
    "three-handed": "three-handed --seed 7 --to 40",
    "two-people": "gin --seed 8 --players Ann,Bob --to 20",
    "bots": "gin --seed 9 --players bot:classic,bot:rookie --to 30",
}
_HAND = "3H 4H 5H 8C 8D 8S JC JD JS 5S"
_HELP_OF_EACH = """
import contextlib, runpy, sys
for name in sys.argv[1:]:
    sys.argv[1:] = [*name.split(), "--help"]
    with contextlib.suppress(SystemExit):
        runpy.run_module("wopr", run_name="__main__")
    print("\\f")
"""
_LISTENING_ENGINE = """
import json, sys
with open(sys.argv[1], "a") as heard:
    for line in sys.stdin:
        print(line.strip(), file=heard, flush=True)
        if (request := json.loads(line))["type"] == "move":
            print(json.dumps({"move": min(request["legal"])}), flush=True)
"""


def flags():
    """Those that head a row of each command's help."""
    names = ["", *COMMANDS.split()]
    pages = run(*names, command=[sys.executable, "-c", _HELP_OF_EACH]).split("\f")
    rows = (re.findall(r"^\W[ *]+((?:--?[a-z][\w-]*[ ,]+)+)", page, re.M) for page in pages)
    return {
        f"wopr {name}".strip(): dict.fromkeys(re.findall(r"[\w-]+", " ".join(found)), True)
        for name, found in zip(names, rows, strict=False)
    }


def melds(folder):
    return objects("melds", typed=f"{_HAND}\n{_HAND} 6C\n")


def score(folder):
    hands = [
        f"{_HAND} | 2H 6H 9C 9D 7C 7S 6D 5C 4D 3S",
        "2H 3H 4H 5H KS KD KC AS AC 2C | 6H 7H 9S 9D 9C JS JD JC AD 2D",
        "2H 3H 4H 5H KS KD KC AS AC AD | 6H 7H 9S 9D 9C JS JD JC 3D 2D",
    ]
    return objects("score", "--rules", "oklahoma", "--upcard", "9H", typed="\n".join(hands))


def tally(folder):
    typed = "Ann 45\nBob 12\nAnn 60\n"
    return objects("tally", "--players", "Ann,Bob", "--rules", "official", typed=typed)


def rules_file(folder):
    (found,) = objects("rules", DATA / "rules-1.toml")
    return found | {"explanation": shape(found["explanation"])}


def rules_list(folder):
    return {line["preset"]: shape(line) for line in objects("rules")[:-1]}


def arena(folder):
    lines = objects("arena", "classic", "rookie", "random", "--games=6", "--seed=1", "--jobs=1")
    clock = "seconds", "hands_per_second"
    return [line | {key: shape(line[key]) for key in clock if key in line} for line in lines]


def engine_protocol(folder):
    """What our referee sends an engine, and what our engine answers to the same."""
    script, heard = folder / "engine.py", folder / "heard"
    script.write_text(_LISTENING_ENGINE)
    bot = "run:" + shlex.join(
        path.replace("\\", "/") for path in map(str, [sys.executable, script, heard])
    )
    run("arena", bot, "classic", "--games=1", "--to=1", "--seed=1", "--jobs=1")
    answers = run("engine", "--bot", "classic", typed=heard.read_text())
    return [[*map(json.loads, text.splitlines())] for text in (heard.read_text(), answers)]


def typed_record(folder):
    """A record with no id and no secret keeps the id that was made for it."""
    imported = objects("import", DATA / "typed-1.txt", "--profile", "David")
    games = [game | {"started": None} for game in objects("games", "--profile", "David")]
    return [imported, games, objects("verify", DATA / "typed-1.txt")]


def records(folder):
    file = DATA / "records-1.txt"
    imported = objects("import", file, "--profile", "Ann")
    games = {game["full_id"]: game for game in objects("games", "--profile", "Ann")}
    return [imported, games, objects("verify", file)]


def advise(folder):
    (found,) = objects("advise", "--hand", f"{_HAND} 6C", "--pile", "KH 9S", "--taken", "8S")
    moves = {move["move"]: True for move in found["moves"]}
    return {"values": {"position": found["position"], "moves": moves}, "shape": shape(found)}


def review(folder):
    *decisions, summary = objects("review", DATA / "typed-1.txt", "--player", "David")
    facts = "type", "hand", "turn", "position"
    return {
        "values": {
            "decisions": {one["move"]: {key: one[key] for key in facts} for one in decisions},
            "summary": {key: summary[key] for key in ("type", "game", "player", "hands")},
        },
        "shape": shape([decisions[0]]) + shape([summary]),
    }


def train(folder):
    """It goes on from the release's weights."""
    weights = shutil.copy(DATA / "weights-1.npz", folder)
    found = objects("train", weights, "--hands", 2_000_200, "--jobs", 1, "--seed", 1)[-1]
    return {"values": {"went on": found["hands"] >= 2_000_200}, "shape": shape(found)}


BY_VALUE = [melds, score, tally, rules_file, rules_list, arena, engine_protocol]
BY_VALUE += [typed_record, records]
BY_SHAPE = [advise, review, train]
