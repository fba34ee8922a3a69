"""People's own text, made safe to show."""

import unicodedata

from wopr.core.errors import WoprError
from wopr.core.notation import tidy

LONGEST_NAME = 32
_UNSEEN = ("Cc", "Cf", "Cs", "Zl", "Zp")


def printable(text: str) -> str:
    """Text that cannot drive a terminal: control characters are spelled out, as in `\\x1b`."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _UNSEEN else char for char in text
    )


def clean_name(text: str) -> str:
    """A player's or a profile's name: one printable line. Names compare by `casefold`."""
    name = printable(" ".join(tidy(text).split()))
    if not name:
        raise WoprError("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise WoprError(f"That name is too long: the limit is {LONGEST_NAME} characters.")
    return name
