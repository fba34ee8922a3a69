"""A profile's statistics as numbers: the fields of `wopr stats --json`."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from math import ceil, sqrt
from sqlite3 import Row
from typing import Any, NamedTuple

from wopr.store import rows
from wopr.store.database import Database
from wopr.store.profiles import NUMBER_OF_PROFILE

# The least deadwood of ten cards, over every possible hand: `python tests/store/chance.py`.
CHANCE_MEAN = 56.5694
CHANCE_DEVIATION = 13.7912

FORM_POINTS = 60
FORM_WINDOW = 10
_KINDS = ("gins", "knocks", "undercuts")
_QUERY = (
    "SELECT id, seat, players, rules, assisted, state, winner, tally FROM games"
    f" WHERE profile = {NUMBER_OF_PROFILE} ORDER BY played, number"
)


class Group(NamedTuple):
    opponent: str
    bot: bool
    rules: str
    assisted: bool


@dataclass
class Games:
    """A profile's games, added up by opponent, rules and whether they were assisted."""

    groups: defaultdict[Group, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    spellings: dict[tuple[str, bool], str] = field(default_factory=dict)  # each opponent's first
    results: list[bool] = field(default_factory=list)  # of unassisted games, oldest first
    unseated: int = 0
    only_bots: bool = True

    def add(self, row: Row) -> None:
        seat, assisted = row["seat"], bool(row["assisted"])
        if seat is None:
            self.unseated += 1
            return
        opponent, is_bot = _opponent(row["players"], seat)
        tally = json.loads(row["tally"]).items()
        opponent = self.spellings.setdefault((opponent.casefold(), is_bot), opponent)
        group = self.groups[Group(opponent, is_bot, _rules_name(row["rules"]), assisted)]
        for name, number in tally:
            group[name] += number
        self.only_bots &= is_bot or assisted
        if row["state"] != "over":
            group["unfinished"] += 1
            return
        group["games"] += 1
        group["won"] += row["winner"] == seat
        if not assisted:
            self.results.append(row["winner"] == seat)

    def total(self, assisted: bool) -> Counter[str]:
        groups = (group for key, group in self.groups.items() if key.assisted == assisted)
        return sum(groups, Counter())


def added_up(database: Database, profile: str) -> Games:
    games = Games()
    for row in database.read(lambda db: db.execute(_QUERY, (profile.casefold(),)).fetchall()):
        try:
            with rows.unpacking(row):
                games.add(row)
        except rows.DamagedGameError as error:
            database.notify(str(error))
    return games


def figures(games: Games) -> dict[str, Any]:
    total = games.total(assisted=False)
    ranked = sorted(games.groups.items(), key=lambda item: (item[0].assisted, -item[1]["hands"]))
    return {
        **counts(total),
        "streak": _streaks(games.results),
        "form": list(_form(games.results)),
        "dealt": _dealt(total),
        "assisted": counts(games.total(assisted=True)),
        "groups": [key._asdict() | counts(group) for key, group in ranked],
        "unseated": games.unseated,
    }


def counts(tally: Counter[str]) -> dict[str, int]:
    won, lost = (sum(tally[f"{kind}_{way}"] for kind in _KINDS) for way in ("for", "against"))
    paired = [f"{kind}_{way}" for kind in (*_KINDS, "points") for way in ("for", "against")]
    return {
        "games": tally["games"],
        "won": tally["won"],
        "lost": tally["games"] - tally["won"],
        "unfinished": tally["unfinished"],
        "hands": tally["hands"],
        "hands_won": won,
        "hands_lost": lost,
        "hands_dead": tally["hands"] - won - lost,
        **{name: tally[name] for name in paired},
    }


def form_window(games: int) -> int:
    """How many games each point of the form chart looks back over."""
    return max(FORM_WINDOW, ceil(games / FORM_POINTS))


def _form(results: list[bool]) -> Iterator[float]:
    points, window = min(FORM_POINTS, len(results)), form_window(len(results))
    for point in range(1, points + 1):
        end = point * len(results) // points
        recent = results[max(0, end - window) : end]
        yield round(sum(recent) / len(recent), 3)


def _streaks(results: list[bool]) -> dict[str, int]:
    runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(results)] or [0]
    return {"current": runs[-1], "most_won": max(0, *runs), "most_lost": -min(0, *runs)}


def _dealt(total: Counter[str]) -> dict[str, float | None]:
    deals = total["deals"]
    return {
        "hands": deals,
        "you": round(total["dealt_for"] / deals, 2) if deals else None,
        "opponent": round(total["dealt_against"] / deals, 2) if deals else None,
        "chance": round(CHANCE_MEAN, 2),
        "margin": round(1.96 * CHANCE_DEVIATION / sqrt(deals), 2) if deals else None,
    }


@lru_cache(maxsize=256)
def _opponent(players: str, seat: int) -> tuple[str, bool]:
    """A bot goes by its label and a person by name; and whether all are bots."""
    others = [player for at, player in enumerate(rows.unpack_players(players)) if at != seat]
    names = sorted((player.bot or player.name for player in others), key=str.casefold)
    return " & ".join(names), all(player.bot is not None for player in others)


@lru_cache(maxsize=256)
def _rules_name(packed: str) -> str:
    return str(rows.unpack_rules(packed))
