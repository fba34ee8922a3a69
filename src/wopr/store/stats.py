"""A profile's statistics, as lines for the screen and as fields for JSON."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap
from typing import Any

from wopr.store.database import StoreError
from wopr.store.figures import Games, added_up, figures, form_window
from wopr.store.store import Store
from wopr.text.grammar import counted
from wopr.text.names import printable

WIDTH = 76
MOST_GROUPS = 12
_CHART_ROWS = 4


def stats_fields(
    store: Store, profile: str, extra: Mapping[str, object] | None = None
) -> dict[str, Any]:
    return {"profile": profile, **figures(added_up(store.database, profile)), **(extra or {})}


def stats_lines(
    store: Store, profile: str, ascii_only: bool = False, extra: Sequence[str] = ()
) -> list[str]:
    """For STATS in the game, so a store that cannot be read is told of in the lines."""
    try:
        return page(profile, added_up(store.database, profile), ascii_only, extra)
    except StoreError as error:
        return wrap(printable(str(error)), WIDTH)


def page(profile: str, games: Games, ascii_only: bool, extra: Sequence[str] = ()) -> list[str]:
    stats = figures(games)
    parts = [
        [f"STATISTICS FOR {printable(profile)}"],
        [*_groups(stats)] if stats["groups"] else ["NO GAMES YET."],
        [*_endings(stats)] if stats["hands"] else [],
        [*_form(stats, ascii_only)] if stats["games"] else [],
        [*_dealt(stats["dealt"], games.only_bots)] if stats["dealt"]["hands"] else [],
        [*_left_out(stats)],
        [*extra],
    ]
    lines = [line.rstrip() for part in parts if part for line in ("", *part)][1:]
    return [line.encode("ascii", "replace").decode() for line in lines] if ascii_only else lines


def _groups(stats: dict[str, Any]) -> Iterator[str]:
    yield f"{'AGAINST':<17} {'RULES':<17} {'GAMES WON':>19} {'HANDS WON':>20}"
    groups = [group for group in stats["groups"] if not group["assisted"]]
    for group in groups[:MOST_GROUPS]:
        yield _row(f"{_cell(group['opponent'], 17)} {_cell(group['rules'], 17)}", group)
    if len(groups) > MOST_GROUPS:
        yield f"({len(groups) - MOST_GROUPS} MORE: wopr stats --csv HAS THEM ALL)"
    if len(groups) > 1:
        yield _row("ALL", stats)
    if len(groups) < len(stats["groups"]):
        yield _row("ASSISTED, COUNTED APART", stats["assisted"])


def _row(title: str, counts: dict[str, int]) -> str:
    games = _share(counts["won"], counts["games"])
    hands = _share(counts["hands_won"], counts["hands"])
    return f"{_cell(title, 35)} {games:>19} {hands:>20}"


def _share(part: int, whole: int) -> str:
    return f"{part} OF {whole} {part / whole:4.0%}" if whole else "-"


def _cell(text: str, width: int) -> str:
    from rich.cells import cell_len, set_cell_size

    text = printable(text)
    if cell_len(text) > width:
        return set_cell_size(text, width - 3) + "..."
    return set_cell_size(text, width)


def _endings(stats: dict[str, Any]) -> Iterator[str]:
    kinds = ("gins", "knocks", "undercuts", "points")
    yield " " * 8 + "".join(f"{kind.upper():>11}" for kind in kinds)
    for way in ("for", "against"):
        yield f"{way.upper():<8}" + "".join(f"{stats[f'{kind}_{way}']:>11}" for kind in kinds)
    if stats["hands_dead"]:
        yield f"DEAD HANDS: {stats['hands_dead']}"


def _form(stats: dict[str, Any], ascii_only: bool) -> Iterator[str]:
    streak, form = stats["streak"], stats["form"]
    now = f"{'WON' if streak['current'] > 0 else 'LOST'} {abs(streak['current'])}"
    yield f"STREAK: {now}. LONGEST: WON {streak['most_won']}, LOST {streak['most_lost']}."
    if len(form) < 2:
        return
    window = min(form_window(stats["games"]), stats["games"])
    yield f"FORM, FIRST GAME TO LAST: NOW {form[-1]:.0%} OF THE LAST {window} WON"
    fills, axis = (" .:#", "|") if ascii_only else (" ▁▂▃▄▅▆▇█", "│")
    steps, width = len(fills) - 1, min(3, 60 // len(form))
    heights = [max(1, round(share * _CHART_ROWS * steps)) for share in form]
    for row in reversed(range(_CHART_ROWS)):
        bars = "".join(fills[max(0, min(steps, high - row * steps))] * width for high in heights)
        yield f"{(row + 1) / _CHART_ROWS:4.0%} {axis}{bars}"


def _dealt(dealt: dict[str, Any], only_bots: bool) -> Iterator[str]:
    other = "THE COMPUTER" if only_bots else "YOUR OPPONENTS"
    yield f"AVERAGE DEADWOOD DEALT: {dealt['you']:.1f} TO YOU, {dealt['opponent']:.1f} TO {other}."
    yield (
        f"CHANCE GIVES {dealt['chance']:.1f}, GIVE OR TAKE {dealt['margin']:.1f} OVER "
        f"{counted(dealt['hands'], 'DEAL')} (19 TIMES IN 20)."
    )


def _left_out(stats: dict[str, Any]) -> Iterator[str]:
    if unfinished := stats["unfinished"] + stats["assisted"]["unfinished"]:
        yield f"UNFINISHED: {counted(unfinished, 'GAME')}. FINISHED HANDS ARE COUNTED."
    if stats["unseated"]:
        yield f"NOT COUNTED: {counted(stats['unseated'], 'GAME')} WITH NO SEAT IN THIS NAME."
