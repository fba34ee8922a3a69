cimport cython
cimport wopr.core.bits as bits

cdef int DEAD_STOCK, MOST_TAKES

@cython.locals(value=int)
cpdef int knock_limit(rules, int upcard) except -1
@cython.locals(limit=int)
cpdef int most_deadwood(rules, int upcard) except -1
cpdef bint is_doubled(rules, int upcard) except -1
cpdef bint is_spent(int stock_size, int takes) noexcept
cpdef bint offers_last_discard(rules, int takes) except -1
