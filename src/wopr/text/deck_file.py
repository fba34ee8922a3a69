"""Prepared deals, one a line, for `--deck`."""

from pathlib import Path

from wopr.core.chance import mix
from wopr.core.codes import WORD
from wopr.core.deck import Deck
from wopr.text.files import InputError, at_line, file_lines
from wopr.text.rows import without_comment


def read_decks(path: str | Path, seed: int) -> list[Deck]:
    """`TEN | TEN | UPCARD | STOCK`. `seed` shuffles the cards that a line leaves out."""
    decks: list[Deck] = []
    for number, line in file_lines(path):
        if text := without_comment(line):
            with at_line(str(path), number):
                decks.append(Deck.parse(text, mix(seed & WORD, len(decks))))
    if not decks:
        raise InputError(
            f"{path} has no deals. Write one a line: ten cards | ten cards | upcard | stock."
        )
    return decks
