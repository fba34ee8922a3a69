"""Winning chances as text: bars that rise and fall from the 50% line."""

from collections.abc import Sequence

WIDTH = 68
_ROWS = 4  # on each side of the line, and each in two halves


def graph_lines(chances: Sequence[tuple[int, float]], ascii_only: bool) -> list[str]:
    width = len(chances) * min(WIDTH // len(chances), 8) or WIDTH
    shown = [chances[round(at * (len(chances) - 1) / (width - 1))] for at in range(width)]
    farthest = max(abs(chance - 0.5) for _, chance in shown)
    reach = next((reach for reach in (0.1, 0.2) if farthest <= reach), 0.5)
    heights = [round((chance - 0.5) / reach * 2 * _ROWS) for _, chance in shown]
    above, below, frame = (" .#", " '#", "|-") if ascii_only else (" ▄█", " ▀█", "│─")

    def bars(fills: str, sign: int, row: int) -> str:
        return "".join(fills[max(0, min(2, sign * high - 2 * row))] for high in heights)

    rows = [bars(above, 1, row) for row in reversed(range(_ROWS))]
    rows += [frame[1] * width, *(bars(below, -1, row) for row in range(_ROWS))]
    labels = {0: f"{0.5 + reach:.0%}", _ROWS: "50%", 2 * _ROWS: f"{0.5 - reach:.0%}"}
    lines = [f"{labels.get(at, ''):>5} {frame[0]}{row}".rstrip() for at, row in enumerate(rows)]
    return [*lines, f" Hand  {_hand_numbers([hand for hand, _ in shown])}"]


def _hand_numbers(hands: Sequence[int]) -> str:
    """Each number where its hand begins, if there is room."""
    text = ""
    for at, hand in enumerate(hands):
        if at == 0 or (hand != hands[at - 1] and len(text) < at):
            text = text.ljust(at) + str(hand)
    return text
