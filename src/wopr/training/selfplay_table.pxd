cimport cython
cimport wopr.core.chance as chance
cimport wopr.core.view as views
from wopr.core.bits cimport u64
from wopr.core.chance cimport Stream
from wopr.core.deal cimport Deal
from wopr.training.league cimport Contestant

cdef int DISCARD, OUTCOMES

@cython.final
cdef class Journal:
    cdef readonly object weights, league, rules, thrown, worths, wins
    cdef int[::1] thrown_cells
    cdef float[::1] worth_cells
    cdef public list endings
    cdef public long long hands

@cython.final
cdef class SelfPlayTable:
    cdef int number, brancher, _learner
    cdef object _game, _equity, _rival
    cdef Journal _journal
    cdef Stream stream
    cdef u64 _seed
    cdef readonly Deal deal
    cdef readonly list players
    cdef readonly list results
    cdef bint[2] _moved

    cpdef new_game(self)
    @cython.locals(player=Contestant)
    cdef _new_hand(self)
    @cython.locals(player=Contestant)
    cdef branch(self, SelfPlayTable other, int card)
    @cython.locals(player=Contestant)
    cdef bint advance(self) except -1
    cdef play(self, int kind, int card)
    cdef _enter_ending(self, int seat)
    @cython.locals(player=Contestant)
    cdef _end_hand(self)
