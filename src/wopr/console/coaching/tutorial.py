"""The tutorial: the real table, with prepared hands and a WOPR that follows a script."""

from __future__ import annotations

from dataclasses import replace

from wopr.bots.bot import Bot
from wopr.bots.builtin import LEVELS
from wopr.coach.lessons import LESSONS, SUMMARY, Lesson, Step
from wopr.console.asking import Asking
from wopr.console.opening import new_table
from wopr.console.panel import Panel
from wopr.console.scene import Choice, Command
from wopr.console.seats import against_wopr
from wopr.console.session import Session
from wopr.console.table import NO, YES, Table
from wopr.console.typed import words_of
from wopr.core.deck import Deck
from wopr.core.errors import WoprError
from wopr.core.moves import Move
from wopr.core.rules import Rules
from wopr.core.view import View
from wopr.record.record import Player
from wopr.room.match import new_record

_KEPT_COMMANDS = ("SORT", "MOVES", "SCORE", "RULES", "THEME", "HELP", "LEAVE")
_GO_ON = ("", "NEXT", *YES)


class _Script(Bot):
    def __init__(self) -> None:
        self._replies = iter([reply for lesson in LESSONS for reply in lesson.replies])

    def move(self, view: View) -> str:
        return next(self._replies)


class Tutorial(Table):
    def __init__(self, session: Session) -> None:
        decks = [Deck.parse(lesson.deck) for lesson in LESSONS]
        players = Player(session.profile), Player("WOPR", "tutorial")
        record = new_record(Rules(), players, decks=decks)
        super().__init__(session, record, bots={1: _Script()}, saved=False)
        self._done = 0  # steps of this lesson
        self._summed_up = False

    @property
    def _lesson(self) -> Lesson:
        return LESSONS[self.game.hands - 1]

    @property
    def _step(self) -> Step:
        return self._lesson.steps[self._done]

    @property
    def _reading(self) -> bool:
        if self.game.is_over:
            return not self._summed_up
        return self.asking is Asking.MOVE and not self._step.move

    @property
    def prompt(self) -> str:
        if self._reading or self.asking is Asking.NEXT_HAND:
            return "PRESS ENTER:"
        return "PLAY A REAL GAME?" if self.game.is_over else super().prompt

    def panel(self) -> Panel | None:
        panel = super().panel()
        if panel is None:
            return None
        title = f"LESSON {self.game.hands} OF {len(LESSONS)}: {self._lesson.title}"
        return replace(panel, title=title, picking="" if self._reading else panel.picking)

    def commands(self) -> list[Command]:
        kept = [command for command in super().commands() if command.words[0] in _KEPT_COMMANDS]
        return [Command(("HINT",), "the move that the lesson wants", self._hint), *kept]

    def buttons(self) -> list[Choice]:
        if self.match.in_play and not self._reading:
            return [button for button in super().buttons() if button.line != "SPREAD"]
        first = Choice("PLAY", "Y") if self._summed_up else Choice("GO ON", "")
        return [first, Choice("HELP", "HELP"), Choice("LEAVE", "LEAVE")]

    def answer(self, line: str) -> None:
        words = words_of(line)
        if self._reading and words not in _GO_ON:
            self.announce()
            raise WoprError("There is nothing to type yet. Press Enter to go on, or type LEAVE.")
        if self._reading and self.game.is_over:
            self._summed_up = True
            self.show("THE WHOLE GAME", SUMMARY)
            self.say("TYPE Y FOR A GAME AGAINST MY GENTLEST LEVEL, OR N TO STOP.")
        elif self._reading:
            self._done += 1
            self.announce()
        elif not self.game.is_over or words in NO:
            self._answer_or_ask_again(line)
        elif words in (*YES, "PLAY", "GIN"):
            players = against_wopr(self.session.profile, LEVELS[0])
            self.session.replace(self, new_table(self.session, new_record(Rules(), players)))
        else:
            raise WoprError("Type Y to play a real game, or N to stop.")

    def _answer_or_ask_again(self, line: str) -> None:
        try:
            super().answer(line)
        except WoprError:
            if self.asking is Asking.MOVE:
                self.announce()
            raise

    def deal(self) -> None:
        self._done = 0
        super().deal()

    def attempt(self, move: Move) -> None:
        if move != Move.parse(self._step.move):
            self.say(f"THAT IS ALLOWED, BUT NOT WHAT THIS LESSON NEEDS. {self._step.clue}")
            return
        self._done += 1
        self.play(move)

    def announce(self) -> None:
        if not self.match.in_play:
            self.say(self._lesson.moral)
        elif self.asking is Asking.MOVE:
            self.say(self._step.words)

    def _hint(self, _: str) -> None:
        if self.asking is Asking.MOVE and not self._reading:
            self.say(self._step.clue)
        else:
            self.say("THERE IS NO MOVE TO MAKE YET.")
