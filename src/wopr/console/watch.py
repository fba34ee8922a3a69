"""A game between bots, cards open, with pause and step."""

from __future__ import annotations

from dataclasses import replace

from wopr.console.asking import Asking
from wopr.console.panel import panel_lines
from wopr.console.scene import Choice, Command, Scene, Work
from wopr.console.table import Table
from wopr.console.typed import words_of
from wopr.core.moves import Move

MOVE_PAUSE = 0.7
HAND_PAUSE = 3.0
_FOR_PLAYERS = ("SPREAD", "RUN", "UNDO", "CUT", "LEVEL")


class Watch(Table):
    interruptible = True
    _paused = False
    _stepping = False

    @property
    def prompt(self) -> str:
        if self.asking is Asking.ANOTHER:
            return super().prompt
        return "PAUSED:" if self._paused else "WATCHING:"

    def commands(self) -> list[Command]:
        usual = [command for command in super().commands() if command.words[0] not in _FOR_PLAYERS]
        if self.asking is Asking.ANOTHER:  # where N means no
            return usual
        return [
            Command(("PAUSE", "P"), "stop the play (Space)", lambda _: self._pause(True)),
            Command(("PLAY", "GO"), "let it go on (Space)", lambda _: self._pause(False)),
            Command(("STEP", "N"), "one move (Enter, or the right arrow)", lambda _: self._step()),
            *usual,
        ]

    def help_lines(self) -> list[str]:
        return Scene.help_lines(self)

    def buttons(self) -> list[Choice]:
        if self.asking is Asking.ANOTHER:
            return super().buttons()
        lines = (self.shortcuts()["space"], "STEP", "SCORE", "HELP", "LEAVE")
        return [Choice(line, line) for line in lines]

    def shortcuts(self) -> dict[str, str]:
        if self.asking is Asking.ANOTHER:
            return {}
        return {"space": "PLAY" if self._paused else "PAUSE", "right": "STEP"}

    def answer(self, line: str) -> None:
        if self.asking is Asking.ANOTHER:
            super().answer(line)
        elif words_of(line):
            Scene.answer(self, line)
        else:
            self._step()

    def _pause(self, paused: bool) -> None:
        self._paused = paused

    def _step(self) -> None:
        self._paused = self._stepping = True

    def work(self) -> Work | None:
        asking = self.asking
        if asking is Asking.ANOTHER or (self._paused and not self._stepping):
            return None
        if asking is Asking.NOBODY:
            work = self.bot_turn(MOVE_PAUSE)
        else:
            work = Work("DEALING", lambda _: None, lambda _: self.deal(), HAND_PAUSE)
        stepping, self._stepping = self._stepping, False
        return replace(work, pause=0) if stepping else work

    def deal(self) -> None:
        super().deal()
        self._tell_cards()

    def play(self, move: Move) -> None:
        super().play(move)
        if self.match.in_play and move.kind == "discard":
            self._tell_cards()
        if self.game.is_over and not self.session.full_screen:
            self.leave()

    def _tell_cards(self) -> None:
        panel = self.panel()
        assert panel
        for line in panel_lines(panel)[2:]:
            self.say(line, "move")
