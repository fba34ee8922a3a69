"""What a front end talks to. WOPR's prompt, a game, a replay and a drill are all scenes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from wopr.console.panel import Panel
from wopr.console.typed import UnknownWordError, words_of
from wopr.core.errors import WoprError, quoted
from wopr.text.names import printable

if TYPE_CHECKING:
    from wopr.console.session import Session

# `move` is narration, which the full screen leaves to the panel's log. `echo` is what was typed.
Tone = Literal["talk", "move", "error", "echo"]
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Line:
    text: str
    tone: Tone = "talk"


@dataclass(frozen=True)
class Page:
    """Text to read at leisure. Long lines are wrapped, so keep tables within 76 columns."""

    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Choice:
    """Something to pick, which types `line`. A `line` that ends in a space waits for a card.

    `gist` stands in for a `note` that does not fit.
    """

    label: str
    line: str
    note: str = ""
    gist: str = ""


@dataclass(frozen=True)
class Menu:
    title: str
    rows: Sequence[Choice]


@dataclass(frozen=True)
class Work:
    """Slow thinking. `run` goes on another thread, and must change nothing that a scene shows.

    It is given a function to report its progress to, from 0 to 1, which raises once the work is
    no longer wanted. `done` gets its result, and `failed` any `WoprError`, which is otherwise just
    told. The full screen lets at least `pause` seconds pass.
    """

    label: str
    run: Callable[[Progress], Any]
    done: Callable[[Any], None]
    pause: float = 0.0
    failed: Callable[[WoprError], None] | None = None

    def outcome(self, progress: Progress) -> Any:
        """What `Session.finish` wants: the result, or the error."""
        try:
            return self.run(progress)
        except WoprError as error:
            return error


@dataclass(frozen=True)
class Command:
    """`words` are its spellings, the usual one first. `run` gets the rest of the line as typed."""

    words: Sequence[str]
    help: str
    run: Callable[[str], None]
    takes: str = ""


class Scene:
    """A subclass gives a `prompt` and answers what is typed; the rest is optional."""

    # True if typed lines should be heard between one piece of work and the next.
    interruptible = False

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def prompt(self) -> str:
        raise NotImplementedError

    @property
    def is_curtain(self) -> bool:
        """Whether Enter would show cards that whoever last pressed it may not see."""
        return False

    def panel(self) -> Panel | None:
        return None

    def menu(self) -> Menu | None:
        return None

    def buttons(self) -> list[Choice]:
        return [Choice("HELP", "HELP"), Choice("LEAVE", "LEAVE")]

    def shortcuts(self) -> dict[str, str]:
        """Keys (`left`, `right`, `space`, `home`, `end`) and the lines that they type."""
        return {}

    def commands(self) -> list[Command]:
        return [
            Command(("THEME",), "phosphor, light or contrast", self.session.choose_theme, "NAME"),
            Command(("HELP", "?"), "this page", lambda _: self.show("HELP", self.help_lines())),
            Command(("LEAVE", "QUIT", "EXIT"), "stop", lambda _: self.leave()),
        ]

    def start(self) -> None:
        """The scene has come on."""

    def work(self) -> Work | None:
        """What must be thought out before the next prompt."""
        return None

    def answer(self, line: str) -> None:
        """A line that is not a command."""
        if words_of(line):
            fault = f"{quoted(line.strip())} is not a command here."
            raise UnknownWordError(fault, "Type HELP.", ())

    def leave(self) -> None:
        self.session.close(self)

    def finish(self) -> None:
        """The scene has gone off, for whatever reason."""

    def hear(self, line: str) -> None:
        words = words_of(line)
        for command in self.commands():
            for word in command.words:
                if words == word or (command.takes and words.startswith(word + " ")):
                    rest = line.split(None, len(word.split()))[len(word.split()) :]
                    command.run(rest[0].strip() if rest and words != word else "")
                    return
        try:
            self.answer(line)
        except UnknownWordError as error:
            raise error.with_guess(line, [each.words[0] for each in self.commands()]) from None

    def help_lines(self) -> list[str]:
        return [
            f"{command.words[0]} {command.takes}".ljust(16) + command.help
            for command in self.commands()
            if command.help
        ]

    def say(self, text: str, tone: Tone = "talk") -> None:
        self.session.output += [Line(printable(line), tone) for line in text.split("\n") if line]

    def show(self, title: str, lines: Sequence[str]) -> None:
        self.session.output.append(Page(title, [printable(line) for line in lines]))
