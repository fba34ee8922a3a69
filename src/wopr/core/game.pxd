cimport cython
cimport wopr.core.chance as chance
cimport wopr.core.deal as deals
cimport wopr.core.deck as decks
cimport wopr.core.seating as seating
from wopr.core.bits cimport u64
from wopr.core.deal cimport Deal
from wopr.core.deck cimport Deck
from wopr.core.result cimport Result
from wopr.core.sheet cimport Sheet

cdef class Game:
    cdef readonly object rules
    cdef readonly long long hands
    cdef Sheet _sheet
    cdef Deal _deal
    cdef u64 _seed
    cdef tuple _roles
    cdef readonly tuple _next_roles
    cdef long long _dead_hands
    cdef int _next_dealer
    cdef bint _attended, _in_play

    cdef bint _is_over(self) except -1
    @cython.locals(roles=tuple, points=list)
    cpdef Deal next_hand(self, deck=*)
    cpdef Deck deck(self, u64 number)
    @cython.locals(result=Result, winner=int)
    cpdef _score_hand(self)
