"""Who is asked next, and whose cards may be shown while they are."""

from enum import Enum, auto

from wopr.console.showing import Sight
from wopr.core.errors import WoprError
from wopr.room.match import Match


class Asking(Enum):
    CUT = auto()
    HAND_OVER = auto()
    ADVICE = auto()
    MOVE = auto()
    NOBODY = auto()  # a bot is to move
    NEXT_HAND = auto()
    ANOTHER = auto()


class Keyboard:
    """The people who share one. `can_hide` is false where old lines stay on the screen.

    All but the `holder` follows from the record, so a resumed game asks the same question.
    """

    def __init__(self, match: Match, can_hide: bool) -> None:
        self._match = match
        self._can_hide = can_hide
        self.people = [at for at in range(len(match.record.players)) if match.is_person(at)]
        self.holder: int | None = None

    @property
    def asking(self) -> Asking:
        match, decider = self._match, self.decider
        if not match.record.hands:
            return Asking.CUT
        if not match.in_play:
            return Asking.ANOTHER if match.game.is_over else Asking.NEXT_HAND
        if decider is None:
            return Asking.NOBODY
        if self._is_handed_over and (
            self.holder is None or self._seat_of(self.holder) != self._seat_of(decider)
        ):
            return Asking.HAND_OVER
        return Asking.MOVE if decider == match.game.turn else Asking.ADVICE

    @property
    def decider(self) -> int | None:
        """The person who must speak before the next move is made."""
        match, game = self._match, self._match.game
        if not match.in_play:
            return None
        consulted = not match.sitting.let_run and match.sitting.advice is None
        if consulted and match.captain_chooses and match.is_person(game.partner):
            return game.partner
        return game.turn if match.is_person(game.turn) else None

    @property
    def viewer(self) -> int:
        """The player whose side of the table is nearest."""
        if self._match.in_play and self._face_each_other:
            person = self.holder if self._is_handed_over else self.decider
            if person is not None:
                return person
        return self.people[0] if self.people else self._match.game.seats[0]

    @property
    def seat(self) -> int:
        return self._seat_of(self.viewer)

    @property
    def sight(self) -> Sight:
        """Whose cards lie face up."""
        if not self.people:
            return "both"
        unclaimed = self._is_handed_over and self.holder is None
        return "none" if unclaimed or self.asking is Asking.HAND_OVER else "own"

    @property
    def told(self) -> Sight:
        """Whose draws are named in the log, which everyone reads."""
        if not self.people:
            return "both"
        return "none" if self._face_each_other else "own"

    def check_undo(self) -> None:
        """Between people who hide their cards, only the holder's own last move goes back."""
        match = self._match
        if not self._is_handed_over or not match.record.hands:
            return
        if not match.in_play:
            raise WoprError("You have both seen the cards, so this hand stands.")
        history = match.game.deal.history
        if history and (self.holder is None or self._seat_of(self.holder) != history[-1].seat):
            raise WoprError("Only your own move can be taken back, before the keyboard is passed.")

    def _seat_of(self, player: int) -> int:
        """A partner shares the captain's seat."""
        return int(player == self._match.game.seats[1])

    @property
    def _face_each_other(self) -> bool:
        return len({self._seat_of(person) for person in self.people}) == 2

    @property
    def _is_handed_over(self) -> bool:
        return self._can_hide and self._face_each_other
