cimport cython
from wopr.core.chance cimport Stream

@cython.final
cdef class Deck:
    cdef readonly bytes _order

@cython.locals(order=bytearray, deck=Deck)
cpdef Deck shuffled_deck(Stream stream)
