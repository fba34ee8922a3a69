"""The work done at every move of somebody's bot: its view as a few bytes, and its move checked.

Pickling a view would cost several times what a simple bot thinks.
"""

from __future__ import annotations

import pickle

from wopr.core.codes import DISCARD
from wopr.core.deal import check_move
from wopr.core.errors import WoprError, quoted
from wopr.core.moves import Move
from wopr.core.view import View
from wopr.lab.faults import Fault

# A message is its kind, its length in two bytes, and that many more.
VIEW, PICKLE = 0, 1
HEAD = _HEAD = 3  # compiled, the second is a C number
ONE = 1


def framed(kind: int, body: bytes) -> bytes:
    return bytes([kind, len(body) & 255, len(body) >> 8]) + body


def packed(view: View, earlier: View | None) -> bytes | None:
    """A whole message, if the view has the rules of the one sent `earlier`.

    The sheet comes last, and only when it has changed.
    """
    if earlier is None or view.rules is not earlier.rules:
        return None
    sheet = b"" if view._game is earlier._game else pickle.dumps(view._game)
    size = 62 + view._pile_size + 2 * view._log_size
    out = bytearray(_HEAD + size)
    size += len(sheet)
    out[0], out[1], out[2] = VIEW, size & 255, size >> 8
    for seat in range(2):
        _put(out, _HEAD + 24 * seat, view._hands[seat])
        _put(out, _HEAD + 24 * seat + 8, view._known[seat])
        _put(out, _HEAD + 24 * seat + 16, view._scores[seat])
    at = _HEAD + 48
    out[at], out[at + 1], out[at + 2] = view.seat, view._turn, view._dealer
    out[at + 3], out[at + 4], out[at + 5] = view._upcard, view._drawn, view._taken
    out[at + 6], out[at + 7], out[at + 8] = view._phase, view._most, view._big_gin
    out[at + 9], out[at + 10], out[at + 11] = view._stock_size, view._takes, view._pile_size
    out[at + 12], out[at + 13] = view._log_size & 255, view._log_size >> 8
    at += 14
    for below in range(view._pile_size):
        out[at + below] = view._pile[below]
    at += view._pile_size
    for step in range(view._log_size):
        out[at + 2 * step], out[at + 2 * step + 1] = view._log[step] & 255, view._log[step] >> 8
    return bytes(out) + sheet


def unpacked(body: bytes, earlier: View) -> View:
    view = View.__new__(View)
    view._copy_setting(earlier)
    view._scores = _get(body, 16), _get(body, 40)
    for seat in range(2):
        view._hands[seat], view._known[seat] = _get(body, 24 * seat), _get(body, 24 * seat + 8)
    view.seat, view._turn, view._dealer = body[48], body[49], body[50]
    view._upcard, view._drawn, view._taken = body[51], body[52], body[53]
    view._phase, view._most, view._big_gin = body[54], body[55], body[56] != 0
    view._stock_size, view._takes = body[57], body[58]
    view._pile_size = view._log_size = 0
    end = 62 + body[59] + 2 * (body[60] | body[61] << 8)
    for at in range(62, 62 + body[59]):
        view._throw(body[at])
    for at in range(62 + body[59], end, 2):
        view._note(body[at] | body[at + 1] << 8)
    if end < len(body):
        view._game = pickle.loads(body[end:])
    return view


def _put(out: bytearray, at: int, number: int) -> None:
    for byte in range(8):
        out[at + byte] = number >> 8 * byte & 255


def _get(body: bytes, at: int) -> int:
    number = 0
    for byte in range(8):
        number = number << 8 | body[at + 7 - byte]
    return number


def illegal(view: View, move: Move) -> Fault | None:
    """Why the move may not be made, if it may not."""
    kind = move._code >> 6
    plain = kind < DISCARD or (kind == DISCARD and view._throwable() & ONE << (move._code & 63))
    if plain and view._allows(kind):
        return None
    if kind > DISCARD and move.melds is None and move in view._legal():
        return None
    try:
        check_move(view, move)
    except WoprError as error:
        kind_of_fault = f"illegal move ({type(error).__name__})"
        return Fault(kind_of_fault, f"played {quoted(move)}, which is illegal. {error}")
    return None


def no_move(answer: object) -> Fault:
    return Fault(
        "no move", f"failed: move returned {quoted(answer)}, and not one of view.legal_moves."
    )
