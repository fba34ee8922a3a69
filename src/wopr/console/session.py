"""One visit: the scenes that are open, what has been typed, and what is to be shown."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from wopr.console.plugins import Plugins
from wopr.console.scene import Line, Page, Scene, Work
from wopr.core.errors import WoprError, did_you_mean, quoted
from wopr.core.rules import Rules
from wopr.store.store import Store
from wopr.text.files import LONGEST_LINE
from wopr.text.names import printable

THEMES = ("phosphor", "light", "contrast")


class Session:
    """A front end calls `type` and `escape`, runs the `work`, and shows `take_output`.

    Lines typed while work is under way wait their turn, so that none is lost.
    """

    def __init__(
        self,
        store: Store,
        profile: str,
        plugins: Plugins,
        lobby: Callable[[Session], Scene],
        *,
        full_screen: bool = False,
        ascii_only: bool = True,
    ) -> None:
        self.store = store
        self.plugins = plugins
        self.full_screen = full_screen
        self.ascii_only = ascii_only
        self.output: list[Line | Page] = []
        self.work: Work | None = None
        self._lobby = lobby
        self._scenes: list[Scene] = []
        self._typed: deque[str] = deque()
        self.warned = False
        self.log_on(profile)

    def log_on(self, profile: str) -> None:
        self.profile = profile
        theme = self.store.setting(profile, "theme")
        self.theme = theme if theme in THEMES else THEMES[0]

    @property
    def scene(self) -> Scene:
        return self._scenes[-1]

    @property
    def is_over(self) -> bool:
        return not self._scenes

    @property
    def at_prompt(self) -> bool:
        return bool(self._scenes) and isinstance(self.scene, LobbyScene)

    @property
    def typed_ahead(self) -> bool:
        return bool(self._typed)

    def house_rules(self, players: int = 2) -> Rules:
        """The profile's default rules, as far as this many can play them."""
        rules = self.store.house_rules(self.profile) or Rules()
        return rules.replace(hollywood=False) if players == 3 else rules

    def open(self, scene: Scene) -> None:
        self._scenes.append(scene)
        scene.start()

    def close(self, scene: Scene) -> None:
        """Take a scene off, with any that were opened over it."""
        while scene in self._scenes:
            self.work = None
            self._scenes.pop().finish()

    def replace(self, scene: Scene, successor: Scene) -> None:
        self.close(scene)
        self.open(successor)

    def end(self) -> None:
        while self._scenes:
            self.scene.leave()

    def type(self, line: str) -> None:
        self.warned = False
        self._typed.append(line)
        self.advance()

    def escape(self) -> None:
        """The first only warns. The second leaves for WOPR's prompt."""
        if self.is_over:
            return
        if self.at_prompt:
            self.scene.say("TYPE LOGOFF TO LEAVE.")
        elif not self.warned:
            self.warned = True
            self.scene.say("PRESS ESC AGAIN TO LEAVE FOR WOPR'S PROMPT.", "error")
        else:
            self.warned = False
            self._typed.clear()
            while self._scenes and not self.at_prompt:
                self.scene.leave()
            if self.is_over:
                self.open(self._lobby(self))

    def think(self, work: Work) -> None:
        """Start work that a command asks for."""
        self.work = work

    def finish(self, work: Work, outcome: Any) -> None:
        if work is not self.work:
            return
        self.work = None
        with self._refusals():
            if not isinstance(outcome, WoprError):
                work.done(outcome)
            elif work.failed:
                work.failed(outcome)
            else:
                raise outcome
        self.advance()

    def advance(self) -> None:
        """Go on until there is work to run, or nothing more has been typed."""
        while self.work is None and self._scenes:
            if not (self._typed and self.scene.interruptible):
                self.work = self.scene.work()
            if self.work or not self._typed:
                return
            self._hear(self._typed.popleft())

    def take_output(self) -> list[Line | Page]:
        notices = [Line(printable(text), "error") for text in self.store.take_notices()]
        output, self.output = [*self.output, *notices], []
        return output

    def choose_theme(self, name: str) -> None:
        """The named theme, or with no name the next one."""
        theme = name.lower().removeprefix("high").strip(" -")
        if not name:
            theme = THEMES[(THEMES.index(self.theme) + 1) % len(THEMES)]
        elif theme not in THEMES:
            raise WoprError(f"There is no theme {quoted(name)}. {did_you_mean(name, THEMES)}")
        self.theme = theme
        self.store.set_setting(self.profile, "theme", theme)
        self.scene.say(f"THEME: {theme.upper()}.")

    def _hear(self, line: str) -> None:
        self.scene.say(f"{self.scene.prompt} {line[:200]}", "echo")
        with self._refusals():
            if len(line) > LONGEST_LINE:
                raise WoprError(f"That line is too long: the limit is {LONGEST_LINE} characters.")
            self.scene.hear(line)

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except WoprError as error:
            self.output.append(Line(printable(str(error).upper()), "error"))


class LobbyScene(Scene):
    """Where Esc, Esc leads."""
