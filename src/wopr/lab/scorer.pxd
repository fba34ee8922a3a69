cimport cython
cimport wopr.bots.bot as bot
from wopr.core.game cimport Game
from wopr.core.result cimport Result

@cython.final
cdef class Scorer:
    cdef long long[6] _wins
    cdef long long[2] _points
    cdef long long _dead

    @cython.locals(result=Result, side=int, kind=int)
    cpdef play_game(self, Game game, list bots, tuple seeds, bint swap, list deals)
    @cython.locals(side=int, kind=int)
    cpdef add_to(self, tally)
