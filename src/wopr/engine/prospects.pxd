cimport cython
cimport wopr.engine.native as native
cimport wopr.engine.shapes as shapes
from wopr.engine.rows cimport Rows
from wopr.core.bits cimport u64

cdef u64 ACES, ONE
cdef int ROOM
cdef bint _INTERPRETED

@cython.final
cdef class Melds:
    cdef u64[44] cards
    cdef double[44] weights
    cdef int[44] missing
    cdef u64[3] within
    cdef u64[64] _holding
    cdef double[640] _tables
    cdef double[4] sums
    cdef int size, _fours

    @cython.locals(lacking_one=u64, lacking_two=u64, four=int, at=int)
    cdef void index(self) noexcept
    @cython.locals(at=int)
    cdef void _double(self, int table, int filled, int meld) noexcept
    cdef u64 apart_from(self, u64 cards) noexcept
    @cython.locals(at=u64, four=int)
    cdef void add_up(self, u64 chosen) noexcept

@cython.final
cdef class Prospects:
    cdef double[64] ease
    cdef Melds _threes, _fours, _fives
    cdef u64[80] _apart
    cdef double[24] _ways
    cdef u64 _hand, _pool

    @cython.locals(few=bint)
    cdef void put(self, Rows row, u64 hand, u64 loose, u64 unseen) noexcept
    @cython.locals(missing=int)
    cdef void _with_threes(self, Melds threes, Melds fours, bint few) noexcept
    @cython.locals(missing=int)
    cdef void _with_fives(self, Melds fives) noexcept
    cdef void _complete(self, int way, double weight, Melds melds, u64 chosen) noexcept
    cdef void _list_melds(self, u64 hand, u64 lone, u64 unseen) noexcept
    cdef void _add_runs(self, Melds melds, u64 starts, u64 lowest_run) noexcept
    cdef void _add(self, Melds melds, u64 meld) noexcept
