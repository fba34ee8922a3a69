cimport cython
cimport wopr.core.bits as bits
from wopr.core.bits cimport u64
from wopr.core.position cimport Position

cdef int DISCARD, NO_CARD, PASS, STOCK

@cython.final
cdef class Memory:
    cdef public u64 thrown, passed
    cdef public int last, lowness

    @cython.locals(at=int, top=int, kind=int, card=int)
    cpdef recall(self, Position position, int seat)
    cdef void saw(self, int kind, int card, int top) noexcept
    cdef void _saw_thrown(self, int card) noexcept
    cdef void copy_from(self, Memory other) noexcept
