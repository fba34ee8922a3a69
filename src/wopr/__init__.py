"""Gin rummy. The names exported here, and those of `wopr.env`, are the public library.

Every other module, and every attribute that docs/library.md does not name, is internal.
"""

from wopr import _loader  # noqa: F401 (first: it decides whether the core loads compiled)
from wopr.bots.bot import Bot, play_game, play_hand
from wopr.bots.builtin import built_in_bot
from wopr.core.cards import Card, Hand
from wopr.core.deal import Deal
from wopr.core.deck import Deck
from wopr.core.errors import (
    CardNotHeldError,
    DeadwoodError,
    IllegalMoveError,
    JustTakenError,
    NotationError,
    PositionError,
    RulesError,
    SpreadError,
    WoprError,
    WrongTimeError,
)
from wopr.core.game import Game
from wopr.core.moves import Event, Move
from wopr.core.result import Result, showdown
from wopr.core.rules import Rules
from wopr.core.sheet import Sheet
from wopr.core.spread import Spread, arrange, deadwood, spreads
from wopr.core.view import View

__version__ = "1.0.0"

__all__ = [
    "Bot",
    "Card",
    "CardNotHeldError",
    "DeadwoodError",
    "Deal",
    "Deck",
    "Event",
    "Game",
    "Hand",
    "IllegalMoveError",
    "JustTakenError",
    "Move",
    "NotationError",
    "PositionError",
    "Result",
    "Rules",
    "RulesError",
    "Sheet",
    "Spread",
    "SpreadError",
    "View",
    "WoprError",
    "WrongTimeError",
    "arrange",
    "built_in_bot",
    "deadwood",
    "play_game",
    "play_hand",
    "showdown",
    "spreads",
]
