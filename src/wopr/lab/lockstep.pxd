cimport cython
cimport wopr.core.view as views
from wopr.bots.bot cimport Bot
from wopr.core.deal cimport Deal
from wopr.core.game cimport Game
from wopr.lab.scorer cimport Timed

cdef Py_ssize_t MOST_A_TRIP

@cython.locals(bot=Timed)
cpdef bint can_play_together(list bots) except -1
@cython.locals(deal=Deal, seat=int, playing=list)
cpdef list play_together(list games, list bots)
@cython.locals(deal=Deal)
cdef Deal _deal_in_play(Game game, list hands)
@cython.locals(deal=Deal, inner=Bot, moves=list, at=Py_ssize_t)
cdef _move(Timed bot, int seat, list deals)
