cimport wopr.core.solver as solver
cimport wopr.engine.native as native
from wopr.core.bits cimport u64

cdef u64 ACES, ALL_CARDS, ONE

cpdef u64 paired_ranks(u64 mask) noexcept
cpdef u64 outs(u64 mask) noexcept
cpdef u64 unmatched(u64 mask) noexcept
cpdef int highest_value(u64 mask) noexcept
cpdef u64 left_after(u64 hand, int card) noexcept
cpdef int melds_through(int card, u64 pool) noexcept
