"""Masks of cards: a 16-bit lane for each suit, a bit for each rank."""

ONE = 1
LANE_COUNT = [0] * 8192
LANE_POINTS = [0] * 8192
LANE_LOWEST = [0] * 8192


def value(card: int) -> int:
    """What a card counts as deadwood."""
    return min((card & 15) + 1, 10)


def bit(card: int) -> int:
    return ONE << card


def count(mask: int) -> int:
    return (
        LANE_COUNT[mask & 8191]
        + LANE_COUNT[mask >> 16 & 8191]
        + LANE_COUNT[mask >> 32 & 8191]
        + LANE_COUNT[mask >> 48 & 8191]
    )


def points(mask: int) -> int:
    """What the cards count when none is melded."""
    return (
        LANE_POINTS[mask & 8191]
        + LANE_POINTS[mask >> 16 & 8191]
        + LANE_POINTS[mask >> 32 & 8191]
        + LANE_POINTS[mask >> 48 & 8191]
    )


def lowest(mask: int) -> int:
    """The card at the lowest bit of a mask that is not empty."""
    base = 0
    if not mask & 0x1FFF1FFF:
        mask >>= 32
        base = 32
    if not mask & 8191:
        mask >>= 16
        base += 16
    return base + LANE_LOWEST[mask & 8191]


def _fill_tables() -> None:
    for lane in range(1, 8192):
        rank = 0 if lane & 1 else LANE_LOWEST[lane >> 1] + 1
        LANE_LOWEST[lane] = rank
        LANE_COUNT[lane] = LANE_COUNT[lane & (lane - 1)] + 1
        LANE_POINTS[lane] = LANE_POINTS[lane & (lane - 1)] + value(rank)


_fill_tables()
