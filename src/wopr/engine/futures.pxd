cimport cython
cimport wopr.core.chance as chance
cimport wopr.core.seating as seating
from wopr.core.bits cimport u64
from wopr.core.chance cimport Stream
from wopr.core.sheet cimport Sheet

cdef int MOST_HANDS

@cython.locals(imagined=Sheet, stream=Stream, game=int, wins=int, winner=int, word=u64, seats=tuple, way=tuple)
cpdef double share_won(Sheet sheet, tuple roles, int player, list ways, int games)
