cimport cython
cimport wopr.core.bits as bits

@cython.locals(value=int)
cpdef int knock_limit(rules, int upcard) except -1
@cython.locals(limit=int)
cpdef int most_deadwood(rules, int upcard) except -1
cpdef bint is_doubled(rules, int upcard) except -1
