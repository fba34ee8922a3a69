"""The limits of a hand: what its first upcard decides, and how long it may last."""

from wopr.core import bits
from wopr.core.codes import DEAD_STOCK, MOST_TAKES, SUITS
from wopr.core.rules import Rules


def knock_limit(rules: Rules, upcard: int) -> int:
    """The limit for a hand with this first upcard."""
    limit = rules.knock_limit
    if isinstance(limit, int):
        return limit
    value = bits.value(upcard)
    return 0 if value == 1 and rules.oklahoma_ace == "gin" else value


def most_deadwood(rules: Rules, upcard: int) -> int:
    """The most deadwood that a knocker may have."""
    limit = knock_limit(rules, upcard)
    return limit - 1 if rules.strict_knock and limit else limit


def needs_upcard(rules: Rules) -> bool:
    """Whether a hand cannot be scored without knowing its first upcard."""
    return rules.knock_limit == "upcard" or rules.spades_double


def is_doubled(rules: Rules, upcard: int) -> bool:
    return rules.spades_double and SUITS[upcard >> 4] == "S"


def is_spent(stock_size: int, takes: int) -> bool:
    """Whether a draw that leaves these counts is the last: the hand dies with its discard."""
    return stock_size <= DEAD_STOCK or takes >= MOST_TAKES


def offers_last_discard(rules: Rules, takes: int) -> bool:
    """Whether the discard that would kill the hand may still be taken, by one who can knock."""
    return rules.last_discard and takes < MOST_TAKES
