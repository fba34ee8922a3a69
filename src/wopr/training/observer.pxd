cimport cython
cimport wopr.core.bits as bits
from wopr.core.bits cimport u64
from wopr.core.deal cimport Deal
from wopr.engine.memory cimport Memory
from wopr.training.league cimport Player
from wopr.training.selfplay_batch cimport Hall
from wopr.training.selfplay_table cimport Table

cdef int SETTING_SIZE, STAKE_SIZE, TRAITS, TRAITS_AT, EVERYTHING

@cython.locals(table=Table, player=Player, rival=Player, deal=Deal, memory=Memory, number=int, at=int, cells=cython.longlong[:, ::1], numbers=cython.float[:, ::1])
cpdef observe(Hall hall)
@cython.locals(table=Table)
cpdef drawn_cards(Hall hall)
cdef int _kind_of(Player player) noexcept
