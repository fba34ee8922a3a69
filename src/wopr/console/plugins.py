"""What the layers above may add to the table. `cli` fills this in from `coach` and `lab`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from wopr.bots.bot import Bot, Earlier
from wopr.bots.builtin import built_in_bot
from wopr.console.scene import Command, Scene
from wopr.core.moves import Move
from wopr.core.view import View
from wopr.store.store import Store

if TYPE_CHECKING:
    from wopr.console.session import Session
    from wopr.console.table import Table


def _stats_lines(store: Store, profile: str, ascii_only: bool) -> list[str]:
    from wopr.stats.page import stats_lines

    return stats_lines(store, profile, ascii_only)


@dataclass(frozen=True)
class Plugins:
    # Only ever given a name from the user's own command line.
    load_bot: Callable[[str], Bot] = built_in_bot
    table_commands: Callable[[Table], list[Command]] = lambda _: []
    lobby_commands: Callable[[Scene], list[Command]] = lambda _: []
    # `tutorial` and `drills` in the list of games.
    lessons: Mapping[str, Callable[[Session], Scene]] = field(default_factory=dict)
    # Why a bot partner advises a move. It runs as `Work`, and so does `objection`.
    reason: Callable[[View, Move, Earlier], str] = lambda *_: ""
    # What a tutor has against a move, given the opponent's name; nothing, to let it stand.
    objection: Callable[[View, Move, Earlier, str], list[str]] = lambda *_: []
    stats_lines: Callable[[Store, str, bool], list[str]] = _stats_lines
