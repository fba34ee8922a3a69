"""What a game is waiting for. It follows from the record, so a resumed game asks the same."""

from enum import Enum, auto


class Asking(Enum):
    CUT = auto()
    HAND_OVER = auto()
    ADVICE = auto()
    MOVE = auto()
    NOBODY = auto()  # a bot is to move
    NEXT_HAND = auto()
    ANOTHER = auto()
