cimport cython
cimport wopr.core.bits as bits
cimport wopr.core.solver as solver
cimport wopr.engine.native as native
cimport wopr.engine.shapes as shapes
cimport wopr.engine.unmatched as unmatched
from wopr.core.bits cimport u64

cdef u64 ACES, ONE
cdef unsigned char[1024] RUN_PATTERNS

@cython.final
cdef class Switches:
    cdef readonly int[128] on
    cdef readonly int size, next
    cdef int most, deadwood, count
    cdef u64 hand, loose, runs, idle, hopeless, gins, knocks, _one, _two, _three

    cdef void put(self, int which, int choices) noexcept
    cdef void hold(self, u64 hand, int most) noexcept
    @cython.locals(around=int, outs=int, mates=int, run=int)
    cdef void put_unmatched(self, u64 live, u64 likely) noexcept
    cdef void _add(self, u64 cards) noexcept
    @cython.locals(result=int, melded=int)
    cdef int gain(self, int card) noexcept
