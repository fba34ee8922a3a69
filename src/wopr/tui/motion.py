"""Brief animation. It is drawn over the finished state, so it never holds up a key."""

from __future__ import annotations

from dataclasses import dataclass

from wopr.console.panel import Panel
from wopr.core.cards import Card
from wopr.tui.canvas import Canvas
from wopr.tui.faces import draw_back, draw_face

FRAME_SECONDS = 1 / 40
FLIGHT_FRAMES = 6
LETTERS_A_FRAME = 8


@dataclass
class Flight:
    """A card on its way between two of the canvas's places. `card` is None for a back."""

    start: str
    end: str
    card: Card | None
    frame: int = 1

    def draw(self, canvas: Canvas) -> None:
        start, end = canvas.places[self.start], canvas.places[self.end]
        x, y = (
            a + (b - a) * self.frame // FLIGHT_FRAMES
            for a, b in zip(start[:2], end[:2], strict=True)
        )
        box = canvas.places["pile"]._replace(x=x, y=y)
        if self.card is None:
            draw_back(canvas, box, "bright")
        else:
            draw_face(canvas, box, self.card, "bright")


def flight_between(before: Panel | None, after: Panel | None) -> Flight | None:
    """The one card that moved, if one did."""
    if before is None or after is None or before.title != after.title or after.ended:
        return None
    for hand, was, now in (("near", before.near, after.near), ("far", before.far, after.far)):
        if was.name == now.name and now.count > was.count:
            if after.stock < before.stock:
                return Flight("stock", hand, None)
            return Flight("pile", hand, before.top)
        if was.name == now.name and now.count < was.count and after.stock == before.stock:
            return Flight(hand, "pile", after.top)
    return None
