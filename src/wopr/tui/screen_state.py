"""The state of the full screen, and what each key and click does to it."""

from __future__ import annotations

import time
from collections import deque

from wopr.console.panel import Panel
from wopr.console.scene import Line, Page
from wopr.console.session import Session
from wopr.console.typed import words_of
from wopr.tui.board import PILE, STOCK
from wopr.tui.canvas import Target
from wopr.tui.motion import FLIGHT_FRAMES, LETTERS_A_FRAME, Flight, flight_between

LONGEST_TYPED = 200
BOUNCE_SECONDS = 0.5  # an Enter so soon after another is the same person's
_ARROWS = ("left", "right", "up", "down", "tab", "shift+tab")
_PAGE_KEYS = {"up": -1, "down": 1, "pageup": -12, "pagedown": 12, "space": 12}
_KNOCKS = ("K", "KNOCK", "G", "GIN", "SPREAD", "DISCARD")


class Desk:
    def __init__(self, session: Session, animated: bool = True) -> None:
        self.session = session
        self.animated = animated
        self.typed = ""
        self.cursor: Target | None = None
        self.panel: Panel | None = None
        self.page: Page | None = None
        self.notices: list[Line] = []  # what was said since the last typed line
        self.talk: deque[Line] = deque(maxlen=200)  # all that was said away from a table
        self.scroll = self.most_scroll = 0
        self.progress: float | None = None
        self.flight: Flight | None = None
        self.untyped = 0
        self._entered = 0.0
        # Arrow keys, and whatever follows them, wait until there is something to point at.
        self._held: deque[tuple[str, str]] = deque()
        session.advance()
        self._look()

    @property
    def busy(self) -> bool:
        return self.session.work is not None and not self.session.scene.interruptible

    @property
    def hurried(self) -> bool:
        """Whether the player is ahead of the game, so that pauses should be skipped."""
        return self.session.typed_ahead or bool(self._held)

    def refresh(self) -> None:
        """Catch up with the session, after it has finished some work."""
        self._look()
        while self._held and not self.session.is_over and not self.busy:
            self._press(*self._held.popleft())

    def key(self, key: str, char: str = "") -> None:
        if self.session.is_over:
            return
        self.untyped = 0
        if key == "escape":
            self._escape()
            return
        if self.session.warned:
            self.session.warned = False
            del self.notices[-1:]
        if self._held or (self.busy and key in _ARROWS):
            self._held.append((key, char))
        else:
            self._press(key, char)

    def paste(self, text: str) -> None:
        for char in text[: 20 * LONGEST_TYPED].replace("\r\n", "\n"):
            if char in "\r\n":
                self._entered = 0.0  # no finger bounced on this one
                self.key("enter")
            elif char.isprintable() or char.isspace():
                self.key("pasted", char if char.isprintable() else " ")

    def point(self, target: Target | None) -> None:
        """The mouse is over `target`."""
        self.cursor = target

    def pick(self, target: Target) -> None:
        if self.session.is_over:
            return
        if target.line.endswith(" "):  # KNOCK waits for its card
            self.typed = "" if self.typed == target.line else target.line
            self.cursor = None
            self.notices = [Line("NOW PICK OR TYPE THE CARD TO THROW.")] * bool(self.typed)
        elif target.kind == "card" and words_of(self.typed) in _KNOCKS:
            self._send(f"{self.typed} {target.line}")
        else:
            self._send(target.line)

    def turn(self, lines: int) -> None:
        """Scroll the page, or else the log, towards its end."""
        step = lines if self.page else -lines
        self.scroll = max(0, min(self.scroll + step, self.most_scroll))

    def close_page(self) -> None:
        self.page, self.scroll = None, 0

    def tick(self) -> bool:
        """Move the animation on a frame. Returns whether any is left."""
        self.untyped = max(0, self.untyped - LETTERS_A_FRAME)
        if self.flight:
            self.flight.frame += 1
            if self.flight.frame >= FLIGHT_FRAMES:
                self.flight = None
        return bool(self.flight or self.untyped)

    def _escape(self) -> None:
        self._held.clear()
        self.typed, self.notices = "", []
        self.close_page()
        self.session.escape()
        self._look()

    def _press(self, key: str, char: str) -> None:
        shortcuts = {} if self.typed else self.session.scene.shortcuts()
        if self.page and key in _PAGE_KEYS and not self.typed:
            self.turn(_PAGE_KEYS[key])
        elif key in shortcuts and not (self.cursor and key in _ARROWS):
            self._send(shortcuts[key])
        elif key in ("pageup", "pagedown"):
            self.turn(_PAGE_KEYS[key] // 4)
        elif key in _ARROWS:
            self._move(key)
        elif key == "enter":
            self._enter()
        elif key in ("f1", "f2"):
            self._send("HELP" if key == "f1" else "THEME")
        elif key in ("backspace", "ctrl+h"):
            self.typed = self.typed[:-1]
        elif key in ("ctrl+u", "ctrl+w"):
            self.typed = "" if key == "ctrl+u" else self.typed.rstrip().rpartition(" ")[0]
        elif char and char.isprintable():
            self.typed = (self.typed + char)[:LONGEST_TYPED]
            self.cursor = None

    def _enter(self) -> None:
        cursor, before, self._entered = self.cursor, self._entered, time.monotonic()
        bounced = not self.typed and self._entered - before < BOUNCE_SECONDS
        if bounced and self.session.scene.is_curtain:
            return
        if cursor and (not self.typed or words_of(self.typed) in _KNOCKS):
            self.pick(cursor)
        elif self.page and not self.typed:
            self.close_page()
        else:
            self._send(self.typed)

    def _send(self, line: str) -> None:
        self.typed = ""
        self.session.type(line)
        self._look()

    def _choices(self) -> list[Target]:
        """What the arrow keys run through, above the buttons."""
        menu, panel = self.session.scene.menu(), self.panel
        if self.page:
            return []
        if menu:
            return [Target("row", row.line) for row in menu.rows]
        if panel and panel.picking == "card":
            return [Target("card", str(card)) for card in panel.near.order]
        return [STOCK, PILE] if panel and panel.picking else []

    def _move(self, key: str) -> None:
        choices = self._choices()
        buttons = [Target("button", button.line) for button in self.session.scene.buttons()]
        in_menu = bool(choices) and choices[0].kind == "row"
        on_buttons = self.cursor in buttons
        if key in ("tab", "shift+tab"):
            ring = buttons
        elif key in ("left", "right"):
            ring = buttons if on_buttons or in_menu or not choices else choices
        elif in_menu:
            ring = choices
        else:
            ring = choices if key == "up" else buttons
            self.cursor = ring[0] if ring else None
            return
        step = -1 if key in ("left", "up", "shift+tab") else 1
        if self.cursor in ring:
            self.cursor = ring[(ring.index(self.cursor) + step) % len(ring)]
        elif ring and ring[0].kind == "pile":  # the stock lies on the left, the pile on the right
            self.cursor = ring[max(step, 0)]
        elif ring:
            self.cursor = ring[min(step, 0)]

    def _look(self) -> None:
        session = self.session
        panel = None if session.is_over else session.scene.panel()
        if panel is None and self.panel is not None:
            self.talk.clear()
        for item in session.take_output():
            self._hear(item, at_table=panel is not None)
        if panel != self.panel:
            self.flight = flight_between(self.panel, panel) if self.animated else None
            self.scroll *= bool(self.page)
        self.panel = panel
        if session.is_over or self.cursor not in self._choices():
            self.cursor = None

    def _hear(self, item: Line | Page, at_table: bool) -> None:
        if isinstance(item, Page):
            self.page, self.scroll = item, 0
            return
        if item.tone == "echo":
            self.notices = []
            self.close_page()
            if self.cursor and self.cursor.kind != "row":
                self.cursor = None
        elif item.tone != "move":
            self.notices.append(item)
        if not at_table and item.tone != "move" and self.session.at_prompt:
            self.talk.append(item)
            self.untyped += len(item.text) * (self.animated and item.tone == "talk")
