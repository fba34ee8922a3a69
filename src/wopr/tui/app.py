"""Textual's part: keys and clicks in, frames out, thinking on a thread, and a clean way out."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
import threading
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.timer import Timer

from wopr.console.scene import Line, Work
from wopr.console.session import Session
from wopr.core.errors import WoprError
from wopr.tui.frame import draw, is_too_small
from wopr.tui.motion import FRAME_SECONDS
from wopr.tui.palette import NO_COLOUR, paper
from wopr.tui.screen_state import Desk
from wopr.tui.stage import Stage

GRACE_SECONDS = 2


class UnwantedError(Exception):
    """Stops work whose scene has gone."""


class Thought(Message):
    def __init__(self, work: Work, outcome: Any) -> None:
        super().__init__()
        self.work, self.outcome = work, outcome


class Progressed(Message):
    pass


class WoprApp(App[None], inherit_bindings=False):
    TITLE = "WOPR"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "stop(130)", priority=True),
        Binding("ctrl+q,ctrl+d", "stop(0)", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, session: Session) -> None:
        self._colourless = bool(os.environ.get("NO_COLOR"))
        if not self._colourless:
            os.environ.pop("NO_COLOR", None)  # an empty one does not count, but would to Textual
        super().__init__(ansi_color=self._colourless or None)
        self.session = session
        self.desk = Desk(session, animated=self.animation_level != "none")
        self.stage = Stage(partial(draw, self.desk), self._palette)
        self._work: Work | None = None
        self._thought: Thought | None = None
        self._pause: Timer | None = None
        self._frames: Timer | None = None

    @property
    def _palette(self) -> str:
        return NO_COLOUR if self._colourless else self.session.theme

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(stop, self._signalled, stop)
        self._update()

    def _signalled(self, number: int) -> None:
        # A terminal that has gone can block the way out. Every move is saved already.
        last_resort = threading.Timer(GRACE_SECONDS, os._exit, [128 + number])
        last_resort.daemon = True
        last_resort.start()
        self.action_stop(128 + number)

    def action_stop(self, status: int) -> None:
        self.exit(return_code=status)

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        # Esc and a quick letter arrive as Alt and that letter.
        key = event.key.removeprefix("alt+")
        if not self._is_hidden:
            self.desk.key(key, event.character or (key if len(key) == 1 else ""))
        self._update()

    def on_paste(self, event: events.Paste) -> None:
        if not self._is_hidden:
            self.desk.paste(event.text)
        self._update()

    @property
    def _is_hidden(self) -> bool:
        """No move is made unseen. Keys typed before the first layout, at size 0, are kept."""
        return bool(self.stage.size) and is_too_small(*self.stage.size)

    def on_stage_pointed(self, message: Stage.Pointed) -> None:
        self.desk.point(message.target)
        self._update()

    def on_stage_clicked(self, message: Stage.Clicked) -> None:
        if message.target:
            self.desk.pick(message.target)
        elif not self._is_hidden:
            self.desk.close_page()
        self._update()

    def on_stage_scrolled(self, message: Stage.Scrolled) -> None:
        self.desk.turn(message.lines)
        self._update()

    def on_progressed(self) -> None:
        self._update()

    def on_thought(self, message: Thought) -> None:
        if message.work is self._work:
            self._thought = message
            self._update()

    def _update(self) -> None:
        """Finish work that is ready, start what is next, and draw."""
        session, desk = self.session, self.desk
        if self._thought and (self._pause is None or desk.hurried):
            thought, self._thought = self._thought, None
            if isinstance(thought.outcome, Exception) and not isinstance(
                thought.outcome, WoprError
            ):
                raise thought.outcome
            session.finish(thought.work, thought.outcome)
            desk.refresh()
        if session.is_over:
            self.exit()
            return
        if session.work is not self._work:
            self._begin(session.work)
        if (desk.flight or desk.untyped) and self._frames is None:
            self._frames = self.set_interval(FRAME_SECONDS, self._next_frame)
        if not self._colourless:  # for what a resize uncovers, and a browser's margins
            self.screen.styles.background = paper(session.theme)
        self.stage.redraw(self._palette)

    def _begin(self, work: Work | None) -> None:
        if self._pause:
            self._pause.stop()
        self._work, self._thought, self._pause, self.desk.progress = work, None, None, None
        if work is None:
            return
        if work.pause:
            self._pause = self.set_timer(work.pause, self._pause_over)
        # A daemon, so that a bot that never answers cannot keep the program from ending.
        threading.Thread(target=self._think, args=[work], daemon=True).start()

    def _pause_over(self) -> None:
        self._pause = None
        self._update()

    def _think(self, work: Work) -> None:
        def progress(fraction: float) -> None:
            if work is not self._work:
                raise UnwantedError
            if round(fraction * 50) != round((self.desk.progress or -1) * 50):
                self.desk.progress = fraction
                self.post_message(Progressed())

        try:
            outcome = work.outcome(progress)
        except UnwantedError:
            return
        except Exception as error:  # a fault of ours: raise it where Textual can report it
            outcome = error
        with suppress(RuntimeError):  # the app has closed meanwhile
            self.post_message(Thought(work, outcome))

    def _next_frame(self) -> None:
        if not self.desk.tick() and self._frames:
            self._frames.stop()
            self._frames = None
        self._update()


def play(session: Session) -> None:
    if sys.stdin.isatty():
        for stale in ("COLUMNS", "LINES"):  # they would fix the size for good
            os.environ.pop(stale, None)
    app = WoprApp(session)
    app.run()
    last_words = app.desk.notices if session.is_over else []
    session.end()
    with suppress(OSError):  # the terminal may be gone
        for line in (*last_words, *session.take_output()):
            if isinstance(line, Line) and sys.stdout.isatty():
                print(line.text)
    if app.return_code:
        sys.exit(app.return_code)
