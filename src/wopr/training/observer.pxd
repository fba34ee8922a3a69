cimport cython
cimport wopr.core.bits as bits
from wopr.core.bits cimport u64
from wopr.core.deal cimport Deal
from wopr.engine.memory cimport Memory
from wopr.training.league cimport Contestant
from wopr.training.selfplay_batch cimport SelfPlayBatch
from wopr.training.selfplay_table cimport SelfPlayTable

cdef int SETTING_SIZE, STAKE_SIZE, TRAITS, TRAITS_AT, EVERYTHING

@cython.locals(table=SelfPlayTable, player=Contestant, rival=Contestant, deal=Deal, memory=Memory, number=int, at=int, cells=cython.longlong[:, ::1], numbers=cython.float[:, ::1])
cpdef observe(SelfPlayBatch batch)
@cython.locals(table=SelfPlayTable)
cpdef drawn_cards(SelfPlayBatch batch)
cdef int _kind_of(Contestant player) noexcept
