"""The one widget: it shows a canvas, and says what the mouse points at."""

from __future__ import annotations

from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from wopr.tui.canvas import Canvas, Target
from wopr.tui.palette import style


class Stage(Widget):
    DEFAULT_CSS = "Stage { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    @dataclass
    class Pointed(Message):
        target: Target | None

    @dataclass
    class Clicked(Message):
        target: Target | None

    @dataclass
    class Scrolled(Message):
        lines: int

    class Resized(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)
        self._theme = ""
        self._under_mouse: Target | None = None

    def show(self, canvas: Canvas, theme: str) -> None:
        self.canvas, self._theme = canvas, theme
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.size.width)
        segments = [Segment(text, style(self._theme, ink)) for text, ink in self.canvas.runs(y)]
        return Strip(segments).adjust_cell_length(self.size.width)

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if target != self._under_mouse:
            self._under_mouse = target
            self.post_message(self.Pointed(target))

    def on_click(self, event: events.Click) -> None:
        if event.button <= 1:
            self.post_message(self.Clicked(self.canvas.target_at(event.x, event.y)))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Scrolled(-1))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Scrolled(1))
