cimport cython
cimport wopr.core.deal as deals
cimport wopr.core.deck as decks
cimport wopr.engine.playouts as playouts
cimport wopr.engine.worlds as worlds
from wopr.core.bits cimport u64
from wopr.core.chance cimport Stream
from wopr.core.deal cimport Deal
from wopr.engine.critic_inputs cimport CriticInputs
from wopr.engine.memory cimport Memory
from wopr.engine.playouts cimport Cast, Line, Playouts
from wopr.engine.policy cimport Policy
from wopr.engine.switches cimport Switches

cdef u64 ALL_CARDS
cdef int KNOCK, NO_CARD, PASS, STOCK, TAKE, ODD_TAKES, WHIMS, GOES_ON, CUT, GREEDY, LUCKS

@cython.final
cdef class Pairing:
    cdef readonly object rules
    cdef readonly Cast cast
    cdef double[4] kinds

@cython.final
cdef class Rehearsal:
    cdef readonly object positions, notes, moves, labels, worths
    cdef readonly int noted, listed
    cdef double _share
    cdef int[:, ::1] _positions, _notes, _moves, _labels
    cdef float[::1] _worths
    cdef list _pairings
    cdef Stream _stream
    cdef Deal _deal
    cdef Memory _memory
    cdef Playouts _playouts
    cdef Line _line
    cdef int _role
    cdef int[16] _codes

    @cython.locals(hands=int)
    cpdef int play(self) except -1
    @cython.locals(pairing=Pairing, deal=Deal, cast=Cast, mover=Policy, other=Policy, code=int, stock=u64, odd=bint, last=int)
    cdef _play_hand(self, int number)
    cdef _play(self, int code)
    @cython.locals(code=int, room=bint)
    cdef int _choose(self, Policy mover, u64 stock, int start) except -2
    @cython.locals(at=int)
    cdef _try_each(self, Policy mover, u64 stock)

@cython.locals(at=int)
cdef void _write(Switches switches, int[:, ::1] rows, Py_ssize_t row) noexcept
@cython.locals(row=Py_ssize_t, at=Py_ssize_t, same=bint, there=Py_ssize_t, wins=Py_ssize_t)
cpdef trace_back(int[:, ::1] notes, float[:, ::1] hopes, float[:, ::1] targets, float trace)
