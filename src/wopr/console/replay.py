"""Stepping forward and back through the finished hands of a game."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate, islice

from wopr.console.panel import Panel
from wopr.console.scene import Choice, Command, Scene
from wopr.console.session import Session
from wopr.console.showing import Sight, deal_lines, game_panel, seat_names, told_history
from wopr.console.typed import words_of
from wopr.core.errors import WoprError
from wopr.record.counts import viewer_for
from wopr.record.record import Record
from wopr.text.narration import event_line
from wopr.text.sheet import sheet_lines
from wopr.text.showdown import showdown_lines


class Replay(Scene):
    def __init__(self, session: Session, record: Record, show_hidden: bool = False) -> None:
        super().__init__(session)
        if not record.hands:
            raise WoprError("That game has no finished hand yet, so there is nothing to replay.")
        self._record = record
        self._names = [player.name.upper() for player in record.players]
        self._viewer = viewer_for(session.profile, record.players)
        self._sight: Sight = "both" if show_hidden else "own"
        # The step at which each hand is dealt, and then the number of steps.
        *self._deals, self._steps = accumulate((len(h.moves) + 1 for h in record.hands), initial=0)
        self._at = 0
        self._game = record.new_game()

    @property
    def prompt(self) -> str:
        return "REPLAY:"

    @property
    def _seat(self) -> int:
        return int(self._viewer == self._game.seats[1])

    def start(self) -> None:
        self.say("A REPLAY COVERS FINISHED HANDS ONLY. ENTER STEPS ON; SHOW TURNS UP HIDDEN CARDS.")
        self._go(0)

    def panel(self) -> Panel:
        panel = game_panel(self._game, self._names, self._seat, self._sight, told=self._sight)
        return replace(panel, title=f"REPLAY   {panel.title} OF {len(self._deals)}")

    def buttons(self) -> list[Choice]:
        lines = ("BACK", "NEXT", "NEXT HAND", "SHOW" if self._sight == "own" else "HIDE", "SCORE")
        return [*(Choice(line, line) for line in lines), *super().buttons()]

    def shortcuts(self) -> dict[str, str]:
        return {"left": "BACK", "right": "NEXT", "space": "NEXT", "home": "FIRST", "end": "LAST"}

    def commands(self) -> list[Command]:
        return [
            Command(("NEXT", "N", "FORWARD", "F"), "one move on", lambda _: self._go(self._at + 1)),
            Command(("BACK", "B", "PREVIOUS"), "one move back", lambda _: self._go(self._at - 1)),
            Command(("HAND", "NEXT HAND"), "the deal of that hand, or the next", self._hand, "[N]"),
            Command(("FIRST", "START"), "the first deal", lambda _: self._go(0)),
            Command(("LAST", "END"), "the last move", lambda _: self._go(self._steps - 1)),
            Command(("SHOW", "REVEAL"), "turn up the hidden cards", lambda _: self._see("both")),
            Command(("HIDE",), "turn them down again", lambda _: self._see("own")),
            Command(("SCORE",), "the sheet so far", lambda _: self._sheet("SCORE")),
            *super().commands(),
        ]

    def answer(self, line: str) -> None:
        if words_of(line):
            super().answer(line)
        else:
            self._go(self._at + 1)

    def _see(self, sight: Sight) -> None:
        self._sight = sight

    def _sheet(self, title: str) -> None:
        self.show(title, sheet_lines(self._game.sheet, self._names))

    def _hand(self, number: str) -> None:
        deals = {str(hand): step for hand, step in enumerate(self._deals, 1)}
        step = deals.get(number or str(self._game.hands + 1))
        if step is None:
            raise WoprError(f"The finished hands are 1 to {len(deals)}.")
        self._go(step)

    def _go(self, step: int) -> None:
        if not 0 <= step < self._steps:
            raise WoprError(f"That was the {'first deal' if step < 0 else 'last finished hand'}.")
        self._at, self._game = step, self._record.new_game()
        game = self._game
        for _ in islice(self._record.steps(game), step + 1):
            pass
        seats, history = seat_names(game, self._names), told_history(game, self._seat, self._sight)
        lines = [event_line(history[-1], seats)] if history else deal_lines(game, self._names)
        if game.deal.result:
            lines += showdown_lines(game.deal.result, seats)
        for line in lines:
            self.say(line, "move")
        if game.is_over:
            self._sheet("FINAL SCORE")
