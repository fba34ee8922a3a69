cimport cython
cimport wopr.engine.shapes as shapes
cimport wopr.core.bits as bits
cimport wopr.core.solver as solver
from wopr.core.bits cimport u64
from wopr.core.result cimport Result
from wopr.core.view cimport View

cdef int DISCARD, KNOCK, NO_CARD, TAKE
cdef int KNOCKED, HELD_BACK, HANDS, WENT_GIN, KEPT_HIGH, THREW_HIGH, TOOK_LOOSE, OPENED_LOW

@cython.final
cdef class Style:
    cdef double[18] counts

    cpdef note(self, View view, Result result)
    @cython.locals(taken=u64)
    cdef void _count(self, View view, u64 hand, bint knocked) noexcept
