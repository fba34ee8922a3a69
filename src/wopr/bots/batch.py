"""Moves for many tables at once."""

from __future__ import annotations

from collections.abc import Sequence

from wopr.bots.bot import Bot
from wopr.bots.master import Master
from wopr.core.moves import Move, as_move
from wopr.core.view import View
from wopr.engine.glance import Glanced


def moves_of(bots: Sequence[Bot], views: Sequence[View]) -> list[Move]:
    """What each bot plays at its own table."""
    return [as_move(bot.move(view)) for bot, view in zip(bots, views, strict=True)]


def values_of(masters: Sequence[Master], views: Sequence[View]) -> list[list[Glanced]]:
    """Each master's legal moves at its own table, best first."""
    return [master.ranked(view) for master, view in zip(masters, views, strict=True)]
