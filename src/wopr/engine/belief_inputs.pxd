cimport cython
cimport wopr.engine.native as native
cimport wopr.engine.shapes as shapes
cimport wopr.core.bits as bits
cimport wopr.core.solver as solver
from wopr.engine.rows cimport Rows
from wopr.engine.style cimport Style
from wopr.core.bits cimport u64
from wopr.core.view cimport View

cdef u64 ALL_CARDS
cdef int DISCARD, FULL_STOCK, HAND_SIZE, NO_CARD, OFFERING, PASS, STOCK, TAKE
cdef int MINE, KNOWN, DEAD, THROWN, THROWN_LATELY, PASSED, PASSED_LATELY, THROWN_FOR_A_TAKE, SHOWN
cdef int LIVE_MELDS, KNOWN_MELDS, OWN_PLANES, SHARED_PLANES
cdef int HELD, LOOSE, WANTED, KNOCKS, GINS, ANSWERS
cdef int BELIEF_SIZE, STAKE_SIZE, STYLE_SIZE, SUMMARY_SIZE, TABLE_AT, TIE_AT
cdef bint _INTERPRETED

@cython.final
cdef class BeliefInputs:
    cdef public Style style
    cdef public int moves_recalled, pile_recalled, limit, late_limit
    cdef public bint eager, offered, tie_undercuts
    cdef public u64 hand, known, shown, unseen
    cdef public int stock, most, top, drawn
    cdef double[8] stakes, _recent
    cdef double[384] answers
    cdef float[64] context
    cdef Py_ssize_t _first
    cdef int _missed, _forgotten

    cpdef play_for(self, stakes)
    @cython.locals(setting=Py_ssize_t, at=Py_ssize_t, suit=Py_ssize_t)
    cpdef look(self, View view, Rows clues)
    @cython.locals(dead=u64)
    cdef _recall(self, View view)
    @cython.locals(at=Py_ssize_t, other=int)
    cdef void _mark(self, Rows clues, int plane, int card, double amount) noexcept
    cdef void _mark_all(self, Rows clues, int plane, u64 cards) noexcept
    cdef void _mark_melds(self, Rows clues) noexcept
    @cython.locals(at=int, before=int, card=int, kind=int)
    cdef void _mark_moves(self, Rows clues, View view) noexcept
    cdef void _put_setting(self, Rows row) noexcept
    @cython.locals(start=Py_ssize_t, suit=Py_ssize_t, answer=Py_ssize_t, rank=Py_ssize_t)
    cpdef believe(self, float[::1] beliefs, Py_ssize_t first)
    cdef void _tell_of_the_stock(self, int at) noexcept
    cpdef double free(self, int card) noexcept
    cpdef double answer(self, int answer, int card) noexcept
