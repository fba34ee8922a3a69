# cython: infer_types=True
"""The rest of a match, imagined many times on the rules' own sheet."""

from __future__ import annotations

from wopr.core import chance, seating
from wopr.core.codes import ResultKind
from wopr.core.sheet import Sheet

MOST_HANDS = 400


def share_won(
    sheet: Sheet,
    roles: tuple[int, ...],
    player: int,
    ways: list[tuple[int, ResultKind]],
    games: int,
) -> float:
    """How often `player` wins when each hand is a toss of a coin for one of the `ways` to win.

    The tosses are the same for every sheet, and come in opposite pairs, so that two sheets compare
    with little noise.
    """
    imagined, wins = sheet.copy(), 0
    for game in range(games):
        imagined._copy_from(sheet)
        stream, seats = chance.stream_of(game >> 1), roles
        for _ in range(MOST_HANDS):
            if imagined.winner is not None:
                break
            word = stream.word()
            # A toss is for the lower-numbered player or against, wherever that player sits.
            winner = (word ^ game) & 1 ^ (1 if seats[0] > seats[1] else 0)
            way = ways[(word >> 8) % len(ways)]
            imagined._enter(seating.scorers(seats, winner, sheet.rules), way[0], way[1])
            seats = seating.roles_after(seats, winner, sheet.rules)
        wins += imagined.winner == player
    return wins / float(games)
