"""One knock against another. No play follows either, so the same hands tell the gap exactly."""

from __future__ import annotations

from collections.abc import Sequence

from wopr.core.view import View
from wopr.engine.forecast import worlds_in
from wopr.engine.search import long_playouts
from wopr.engine.values import Earlier, Valued


def with_knocks_paired(
    view: View, values: Sequence[Valued], earlier: Earlier, worlds: int
) -> list[Valued]:
    """The best knock keeps its price, and the others stand behind it as they are played out.

    A search leans on the networks, which may put a knock ahead of one that shows less.
    """
    places = [at for at, one in enumerate(values) if one.move.kind == "knock" and one.error]
    found = [*values]
    if len(places) > 1:
        anchor = max((values[at] for at in places), key=lambda one: one.worth)
        moves = [values[at].move for at in places]
        played = long_playouts(view, moves, earlier, worlds_in(worlds) * len(moves))
        best = max(played, key=lambda one: one.worth)
        for at, one in zip(places, played, strict=True):
            found[at] = values[at]._replace(
                points=anchor.points + one.points - best.points,
                chance=min(1.0, max(0.0, anchor.chance + one.chance - best.chance)),
                worth=anchor.worth + one.worth - best.worth,
            )
    return found
