"""One position on the real table, outside any game: for a review's mistakes and for drills."""

from __future__ import annotations

from dataclasses import replace

from wopr.coach.advice import Advice
from wopr.console.coaching.card_map import map_lines
from wopr.console.dialogue import ALL_CARDS, Command, Line
from wopr.console.game.panels import position_panel
from wopr.console.panel import Panel
from wopr.console.scene import Scene
from wopr.text.narration import turn_lines


class Board(Scene):
    """A subclass calls `lay_out` for each position."""

    advice: Advice | None = None
    opponent = "WOPR"
    title = ""

    def lay_out(self, advice: Advice, title: str, opponent: str = "WOPR") -> None:
        self.advice, self.title, self.opponent = advice, title, opponent
        self.say(title, "move")
        for line in self._log():
            self.say(line, "move")

    def _log(self) -> tuple[str, ...]:
        if self.advice is None:
            return ()
        view = self.advice.view
        names = ("YOU", self.opponent) if view.seat == 0 else (self.opponent, "YOU")
        upcard = f"UPCARD {view.first_upcard}." if view.first_upcard else "NO UPCARD."
        return upcard, *turn_lines(view.history, names)

    def panel(self) -> Panel | None:
        if self.advice is None:
            return None
        log = tuple(Line(text, "move", ALL_CARDS) for text in self._log())
        return replace(position_panel(self.advice.view, self.opponent, self.title), log=log)

    def commands(self) -> list[Command]:
        def moves(_: str) -> None:
            self.show("THIS HAND", self._log(), ALL_CARDS)

        def cards(_: str) -> None:
            if self.advice:
                self.show("CARDS", map_lines(self.advice.view, self.advice.belief, self.opponent))

        return [
            Command(("CARDS", "MAP"), "where each card is, or may be", cards),
            Command(("MOVES", "LOG"), "every move of this hand so far", moves),
            *super().commands(),
        ]
