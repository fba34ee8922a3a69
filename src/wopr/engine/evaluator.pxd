cimport cython
cimport wopr.core.bits as bits
cimport wopr.core.solver as solver
from wopr.core.bits cimport u64
from wopr.engine.belief_inputs cimport BeliefInputs
from wopr.engine.features cimport Options
from wopr.engine.rows cimport Rows

cdef int DISCARD, KNOCK, NO_CARD
cdef Py_ssize_t CONTEXT_SIZE, KNOCK_SIZE, MARKS, OUTCOMES, TIE_AT
cdef float[::1] _FORESEEN

@cython.final
cdef class Evaluator:
    cdef object _weights
    cdef readonly Rows clues
    cdef readonly Options options
    cdef readonly list spreads
    cdef double[::1] _worths, _best
    cdef int[::1] _chosen

    @cython.locals(sight=BeliefInputs)
    cpdef beliefs(self, list sights, list views)
    @cython.locals(sight=BeliefInputs, flat=cython.float[::1])
    cpdef believe(self, list sights, beliefs)
    @cython.locals(drawn=int, eleven=u64, choices=u64, gins=u64, knocks=u64)
    cpdef add_throws(self, BeliefInputs sight, int group)
    @cython.locals(size=Py_ssize_t, group=Py_ssize_t, first=Py_ssize_t, worth=double)
    cdef _rank(self, Rows rows, int kind, float[::1] outcomes, int groups)

@cython.locals(defences=cython.float[::1], outcomes=cython.float[::1], share=cython.float)
@cython.locals(deadwood=Py_ssize_t, tie=Py_ssize_t, first=Py_ssize_t)
cpdef knock_outcomes(weights, Rows knocks)
