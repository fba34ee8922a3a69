"""Textual's driver in a tab's process."""

import os
import threading
from contextlib import suppress
from typing import Any

from textual import events, messages
from textual.app import App
from textual.drivers.web_driver import WebDriver
from textual.message import Message

from wopr.console.lobby import Logon
from wopr.console.session import Session
from wopr.console.table import Table

_GRACE_SECONDS = 2


class TabDriver(WebDriver):
    """Tells the page where its visitor is, for a reopened tab; and never outlives the server."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._session: Session = app.session  # type: ignore[attr-defined]
        self._place: dict[str, str] = {}

    def start_application_mode(self) -> None:
        super().start_application_mode()
        self._app.call_later(self._tell_size)  # an early resize can overtake the first size

    def _tell_size(self) -> None:
        if self._size:
            self.on_meta("resize", dict(zip(("width", "height"), self._size, strict=True)))

    def flush(self) -> None:
        """Called after each frame."""
        session, place = self._session, dict(self._place)
        if session.is_over or isinstance(session.scene, Logon):
            place |= {"profile": "", "game": ""}
        elif isinstance(session.scene, Table) and session.scene.saved:
            place |= {"profile": session.profile, "game": session.scene.match.record.id}
        elif session.at_prompt:
            place |= {"profile": session.profile, "game": ""}
        for screen in self._app.screen_stack[-1:]:
            if screen.styles.inline.has_rule("background"):  # the theme's, for the page's margins
                place["paper"] = screen.styles.background.hex
        if place != self._place:
            self._place = place
            self.write_meta({"type": "place", **place})

    def stop_application_mode(self) -> None:
        self.flush()
        super().stop_application_mode()

    def process_message(self, message: Message) -> None:
        if not isinstance(message, events.Resize):  # a typed one would pass the server's limit
            super().process_message(message)

    def run_input_thread(self) -> None:
        """The input ends when the tab has closed, or the server has gone."""
        super().run_input_thread()
        last_resort = threading.Timer(_GRACE_SECONDS, os._exit, [1])  # every move is saved already
        last_resort.daemon = True
        last_resort.start()
        with suppress(RuntimeError):  # the app has closed by itself
            self._app.post_message(messages.ExitApp())
