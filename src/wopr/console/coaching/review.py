"""REVIEW at the table: the summary, and then each mistake laid out as it stood."""

from __future__ import annotations

from dataclasses import replace

from wopr.coach import report
from wopr.coach.hints import verdict_lines
from wopr.coach.review import Review, review_game
from wopr.coach.save_review import keep
from wopr.console.coaching.board import Board
from wopr.console.dialogue import ALL_CARDS, Choice, Command, Line, Work
from wopr.console.panel import Panel
from wopr.console.scene import Scene
from wopr.console.session import Session
from wopr.console.typed import words_of
from wopr.core.errors import WoprError
from wopr.record.record import Record


def start_review(scene: Scene, profile: str, record: Record, player: int, first: int = 1) -> None:
    session = scene.session

    def done(review: Review) -> None:
        keep(session.store, profile, review)
        _show_summary(scene, review)
        if review.errors:
            session.open(Mistakes(session, review))

    session.think(Work("REVIEWING", lambda tell: review_game(record, player, tell, first), done))


def _show_summary(scene: Scene, review: Review) -> None:
    summary = report.summary_lines(review, scene.session.ascii_only)
    scene.show(report.title(review).upper(), [*summary, "", *report.error_table(review)], ALL_CARDS)


class Mistakes(Board):
    def __init__(self, session: Session, review: Review) -> None:
        super().__init__(session)
        self._review = review
        self._errors = review.errors
        self._at = 0

    @property
    def prompt(self) -> str:
        return "ENTER FOR THE NEXT:" if self._at + 1 < len(self._errors) else "ENTER TO FINISH:"

    def start(self) -> None:
        self._go(0)

    def panel(self) -> Panel | None:
        panel = super().panel()
        return panel and replace(panel, picking="", reminder=Line(""))

    def buttons(self) -> list[Choice]:
        return [Choice(line, line) for line in ("BACK", "NEXT", "SUMMARY", "CARDS", "HELP", "DONE")]

    def shortcuts(self) -> dict[str, str]:
        return {"left": "BACK", "right": "NEXT", "space": "NEXT"}

    def commands(self) -> list[Command]:
        return [
            Command(("NEXT", "N"), "the next mistake; or type its number", lambda _: self._next()),
            Command(("BACK", "B"), "the one before", lambda _: self._go(max(0, self._at - 1))),
            Command(
                ("SUMMARY", "REVIEW"),
                "the graph, luck and skill, and the list",
                lambda _: _show_summary(self, self._review),
            ),
            Command(("DONE",), "close the review", lambda _: self.leave()),
            *super().commands(),
        ]

    def answer(self, line: str) -> None:
        words, count = words_of(line), len(self._errors)
        if not words:
            self._next()
        elif words in map(str, range(1, count + 1)):
            self._go(int(words) - 1)
        else:
            raise WoprError(f"Press Enter, or type a number from 1 to {count}. DONE goes back.")

    def _next(self) -> None:
        if self._at + 1 < len(self._errors):
            self._go(self._at + 1)
        else:
            self.leave()

    def _go(self, at: int) -> None:
        self._at, decision = at, self._errors[at]
        title = (
            f"REVIEW {at + 1} OF {len(self._errors)}   HAND {decision.hand}, TURN {decision.turn}"
        )
        self.lay_out(decision.advice, title, decision.opponent.upper())
        for line in verdict_lines(decision.advice, decision.played.move, self.opponent):
            self.say(line, cards=ALL_CARDS)
