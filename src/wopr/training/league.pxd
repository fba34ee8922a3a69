cimport cython
cimport wopr.bots.classic as classic
cimport wopr.engine.shapes as shapes
cimport wopr.core.bits as bits
cimport wopr.core.solver as solver
from wopr.engine.belief_inputs cimport BeliefInputs
from wopr.core.bits cimport u64
from wopr.core.chance cimport Stream
from wopr.core.view cimport View

cdef int DISCARD, FULL_STOCK, KNOCK, NO_CARD, PASS, STOCK, TAKE

@cython.final
cdef class Contestant:
    cdef readonly BeliefInputs sight
    cdef readonly bint scripted, greedy
    cdef int early_turns, _bargain
    cdef bint _any_meld
    cdef object _level
    cdef double _hope, _fear, _melding, _oddness

    cdef _choose_habit(self, Stream stream)
    cdef become(self, Contestant other)
    cdef void begin_turn(self, View view) noexcept
    cpdef int scripted_move(self, View view, Stream stream) except -1
    cdef bint _takes(self, u64 hand, int card) noexcept
    cdef int _discard(self, View view, u64 hand, Stream stream) noexcept
