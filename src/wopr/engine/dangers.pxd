cimport cython
cimport wopr.engine.shapes as shapes
cimport wopr.engine.unmatched as unmatched
from wopr.core.bits cimport u64
from wopr.engine.memory cimport Memory

cdef u64 ACES
cdef int SURE

@cython.final
cdef class Dangers:
    cdef u64 warm, cold, sure, _ones, _twos, _fours, _eights

    @cython.locals(_=int)
    cdef void count(self, Memory memory, int seat, u64 unseen, u64 known) noexcept
    cdef void _add_runs(self, u64 sides, u64 gaps) noexcept
    cdef void _add(self, u64 cards) noexcept
    @cython.locals(low=int)
    cdef int level(self, int card) noexcept
