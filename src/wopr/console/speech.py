"""What WOPR says as a game begins, as hands and games end, and on parting."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wopr.bots.builtin import LEVELS
from wopr.console.showing import deal_lines, seat_names, shared_score
from wopr.core.game import MOST_DEAD_HANDS
from wopr.record.record import short_id
from wopr.room.match import draws_for_roles
from wopr.text.grammar import does
from wopr.text.narration import turn_lines, why_dead
from wopr.text.sheet import sheet_lines
from wopr.text.showdown import showdown_lines

if TYPE_CHECKING:
    from wopr.console.table import Table


def beginning(table: Table) -> None:
    _warn_of_shared_screen(table)
    if len(table.names) == 3:
        for cards in draws_for_roles(table.match.sitting.root):
            drawn = ", ".join(f"{n} {card}" for n, card in zip(table.names, cards, strict=True))
            tied = len({card.rank for card in cards}) < 3
            table.say(f"THE DRAW FOR ROLES: {drawn}.{' EQUAL RANKS: AGAIN.' * tied}")
    commitment(table)


def resumption(table: Table) -> None:
    table.say(f"RESUMING AT HAND {table.game.hands}.")
    _warn_of_shared_screen(table)
    if not table.match.in_play:
        hand_ending(table)
        return
    seats = seat_names(table.game, table.names)
    for line in deal_lines(table.game, table.names) + turn_lines(table.told_history(), seats):
        table.say(line, "move")


def _warn_of_shared_screen(table: Table) -> None:
    if len(table.people) > 1 and not table.session.full_screen:
        table.say("WARNING: PLAIN MODE CANNOT HIDE ONE PLAYER'S CARDS FROM ANOTHER.")


def commitment(table: Table) -> None:
    if fingerprint := table.match.next_fingerprint():
        hand = len(table.match.record.hands) + 1
        table.say(f"FINGERPRINT OF HAND {hand}: {fingerprint}", "talk" if table.people else "move")


def hand_ending(table: Table) -> None:
    for line in _ending_lines(table):
        table.say(line, "move")
    if not table.game.is_over:
        table.say(f"SCORE: {_standing(table)}.", "move")
        closed = [
            f"{does(table.names[column.winner], 'HAVE')} WON GAME {number}."
            for number, column in enumerate(table.game.sheet.columns, 1)
            if column.winner is not None
        ]
        table.say(" ".join(closed))


def _ending_lines(table: Table) -> list[str]:
    game, result = table.game, table.game.deal.result
    assert result
    lines = showdown_lines(result, seat_names(game, table.names))
    if result.kind == "dead":
        lines[0] += f" {why_dead(game.view())}"
    return [*lines, *filter(None, [shared_score(game, table.names)])]


def game_ending(table: Table) -> None:
    winner = table.game.winner
    if winner is None:
        verdict = f"{MOST_DEAD_HANDS} DEAD HANDS RUNNING: THE GAME IS A DRAW."
    else:
        verdict = f"{does(table.names[winner], 'WIN')} THE GAME. {_remark(table, winner)}".strip()
    # The page covers the table, so on the full screen it tells the last hand again.
    recap = ["", "THE LAST HAND", *_ending_lines(table)] if table.session.full_screen else []
    table.show("FINAL SCORE", [verdict, "", *sheet_lines(table.game.sheet, table.names), *recap])


def _remark(table: Table, winner: int) -> str:
    if table.level is None:
        return ""
    if winner not in table.people:
        return "I HAVE ENJOYED THIS."
    stronger = LEVELS[LEVELS.index(table.level) + 1 :]
    if not stronger:
        return "I HAVE NOTHING STRONGER. I SHALL STUDY THIS."
    return f"I CAN PLAY BETTER: TYPE LEVEL {stronger[0].upper()}."


def parting(table: Table) -> None:
    if table.game.is_over or not table.saved:
        return
    table.say(f"THE SCORE SO FAR: {_standing(table)}.")
    store, game = table.session.store, table.match.record.id
    if store.is_saving:
        is_first = all(first.full_id == game for first in store.waiting(table.profile)[:1])
        which = "" if is_first else f" {short_id(game)}"
        table.say(f"THE GAME IS SAVED. RESUME{which} GOES ON FROM HERE.")
    else:
        table.say("THE GAME COULD NOT BE SAVED.", "error")


def _standing(table: Table) -> str:
    columns = table.game.sheet.columns
    return ", ".join(
        f"{name} {'/'.join(str(column.points[player]) for column in columns)}"
        for player, name in enumerate(table.names)
    )
