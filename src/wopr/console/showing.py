"""A game as a panel, from one seat: shared by the table and the replay."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from wopr.console.panel import Panel, Score, Side, sides, terms
from wopr.core.game import Game
from wopr.core.moves import Event
from wopr.core.rules import nearest_preset
from wopr.text.grammar import does
from wopr.text.narration import turn_lines, why_dead
from wopr.text.showdown import headline, layoff_line, score_line, sum_line

# Whose cards are face up: the seat's own, both seats', or nobody's.
Sight = Literal["own", "both", "none"]
_GAMES = {"wopr": "GIN RUMMY", "official": "OFFICIAL GIN", "tournament": "TOURNAMENT GIN"}


def seat_names(game: Game, names: Sequence[str]) -> list[str]:
    return [names[player] for player in game.seats]


def game_title(game: Game) -> str:
    if game.partner is not None:
        return "THREE-HANDED"
    preset, changed = nearest_preset(game.rules)
    if game.rules.hollywood and preset != "hollywood":
        return "HOLLYWOOD, HOUSE RULES"
    return _GAMES.get(preset, preset.upper()) + ", HOUSE RULES" * bool(changed.keys() - {"target"})


def told_history(game: Game, seat: int, sight: Sight) -> list[Event]:
    """This hand's moves, naming only the drawn cards that may be told."""
    if sight == "both":
        return game.deal.history
    history = game.deal.view(seat).history
    if sight == "own":
        return history
    return [event._replace(card=None) if event.move.kind == "stock" else event for event in history]


def deal_lines(game: Game, names: Sequence[str]) -> list[str]:
    seats = seat_names(game, names)
    lines = [f"{does(seats[game.deal.dealer], 'DEAL')}. UPCARD {game.deal.first_upcard}."]
    if game.partner is not None:
        lines.insert(0, f"BOX: {seats[1]}. CAPTAIN: {seats[0]}. PARTNER: {names[game.partner]}.")
    return lines


def shared_score(game: Game, names: Sequence[str]) -> str:
    """Says so when a partner scores with the captain."""
    result = game.deal.result
    if result is None or game.partner is None or result.winner != 0:
        return ""
    return f"AS PARTNER, {does(names[game.partner], 'SCORE')} {result.points} TOO."


def game_panel(
    game: Game, names: Sequence[str], seat: int, sight: Sight, *, told: Sight, by_suit: bool = False
) -> Panel:
    """`sight` is for the cards on the table, and `told` for the cards named in the log."""
    deal, seats = game.deal, seat_names(game, names)
    view = deal.view(seat)
    other = deal.view(1 - seat) if sight == "both" else None
    near, far = sides(view, seats, by_suit=by_suit, result=deal.result, other=other)
    if sight == "none" and not deal.is_over:
        near, far = Side(near.name, near.count), replace(far, spread=None)
    log = [*deal_lines(game, names), *turn_lines(told_history(game, seat, told), seats)]
    ending = []
    if result := deal.result:
        ending = [
            f"{headline(result, seats)} {why_dead(view) * (result.kind == 'dead')}".strip(),
            layoff_line(result, seats),
            sum_line(result),
            score_line(result, seats),
            shared_score(game, names),
        ]
    return Panel(
        near,
        far,
        view.stock_size,
        view.top,
        terms(view),
        f"{game_title(game)}   HAND {game.hands}",
        _scores(game, names),
        game.rules.target,
        log=(*log, *filter(None, ending)),
        fresh=sum(map(bool, ending)) or 1,
        ended=deal.is_over,
    )


def _scores(game: Game, names: Sequence[str]) -> tuple[Score, ...]:
    roles = {}
    if game.partner is not None:
        roles = {game.seats[0]: "CAPTAIN", game.seats[1]: "BOX", game.partner: "PARTNER"}
    columns = game.sheet.columns
    return tuple(
        Score(
            name,
            tuple(
                f"{column.points[player]}{'*' * (len(columns) > 1 and column.winner == player)}"
                for column in columns
            ),
            roles.get(player, ""),
        )
        for player, name in enumerate(names)
    )
