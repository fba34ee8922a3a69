cimport cython

cdef int DISCARD, KNOCK, NO_CARD
cdef list _BY_CODE

@cython.final
cdef class Move:
    cdef readonly int _code
    cdef readonly object melds

cpdef Move move_of(int kind, int card)
cpdef Move as_move(move)
