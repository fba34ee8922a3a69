cimport cython
from wopr.core.deal cimport Deal
from wopr.engine.memory cimport Memory
from wopr.training.league cimport Contestant
from wopr.training.selfplay_batch cimport SelfPlayBatch
from wopr.training.selfplay_table cimport SelfPlayTable

cdef int EVERYTHING, GREEDY, HASTY, PATIENT, THOUGHTFUL

@cython.locals(table=SelfPlayTable, player=Contestant, rival=Contestant, deal=Deal, memory=Memory, context=list)
cpdef observe(SelfPlayBatch batch)
@cython.locals(table=SelfPlayTable)
cpdef drawn_cards(SelfPlayBatch batch)
cdef int _kind_of(Contestant player) noexcept
