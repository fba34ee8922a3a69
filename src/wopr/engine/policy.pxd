cimport cython
cimport wopr.core.solver as solver
cimport wopr.engine.native as native
cimport wopr.engine.unmatched as unmatched
from wopr.core.bits cimport u64
from wopr.core.deal cimport Deal
from wopr.engine.layers cimport Layers
from wopr.engine.memory cimport Memory
from wopr.engine.policy_inputs cimport PolicyInputs

cdef u64 ONE
cdef int BIG_GIN, DISCARD, KNOCK, LAST_OFFER, NO_CARD, LEAVE_IT, WIDTH, MARGIN, TAKE_WIDTH, TAKE_MARGIN
cdef int AFTER_STOCK, AFTER_TAKE, WAITING, KNOCKING, GREEDY, HASTY, PATIENT

@cython.final
cdef class Policy:
    cdef readonly Memory memory
    cdef public int kind
    cdef Layers _layers
    cdef PolicyInputs _inputs
    cdef float[64] _start
    cdef float _best

    @cython.locals(code=int, melded=bint)
    cpdef int after_taking(self, Deal deal, u64 unseen) noexcept
    cpdef int after_drawing(self, Deal deal, u64 unseen) noexcept
    @cython.locals(code=int, score=float, may_knock=bint)
    cdef int _throw(self, Deal deal, u64 eleven, u64 choices, int kind) noexcept
    @cython.locals(score=float)
    cdef float _score(self, u64 kept, int thrown, int kind) noexcept
