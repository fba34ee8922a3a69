"""An arena's result, as the objects of `--json` and as lines for a person."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, floor
from typing import Any

from wopr.lab.arena import Arena, Match
from wopr.lab.standing import LEVEL_WITHIN
from wopr.text.grammar import counted
from wopr.text.names import printable

Fields = dict[str, Any]

_KINDS = ("gin", "knock", "undercut")


def results(arena: Arena, interrupted: bool = False) -> list[Fields]:
    """One object for each match. The last has the whole run's figures."""
    terms = arena.terms
    matches = [_match(arena, match) for match in arena.matches.values()]
    hands = sum(match["hands"] for match in matches)
    run = {
        "rules": str(terms.rules),
        "seed": terms.seed,
        "sequential": terms.sequential,
        "interrupted": interrupted,
        "seconds": arena.seconds,
        "hands_per_second": hands / arena.seconds if arena.seconds else 0.0,
    }
    if len(matches) == 1:
        return [matches[0] | run]
    totals = {"bots": terms.bots, "games": arena.games_played, "hands": hands}
    return [*matches, totals | {"ratings": _ratings(arena)} | run]


def _match(arena: Arena, match: Match) -> Fields:
    tally, sequential = match.tally, arena.terms.sequential
    hands = tally.hands or 1
    won_by = {kind: [tally.endings[kind, side] for side in (0, 1)] for kind in _KINDS}
    return {
        "bots": [arena.terms.bots[side] for side in match.sides],
        "games": tally.games,
        "wins": tally.wins,
        "losses": tally.losses,
        "draws": tally.draws,
        "share": tally.share if tally.wins + tally.losses else None,
        "interval": list(tally.interval(sequential)),
        "verdict": tally.verdict(sequential),
        "hands": tally.hands,
        "points_per_hand": [tally.points[side] / hands for side in (0, 1)],
        **{f"{kind}_rate": [count / hands for count in won_by[kind]] for kind in _KINDS},
        "dead_rate": tally.endings["dead", None] / hands,
        "forfeits": [tally.forfeits[side] for side in (0, 1)],
        "forfeit_reasons": [fault and fault.reason for fault in map(tally.faults.get, (0, 1))],
    }


def _ratings(arena: Arena) -> list[Fields]:
    from wopr.lab.ratings import ratings

    bots = arena.terms.bots
    fitted = ratings(len(bots), {sides: match.tally for sides, match in arena.matches.items()})
    rows: list[Fields] = [
        {"bot": bot, "rating": round(rating, 1) + 0.0, "margin": round(margin, 1)}
        for bot, (rating, margin) in zip(bots, fitted, strict=True)
    ]
    return sorted(rows, key=lambda row: -row["rating"])


def lines(objects: list[Fields]) -> Iterator[str]:
    run = objects[-1]
    if run["interrupted"]:
        yield from ("Stopped early. The result so far:", "")
    yield from _round_robin_lines(objects[:-1], run) if "ratings" in run else _match_lines(run)
    yield ""
    yield (
        f"{counted(run['games'], 'game')}, {counted(run['hands'], 'hand')} "
        f"in {run['seconds']:.1f} s ({run['hands_per_second']:,.0f} hands a second). "
        f"Rules: {run['rules']}. Seed: {run['seed']}."
    )


def _match_lines(match: Fields) -> Iterator[str]:
    first, second = map(printable, match["bots"])
    decided = match["wins"] + match["losses"]
    if decided:
        yield (
            f"{first} won {match['share']:.1%} of {counted(decided, 'game')} against {second} "
            f"(95% interval {_span(match)})."
        )
    for bot, count in zip((first, second), match["forfeits"], strict=True):
        if count:
            yield f"{bot} lost {counted(count, 'game')} by forfeit."
    if match["draws"]:
        yield f"Drawn, and left out of the share: {counted(match['draws'], 'game')}."
    yield {
        "stronger": f"{first} is the stronger.",
        "weaker": f"{second} is the stronger.",
        "level": f"They are level, to within {LEVEL_WITHIN:.0%}.",
        "unclear": "That does not show which is the stronger.",
    }[match["verdict"]]
    rows = [
        ["", first, second],
        ["games won", f"{match['wins']:,}", f"{match['losses']:,}"],
        ["points a hand", *(f"{points:.2f}" for points in match["points_per_hand"])],
        *(
            [f"hands won by {kind}", *(f"{rate:.1%}" for rate in match[f"{kind}_rate"])]
            for kind in _KINDS
        ),
    ]
    yield from ("", *_table(rows, 1), "", f"Dead hands: {match['dead_rate']:.1%}.")


def _round_robin_lines(matches: list[Fields], run: Fields) -> Iterator[str]:
    rows = [["bot", "rating", "95%"]]
    rows += [
        [printable(row["bot"]), f"{row['rating']:+.0f}", f"+/-{row['margin']:.0f}"]
        for row in run["ratings"]
    ]
    yield from (*_table(rows, 1), "")
    rows = [["bot", "against", "won", "lost", "drawn", "share", "95% interval", "forfeits"]]
    for match in matches:
        counts = [f"{match[name]:,}" for name in ("wins", "losses", "draws")]
        share = "" if match["share"] is None else f"{match['share']:.1%}"
        forfeits = "{}-{}".format(*match["forfeits"])
        rows.append([*map(printable, match["bots"]), *counts, share, _span(match), forfeits])
    forfeited = any(any(match["forfeits"]) for match in matches)
    yield from _table(rows if forfeited else [row[:-1] for row in rows], 2)


def _span(match: Fields) -> str:
    """Rounded outward, so that it never claims more than was measured."""
    low, high = match["interval"]
    return f"{floor(1000 * low) / 10:.1f}% to {ceil(1000 * high) / 10:.1f}%"


def _table(rows: list[list[str]], names: int) -> Iterator[str]:
    """The first columns hold `names`, and stand to the left; figures stand to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "   ".join(
            cell.ljust(width) if at < names else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
