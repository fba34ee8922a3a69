cimport cython
cimport wopr.core.bits as bits
from wopr.core.bits cimport u64
from wopr.core.position cimport Position

cdef u64 ONE
cdef int DISCARD, NO_CARD, PASS, STOCK, TAKE

@cython.final
cdef class Memory:
    cdef u64[2] thrown, passed
    cdef u64[8] _turns
    cdef int[2] last, lowness, took

    @cython.locals(at=int, top=int, kind=int, card=int, opened=bint)
    cpdef recall(self, Position position)
    @cython.locals(at=int)
    cdef void saw(self, int seat, int kind, int card, int top) noexcept
    @cython.locals(at=int)
    cdef u64 lately(self, int seat) noexcept
    cdef void copy_from(self, Memory other) noexcept
