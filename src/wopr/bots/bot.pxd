cimport cython
cimport wopr.core.view as views
from wopr.core.deal cimport Deal
from wopr.core.game cimport Game
from wopr.core.result cimport Result
from wopr.core.view cimport View

cdef class Bot:
    cpdef move(self, View view)
    cpdef hand_over(self, View view, Result result)

cpdef Result play_hand(Game game, bots)
@cython.locals(mover=Bot)
cpdef Result play_out(Deal deal, Bot first, Bot second)
