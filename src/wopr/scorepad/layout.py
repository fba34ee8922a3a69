"""A game's sheet as rows and columns, for the terminal and the page to draw alike."""

from typing import NamedTuple

from wopr.scorepad.entry import Entry
from wopr.scorepad.pad import Line, Pad, PadGame
from wopr.scorepad.wording import entry_words

_BONUSES = {"game_bonus": "Game bonus", "box_bonus": "Boxes", "shutout_bonus": "Shutout"}


class HandRow(NamedTuple):
    """As on paper, a cell has the winner's running total, and the loser's is empty."""

    number: int
    entry: Entry
    words: str
    cells: list[int | None]


class SumRow(NamedTuple):
    label: str
    cells: list[int | None]


class Layout(NamedTuple):
    """There is a column for each player, under each of `games`: Hollywood's three, or none."""

    games: list[str]
    heads: list[str]
    hands: list[HandRow]
    sums: list[SumRow]


def layout_of(pad: Pad, game: PadGame) -> Layout:
    sheet, names = game.sheet, pad.players.names
    places = [(at, player) for at in range(len(sheet.columns)) for player in range(len(names))]
    hands = [
        HandRow(number, line.entry, _words(pad, line), [*map(line.written.get, places)])
        for number, line in enumerate(game.lines(), 1)
    ]
    accounts = [sheet.columns[at].account(player) for at, player in places]
    bonuses = [
        SumRow(label, [getattr(account, field) or None for account in accounts])
        for field, label in _BONUSES.items()
    ]
    bonuses = [row for row in bonuses if any(row.cells)]
    sums = [SumRow("Points", [account.points for account in accounts]), *bonuses] * bool(bonuses)
    sums.append(SumRow("Total", [account.total for account in accounts]))
    games = [
        f"Game {number}" + ("" if column.winner is None else ", over")
        for number, column in enumerate(sheet.columns, 1)
    ]
    return Layout(games * pad.rules.hollywood, names * len(sheet.columns), hands, sums)


def _words(pad: Pad, line: Line) -> str:
    words = entry_words(pad, line.entry)
    is_level = pad.players.partners and line.scored and not line.scored.winners
    return f"{words}: level" if is_level and line.entry.winners else words
