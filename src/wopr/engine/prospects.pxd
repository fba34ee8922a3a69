cimport cython
cimport wopr.engine.shapes as shapes
cimport wopr.core.bits as bits
from wopr.engine.rows cimport Rows
from wopr.core.bits cimport u64

cdef u64 ACES
cdef int ROOM

@cython.final
cdef class Prospects:
    cdef double[64] ease
    cdef u64[120] _melds
    cdef double[120] _weights
    cdef int[120] _missing
    cdef double[363] _by_missing
    cdef int[3] _sizes
    cdef double[24] _ways
    cdef u64 _hand, _pool

    @cython.locals(few=bint)
    cdef void put(self, Rows row, u64 hand, u64 loose, u64 unseen) noexcept
    cdef void _complete(self, int way, u64 used, double weight, int first, int end) noexcept
    cdef void _list_melds(self, u64 hand, u64 lone, u64 unseen) noexcept
    cdef void _add_runs(self, u64 starts, int size) noexcept
    cdef void _add(self, u64 meld, int size) noexcept
