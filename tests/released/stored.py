"""What is asked of the released store. Ann owns its games against Bob."""

import csv
import re

from released.running import objects, run, shape

# The games that wait, by their rules' target, which tells them apart.
WAITING = {"against-wopr": 31, "two-people": 32, "three-handed": 33, "hollywood": 14}


def games(profile):
    return {game["full_id"]: game for game in objects("games", "--profile", profile)}


def waiting_id(listed, name):
    (found,) = (key for key in listed if f"target={WAITING[name]}" in listed[key]["rules"])
    return found


def ann_stats():
    (found,) = objects("stats", "--profile", "Ann")
    return found | {"skill": found["skill"] | {"level": shape(found["skill"]["level"])}}


def ann_csv():
    return [*csv.DictReader(run("stats", "--csv", "--profile", "Ann").splitlines())]


def bob_stats():
    """His games against Ann may count for him too."""
    (found,) = objects("stats", "--profile", "Bob")
    return [group for group in found["groups"] if group["opponent"] != "Ann"]


def profiles():
    found = {line["name"]: line for line in objects("profile")}
    return found | {"Bob": found["Bob"] | {"games": shape(found["Bob"]["games"])}}


def house_rules_and_level():
    printed = run("gin", "--seed", 1, "--profile", "Bob", typed="leave\n")
    return [re.search(r"LEVEL \w+", printed)[0], objects("rules")[-1]["options"]]


def drills():
    """The hands of a round of Ann's own mistakes."""
    printed = run("drill", "--profile", "Ann", typed="answer\n\n" * 10)
    assert "OF YOUR OWN" in printed
    return dict.fromkeys(re.findall(r"^YOU: (1:.*)", printed, re.M), True)


PROBES = [ann_stats, ann_csv, bob_stats, profiles, house_rules_and_level, drills]
