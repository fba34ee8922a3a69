"""Prepared deals, one a line, for `--deck`."""

from pathlib import Path

from wopr.core.chance import as_seed, mix
from wopr.core.deck import Deck
from wopr.text.card_rows import is_heading, parts_of
from wopr.text.files import InputError, file_lines
from wopr.text.rows import read_rows


def read_decks(path: str | Path, seed: int) -> list[Deck]:
    """`TEN | TEN | UPCARD | STOCK`. `seed` shuffles the cards that a line leaves out."""
    decks: list[Deck] = []

    def read(line: str) -> Deck:
        parts = parts_of(line)
        card_a_cell = "|" not in line and len(parts) > 4
        return Deck.parse((" " if card_a_cell else "|").join(parts), mix(as_seed(seed), len(decks)))

    for deck in read_rows(file_lines(path), str(path), read, is_heading):
        decks.append(deck)  # noqa: PERF402 (`read` counts them)
    if not decks:
        raise InputError(
            f"{path} has no deals. Write one a line: ten cards | ten cards | upcard | stock."
        )
    return decks
