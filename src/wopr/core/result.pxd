cimport cython
cimport wopr.core.bits as bits
cimport wopr.core.cards as cards
cimport wopr.core.solver as solver
cimport wopr.core.spread as spread
from wopr.core.bits cimport u64
from wopr.core.spread cimport Spread

@cython.final
cdef class Result:
    cdef readonly object kind, spreads, layoffs, knocker, winner
    cdef readonly int points, bonus
    cdef readonly bint doubled

@cython.locals(count=int, laid=u64, answer=Spread, margin=int, winner=int, bonus=int, doubled=bint)
cpdef Result settle(Spread shown, u64 defender, int knocker, rules, int upcard)
cpdef Result dead_hand(u64 first, u64 second)
