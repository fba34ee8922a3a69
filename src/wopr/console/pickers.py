"""Choosing one of a list: a level, or the spread of a knock."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from wopr.bots.builtin import LEVELS
from wopr.console.panel import knocks
from wopr.console.scene import Choice, Command, Menu, Scene
from wopr.console.seats import level_named
from wopr.console.session import Session
from wopr.console.typed import read_card, words_of
from wopr.core.errors import WoprError
from wopr.core.moves import Move
from wopr.core.spread import Spread, spreads
from wopr.core.view import View

if TYPE_CHECKING:
    from wopr.console.table import Table

_LEVEL_NOTES = {
    "rookie": "a beginner: chases melds and holds high cards",
    "classic": "predictable, and knocks as soon as it may",
    "expert": "a good club player",
    "master": "as strong as WOPR gets",
}


class Picker(Scene):
    """Each row is a label and a note. `picked` gets the row's index once the list is closed."""

    def __init__(
        self,
        below: Scene,
        title: str,
        rows: Sequence[tuple[str, str]],
        picked: Callable[[int], None],
    ) -> None:
        super().__init__(below.session)
        self._below = below
        self._title, self._rows, self._picked = title, rows, picked

    @property
    def prompt(self) -> str:
        return "WHICH?"

    def menu(self) -> Menu:
        rows = [Choice(label, str(at), note) for at, (label, note) in enumerate(self._rows, 1)]
        return Menu(self._title, rows)

    def buttons(self) -> list[Choice]:
        return [Choice("BACK", "BACK")]

    def commands(self) -> list[Command]:
        questions = [each for each in self._below.commands() if each.words[0] in ("RULES", "SCORE")]
        return [*questions, *super().commands()]

    def answer(self, line: str) -> None:
        words, rows = words_of(line), self.menu().rows
        chosen = [at for at, row in enumerate(rows) if words in (row.line, row.label)]
        if not chosen and words not in ("", "BACK", "CANCEL"):
            raise WoprError(f"Type a number from 1 to {len(rows)}, or BACK.")
        self.leave()
        if chosen:
            self._picked(chosen[0])


def profile_level(session: Session) -> str:
    level = session.store.setting(session.profile, "level")
    return level if level in LEVELS else "classic"


def choose_level(scene: Scene, chosen: Callable[[str], None], name: str) -> None:
    session = scene.session

    def keep(level: str) -> None:
        session.store.set_setting(session.profile, "level", level)
        chosen(level)
        scene.say(f"FROM THE NEXT GAME ON, I PLAY AS {level.upper()}.")

    if name:
        keep(level_named(name))
        return
    rows = [(level.upper(), _LEVEL_NOTES[level]) for level in LEVELS]
    title = f"LEVELS (NOW {profile_level(session).upper()})"
    session.open(Picker(scene, title, rows, lambda at: keep(LEVELS[at])))


def spread_moves(view: View) -> list[tuple[Move, Spread]]:
    """Every knock open to the viewer, with every spread that it allows."""
    return [
        (Move("knock", card, spread.melds if at else None), spread)
        for card in knocks(view)
        for at, spread in enumerate(spreads(view.hand - card, view._most))
    ]


def choose_spread(table: Table, card: str) -> None:
    panel = table.panel()
    assert panel
    thrown = read_card(words_of(card), panel.near.order) if card else None
    found = [pair for pair in spread_moves(table.game.view()) if thrown in (None, pair[0].card)]
    if not found:
        raise WoprError(f"No knock is open to you{f' with {thrown}' if thrown else ' now'}.")
    rows = [
        (f"KNOCK {move.card!s:<3} {spread}", f"deadwood {spread.deadwood}")
        for move, spread in found
    ]
    title = "KNOCK WITH WHICH SPREAD?"
    table.session.open(Picker(table, title, rows, lambda at: table.choose(found[at][0])))
