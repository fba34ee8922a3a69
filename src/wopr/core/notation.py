"""Cards as people write them: `7H`, `th`, `10♥`, `queen of spades`."""

import re
import unicodedata

from wopr.core.codes import RANKS, SUITS
from wopr.core.errors import NotationError, quoted

RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SUIT_SYMBOLS = "♣♦♥♠"
LONGEST_TEXT = 4096

_RANKS = {
    **{name.lower(): rank for rank, name in enumerate(RANKS)},
    **{name: rank for rank, name in enumerate(RANK_NAMES)},
    "t": 9,
    "deuce": 1,
}
_SUITS = {
    spelling: suit
    for suit, name in enumerate(SUIT_NAMES)
    for spelling in (name, name[:-1], SUITS[suit].lower(), SUIT_SYMBOLS[suit], "♧♢♡♤"[suit])
}
_RANK, _SUIT = ("|".join(sorted(words, key=len, reverse=True)) for words in (_RANKS, _SUITS))
_CARD = re.compile(rf"({_RANK})\s*(?:of\s+)?({_SUIT})")
_LONE_CARD = re.compile(rf"(?<!\w){_CARD.pattern}(?!\w)")
_GAP = re.compile(r"""[\s,;"'\[\]()-]*""")
_WORD_END = re.compile(r"[\s,;]")
# Byte order marks, zero-width spaces and emoji selectors ride along in pasted text.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\ufe0e\ufe0f"))


def tidy(text: str) -> str:
    """Text without invisible marks, full-width letters or surrounding space."""
    return unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).strip()


def card_name(index: int) -> str:
    return RANKS[index & 15] + SUITS[index >> 4]


def check_length(text: str) -> None:
    if not isinstance(text, str):
        raise TypeError(f"cards are written as text, not {type(text).__name__}")
    if len(text) > LONGEST_TEXT:
        raise NotationError(f"That is too long for cards: the limit is {LONGEST_TEXT} characters.")


def read_groups(text: str) -> list[list[int]]:
    """Cards in groups, which brackets or slashes set apart."""
    check_length(text)
    return list(filter(None, map(read_cards, re.split(r"[/\[\]()]", tidy(text)))))


def read_cards(text: str) -> list[int]:
    """The cards in `text`, in order. None may come twice."""
    check_length(text)
    text = tidy(text).lower()
    cards: list[int] = []
    at = word_start = _skip_gap(text, 0)
    while at < len(text):
        match = _CARD.match(text, at)
        if not match:
            word = _WORD_END.split(text[word_start:], maxsplit=1)[0].upper()
            raise NotationError(
                f"{quoted(word)} is not a card. Write a rank and a suit, such as 7H, 10S or QD."
            )
        card = 16 * _SUITS[match[2]] + _RANKS[match[1]]
        if card in cards:
            raise NotationError(f"{card_name(card)} is there twice. A deck has one of each card.")
        cards.append(card)
        at = _skip_gap(text, match.end())
        if at > match.end():
            word_start = at
    return cards


def cards_mentioned(text: str) -> int:
    """How many cards stand in text that may hold other words too."""
    return len(_LONE_CARD.findall(tidy(text[:LONGEST_TEXT]).lower()))


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at
