cimport cython
from wopr.core.chance cimport Stream

cdef unsigned char[52] _UNSHUFFLED

@cython.final
@cython.freelist(2)
cdef class Deck:
    cdef readonly bytes _order

@cython.locals(order=cython.uchar[52], deck=Deck)
cpdef Deck shuffled_deck(Stream stream)
