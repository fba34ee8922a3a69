cimport cython
cimport wopr.core.bits as bits
cimport wopr.engine.native as native
cimport wopr.engine.shapes as shapes
from wopr.core.bits cimport u64

cdef u64 ACES, ONE

cpdef u64 ranks_in(u64 mask) noexcept
cpdef u64 loose_in(u64 mask) noexcept
cdef u64 _outside_runs(u64 mask) noexcept
@cython.locals(best=u64, other=u64)
cdef u64 _least_loose(u64 mask, u64 ranks) noexcept
cpdef int deadwood_after_throw(u64 loose) noexcept
cpdef u64 near(u64 mask) noexcept
