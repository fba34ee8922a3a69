from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from wopr.cli.options import JsonOption, RulesOption, SetOption, ToOption

if TYPE_CHECKING:
    from wopr.core.sheet import Sheet
    from wopr.scorepad.sheet_reader import Entry


def command(
    players: Annotated[str, typer.Option(metavar="A,B", help="Two or three names.")],
    hands: Annotated[
        list[str] | None,
        typer.Argument(help="NAME POINTS for each hand, or a file. With none, lines are read."),
    ] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    to: ToOption = None,
    as_json: JsonOption = False,
) -> None:
    """Keep the score sheet of a game played with real cards, bonuses and all.

    Example: `wopr tally --players Ann,Bob --rules official Ann 45 Bob 12 Ann 60`
    """
    from wopr.cli.output import complain
    from wopr.cli.real_table import given_rows, is_typed
    from wopr.core.sheet import Sheet
    from wopr.scorepad.sheet_reader import TallyReader, read_players
    from wopr.text.house_rules import chosen_rules

    names = read_players(players)
    sheet = Sheet(chosen_rules(rules, settings, to), len(names))
    reader = TallyReader(names, complain)

    def entered(line: str) -> Entry | None:
        entry = reader.read(line)
        if entry:
            sheet.enter(*entry)
        return entry

    rows = given_rows(
        hands, lambda words: _as_lines(words, reader.is_whole), entered, reader.is_heading
    )
    for number, entry in enumerate(filter(None, rows), 1):
        _show_hand(number, entry, sheet, names, as_json)
        if sheet.winner is not None and is_typed(hands):
            break
    _show_sheet(sheet, names, as_json)


def _as_lines(words: list[str], is_whole: Callable[[str], bool]) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and not is_whole(lines[-1]):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _show_hand(number: int, entry: Entry, sheet: Sheet, names: list[str], as_json: bool) -> None:
    from wopr.cli.output import print_json

    scorers = [names[player] for player in sorted(entry.winners)]
    totals = dict(zip(names, sheet.totals, strict=True))
    if as_json:
        print_json({"hand": number, "scorers": scorers, "points": entry.points, "totals": totals})
    else:
        standing = ", ".join(f"{name} {total}" for name, total in totals.items())
        print(f"HAND {number}: {' and '.join(scorers)} {entry.points}  ({standing})")


def _show_sheet(sheet: Sheet, names: list[str], as_json: bool) -> None:
    from wopr.cli.output import print_json
    from wopr.text.sheet import sheet_lines

    winner = None if sheet.winner is None else names[sheet.winner]
    if as_json:
        print_json({"totals": dict(zip(names, sheet.totals, strict=True)), "winner": winner})
    else:
        verdict = f"WINNER: {winner}" if winner else "THE GAME IS NOT OVER."
        print("", *sheet_lines(sheet, names), "", verdict, sep="\n")
