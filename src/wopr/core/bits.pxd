cimport cython

ctypedef unsigned long long u64

cdef u64 ONE
cdef unsigned char[8192] LANE_COUNT, LANE_POINTS, LANE_LOWEST

cpdef int value(int card) noexcept
cpdef u64 bit(int card) noexcept
cpdef int count(u64 mask) noexcept
cpdef int points(u64 mask) noexcept
@cython.locals(base=int)
cpdef int lowest(u64 mask) noexcept
@cython.locals(lane=int, rank=int)
cdef void _fill_tables() noexcept
