"""The drills: one position at a time, until the move is right."""

from __future__ import annotations

import random
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import islice

from wopr.coach.hints import best_line, verdict_lines
from wopr.coach.puzzles import THEMES, Puzzle, due_puzzles, fresh_puzzle, theme_named, theme_of
from wopr.coach.save_review import catch_up
from wopr.coach.schedule import rescheduled
from wopr.console.coaching.board import Board
from wopr.console.dialogue import ALL_CARDS, Choice, Command, Progress, Work
from wopr.console.panel import Panel
from wopr.console.session import Session
from wopr.console.typed import NO, YES, read_move, words_of
from wopr.core.errors import WoprError
from wopr.core.moves import Move
from wopr.core.rules import Rules
from wopr.store.database import StoreError
from wopr.text.grammar import counted
from wopr.text.narration import move_words, prompt_for, situation

ROUND = 10
GAMES_CAUGHT_UP = 3


class Drills(Board):
    """A round is the mistakes that are due or, with none, positions from self-play.

    Whatever is missed comes again at the end of the round, and then tomorrow.
    """

    def __init__(self, session: Session, theme: str | None = None, seed: int | None = None) -> None:
        super().__init__(session)
        self._theme = theme
        self._chance = random.Random(seed)
        self._begin_round()

    def _begin_round(self) -> None:
        self._waiting: list[Puzzle | None] | None = None  # None stands for one from self-play
        self._missed: list[Puzzle] = []
        self._puzzle: Puzzle | None = None
        self._answered = self._again = False
        self._size = self._asked = self._right = 0

    @property
    def _round_is_over(self) -> bool:
        return self._answered and not self._waiting and not self._missed

    @property
    def prompt(self) -> str:
        if self._puzzle is None:
            return "WAIT:"
        if self._round_is_over:
            return "ANOTHER ROUND?"
        return "ENTER FOR THE NEXT:" if self._answered else prompt_for(self._puzzle.advice.view)

    def panel(self) -> Panel | None:
        panel = super().panel()
        return replace(panel, picking="") if panel and self._answered else panel

    def buttons(self) -> list[Choice]:
        if self._puzzle is None or self._answered:
            lines = {"ANOTHER ROUND" if self._round_is_over else "NEXT": "Y"}
        else:
            kinds = sorted({move.kind.upper() for move in self._puzzle.advice.view.legal_moves})
            lines = {kind: kind + " " * (kind == "KNOCK") for kind in kinds if kind != "DISCARD"}
            lines["ANSWER"] = "ANSWER"
        lines["CARDS"] = "CARDS"
        return [*(Choice(*pair) for pair in lines.items()), *super().buttons()]

    def commands(self) -> list[Command]:
        return [
            Command(("ANSWER", "SKIP"), "give up on this one", lambda _: self._judge(None)),
            Command(("HINT",), "", lambda _: self.say("CARDS MAY HELP. ANSWER GIVES THIS ONE UP.")),
            Command(("ONLY",), "a round of DRAW, DISCARD or KNOCK; or ALL", self._only, "THEME"),
            *super().commands(),
        ]

    def help_lines(self) -> list[str]:
        return ["Play as in a game: S, D, a card such as 7H, or KNOCK 7H.", *super().help_lines()]

    def work(self) -> Work | None:
        if self._waiting is None:
            return Work("LOOKING FOR MISTAKES", self._find_due, self._plan, failed=self._stop)
        if self._puzzle is None:
            return Work("DEALING", lambda _: self._next_puzzle(), self._ask, failed=self._stop)
        return None

    def _find_due(self, progress: Progress) -> list[Puzzle]:
        store, profile = self.session.store, self.session.profile
        with suppress(StoreError):  # self-play needs no store
            catch_up(store, profile, progress, GAMES_CAUGHT_UP)
        return [*islice(due_puzzles(store.notebook, profile, date.today(), self._theme), ROUND)]

    def _plan(self, due: list[Puzzle]) -> None:
        self._waiting = [*due] if due else [None] * ROUND
        self._size = len(self._waiting)
        if due:
            self.say(f"THIS ROUND: {counted(len(due), 'mistake')} OF YOUR OWN.".upper())
        else:
            self.say("NO MISTAKE OF YOURS IS DUE, SO THESE COME FROM MY OWN PLAY.")

    def _next_puzzle(self) -> Puzzle:
        if not self._waiting:
            return self._missed[0]
        theme = self._theme or THEMES[self._asked % len(THEMES)]
        return self._waiting[0] or fresh_puzzle(theme, self._chance)

    def _ask(self, puzzle: Puzzle) -> None:
        self._again = not self._waiting
        (self._waiting or self._missed).pop(0)
        self._puzzle, self._answered = puzzle, False
        self._asked += not self._again
        view, theme = puzzle.advice.view, theme_of(puzzle.advice.view)
        place = "ONCE MORE" if self._again else f"{self._asked} OF {self._size}"
        self.lay_out(puzzle.advice, f"DRILL {place}: {theme.upper()}")
        rules = "" if view.rules == Rules() else f"RULES: {view.rules}.".upper()
        task = "KNOCK, OR PLAY ON?" if theme == "knock" else "FIND THE BEST MOVE."
        self.say(" ".join(filter(None, (rules, situation(view), task))))

    def answer(self, line: str) -> None:
        words, panel = words_of(line), self.panel()
        assert self._puzzle and panel
        if not self._answered:
            self._judge(read_move(line, self._puzzle.advice.view, panel.near.order))
        elif words in NO:
            self.leave()
        elif words not in ("", "NEXT", *YES):
            raise WoprError("That one is answered. Press Enter to go on, or type LEAVE.")
        elif self._round_is_over:
            self._begin_round()
        else:
            self._puzzle = None

    def _judge(self, move: Move | None) -> None:
        puzzle = self._puzzle
        if puzzle is None or self._answered:
            raise WoprError("That one is answered. Press Enter to go on, or type LEAVE.")
        advice = puzzle.advice
        right = move is not None and not advice.option(move).is_error
        self._answered = True
        if move is not None and not right:
            lines = verdict_lines(advice, move, self.opponent)
        elif move is None or move == advice.best.move:
            lines = ["RIGHT. " * right + best_line(advice, self.opponent)]
        else:
            words = move_words(move, advice.view)
            lines = [f"RIGHT: {words} IS NEARLY EQUAL.", best_line(advice, self.opponent)]
        if not right and move is not None:
            self._missed.append(puzzle)
        if not self._again:
            self._right += right
            lines.append(self._schedule(puzzle, move, right))
        if self._round_is_over:
            lines.append(
                f"THE ROUND IS OVER: {self._right} OF {self._size} RIGHT AT THE FIRST TRY."
            )
        for line in lines:
            self.say(line, cards=ALL_CARDS)

    def _schedule(self, puzzle: Puzzle, move: Move | None, right: bool) -> str:
        drill, today = puzzle.drill, date.today()
        if drill is None and (right or move is None):
            return ""
        if drill is None and move is not None:
            moves = (*puzzle.position.moves[:-1], move)
            drill = replace(puzzle.position, moves=moves).drill(today)
        assert drill
        drill = rescheduled(drill, right, today)
        self.session.store.notebook.save_drill(self.session.profile, drill)
        if drill.due == date.max:
            return "YOU HAVE THIS ONE: IT WILL NOT COME BACK."
        if right:
            return f"IT COMES BACK IN {drill.interval} DAYS."
        return f"IT COMES BACK TOMORROW{', AND LATER IN THIS ROUND' * (move is not None)}."

    def _only(self, name: str) -> None:
        if not name:
            raise WoprError("Type ONLY DRAW, ONLY DISCARD or ONLY KNOCK; ONLY ALL mixes them.")
        self._theme = None if words_of(name) == "ALL" else theme_named(name)
        self._begin_round()

    def _stop(self, error: WoprError) -> None:
        self.say(str(error).upper(), "error")
        self.leave()
