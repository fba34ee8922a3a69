"""One error for each way that input can be wrong. Every message is fit to show to a player."""

from collections.abc import Iterable


class WoprError(ValueError):
    """The base of every error that wopr raises on purpose."""


class NotationError(WoprError):
    """Text that is not a card, a hand, a deck or a move."""


class RulesError(WoprError):
    """An unknown preset or option, or a value out of range."""


class PositionError(WoprError):
    """Cards or counts that no game can produce."""


class IllegalMoveError(WoprError):
    """A move that the rules do not allow here."""


class WrongTimeError(IllegalMoveError):
    """A move of the wrong kind for this point of the turn."""


class CardNotHeldError(IllegalMoveError):
    """A discard of a card that is not in the hand."""


class JustTakenError(IllegalMoveError):
    """A discard of the card that was just taken from the pile."""


class DeadwoodError(IllegalMoveError):
    """A knock over the limit, or gin with deadwood."""


class SpreadError(IllegalMoveError):
    """Named melds that are not melds, overlap, or are not in the hand."""


def quoted(text: object) -> str:
    """Somebody's input, cut short and with control characters spelled out, for a message."""
    shown = "a huge number" if isinstance(text, int) and abs(text) > 10**100 else str(text)
    return repr(shown if len(shown) <= 40 else shown[:37] + "...")


def nearest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    known = {choice.casefold(): choice for choice in choices}
    found = get_close_matches(word[:40].casefold(), known, 1, likeness)
    return known[found[0]] if found else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The way out of an unknown word: the nearest choice, or else all of them."""
    known = [*dict.fromkeys(choices)]
    guess = nearest(word, known)
    return f"Did you mean {guess}?" if guess else f"Choose from {', '.join(known)}."
