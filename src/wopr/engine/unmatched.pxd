cimport cython
cimport wopr.core.bits as bits
cimport wopr.engine.native as native
cimport wopr.engine.shapes as shapes
from wopr.core.bits cimport u64

cdef u64 ACES, ONE

@cython.final
cdef class OutCounts:
    cdef u64 one, two, three, hopeful, hopeless

    cdef void count(self, u64 loose, u64 partners, u64 live, u64 likely) noexcept
    cdef void _add(self, u64 cards) noexcept
    cdef int switch(self, int card) noexcept

cpdef u64 ranks_in(u64 mask) noexcept
cpdef u64 loose_in(u64 mask) noexcept
cdef u64 _outside_runs(u64 mask) noexcept
@cython.locals(best=u64, other=u64)
cdef u64 _least_loose(u64 mask, u64 ranks) noexcept
cpdef int deadwood_with(u64 hand, int card) noexcept
