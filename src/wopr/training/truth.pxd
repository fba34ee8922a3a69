cimport cython
cimport wopr.engine.shapes as shapes
cimport wopr.core.bits as bits
from wopr.engine.rows cimport Rows
from wopr.engine.belief_inputs cimport BeliefInputs
from wopr.core.bits cimport u64
from wopr.training.league cimport Contestant

cdef int ANSWERS, COMING, GINS, HELD, KNOCKS, LOOSE, WANTED, NO_CARD
cdef double UNASKED

@cython.locals(wanted=u64, knocks=u64, gins=u64, mark=int)
cdef add_truth(Rows rows, BeliefInputs sight, u64 hand, Contestant holder)
cdef void _put(Rows rows, int answer, u64 right, u64 asked) noexcept
