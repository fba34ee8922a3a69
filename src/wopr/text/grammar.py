"""Sentences that suit both YOU and a named player."""

_IRREGULAR = {"are": "is", "have": "has"}


def does(name: str, verb: str) -> str:
    """`YOU LAY OFF`, but `WOPR LAYS OFF`. Give the verb as it follows "you"; its case is kept."""
    if name.upper() == "YOU":
        return f"{name} {verb}"
    first, space, rest = verb.partition(" ")
    word = first.lower()
    word = _IRREGULAR.get(word, word + ("es" if word.endswith(("s", "o", "ch", "sh")) else "s"))
    return f"{name} {word.upper() if first.isupper() else word}{space}{rest}"
