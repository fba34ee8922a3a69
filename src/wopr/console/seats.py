"""Who is at the table, what they are called, and the bots' side of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import PurePath

from wopr.bots.bot import Bot, Earlier
from wopr.bots.builtin import BUILT_IN, LEVELS
from wopr.core.deal import check_move
from wopr.core.errors import WoprError, did_you_mean, quoted
from wopr.core.moves import Move, as_move
from wopr.core.view import View
from wopr.record.record import Player
from wopr.text.names import LONGEST_NAME, clean_name


def level_named(name: str) -> str:
    level = name.strip().lower()
    if level not in LEVELS:
        raise WoprError(f"There is no level {quoted(name)}. {did_you_mean(level, LEVELS)}")
    return level


def read_players(text: str) -> tuple[Player, ...]:
    """`ANN,bot:classic`: a seat written `bot:NAME` is a bot, and any other a person."""
    seats = [seat.strip() for seat in text.split("," if "," in text else ";")]
    if len(seats) not in (2, 3):
        raise WoprError(
            f"--players names two or three seats, as in Ann,bot:classic; this has {len(seats)}."
        )
    return seated(
        [
            Player("", _bot_label(seat[4:])) if seat.lower().startswith("bot:") else Player(seat)
            for seat in seats
        ]
    )


def against_wopr(profile: str, level: str, bots: int = 1) -> tuple[Player, ...]:
    return seated([Player(profile), *[Player("", level)] * bots])


def seated(seats: Sequence[Player]) -> tuple[Player, ...]:
    """Check the people's names, and give each bot one of its own."""
    people = [clean_name(seat.name) for seat in seats if seat.bot is None]
    taken = {name.upper() for name in people}
    if len(taken) < len(people):
        raise WoprError("Two players have the same name. Give each a name of their own.")
    players = []
    for seat in seats:
        if seat.bot is None:
            players.append(Player(clean_name(seat.name)))
            continue
        stem = "WOPR" if people and seat.bot in LEVELS else _short_name(seat.bot)
        name = next(name for name in (stem, f"{stem} II", f"{stem} III") if name not in taken)
        taken.add(name)
        players.append(Player(name, seat.bot))
    return tuple(players)


def shown_names(players: Sequence[Player]) -> list[str]:
    """A person alone among bots is YOU."""
    alone = sum(player.bot is None for player in players) == 1
    return ["YOU" if alone and player.bot is None else player.name.upper() for player in players]


def _bot_label(spec: str) -> str:
    spec = spec.strip()
    return spec.lower() if spec.lower() in BUILT_IN else spec


def _short_name(spec: str) -> str:
    last = (re.findall(r"[^\s:]+", spec) or ["BOT"])[-1]
    return clean_name(re.sub(r"\W", "", PurePath(last).stem.upper())[: LONGEST_NAME - 4] or "BOT")


class BotSeat:
    """A bot, and what it has been told of this game. Its methods run as `Work`."""

    def __init__(self, load: Callable[[], Bot], seed: int) -> None:
        self._load = load
        self._seed = seed
        self._bot: Bot | None = None
        self._told: Earlier | None = None

    def _loaded(self) -> Bot:
        if self._bot is None:
            self._bot = self._load()
        return self._bot

    def _tell(self, earlier: Earlier) -> None:
        """Catch up on finished hands, so that a resumed game goes on as it would have."""
        if self._told is None or self._told != earlier[: len(self._told)]:
            self._loaded().new_game(self._seed)
            self._told = []
        for view, result in earlier[len(self._told) :]:
            self._loaded().hand_over(view, result)
        self._told = earlier

    def move(self, view: View, earlier: Earlier) -> Move:
        self._tell(earlier)
        move = as_move(self._loaded().move(view))
        check_move(view, move)  # an illegal move fails here, as the bot's own fault
        return move
