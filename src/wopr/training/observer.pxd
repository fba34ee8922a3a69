cimport cython
from wopr.training.league cimport Contestant
from wopr.training.selfplay_batch cimport SelfPlayBatch
from wopr.training.selfplay_table cimport SelfPlayTable

cdef int GREEDY, HASTY, PATIENT, THOUGHTFUL

@cython.final
cdef class Observer:
    cdef dict _seen

    @cython.locals(table=SelfPlayTable, player=Contestant, rival=Contestant, seat=int)
    cpdef observe(self, SelfPlayBatch batch)
    cdef list _habits(self, number, players, deal)

cdef int _kind_of(Contestant player) noexcept
