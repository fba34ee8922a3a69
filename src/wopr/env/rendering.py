"""A table as text, for the environments' `render`."""

from wopr.core.spread import arrange
from wopr.env.episode import Episode

MODES = ["ansi", "human"]


def render(episode: Episode, mode: str | None) -> str | None:
    """The table as an onlooker sees it, with both hands."""
    if mode is None:
        return None
    deal, points = episode.deal, episode.game.sheet.points
    lines = [f"player_{seat} ({points[seat]}): {arrange(deal.hand(seat))}" for seat in (0, 1)]
    state = f"player_{deal.turn} to move" if deal.result is None else deal.result.kind
    text = "\n".join([*lines, f"top {deal.top or '-'}, stock {deal.stock_size}, {state}"])
    if mode == "ansi":
        return text
    print(text)
    return None
