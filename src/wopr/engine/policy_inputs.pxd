cimport cython
cimport wopr.core.bits as bits
cimport wopr.core.solver as solver
cimport wopr.engine.native as native
cimport wopr.engine.shapes as shapes
from wopr.core.bits cimport u64
from wopr.engine.memory cimport Memory

cdef u64 ACES, ALL_CARDS, ONE, HIGH_CARDS
cdef int NO_CARD, KNOCKING, TURN_SWITCHES

@cython.final
cdef class PolicyInputs:
    cdef readonly int[64] on
    cdef readonly int size
    cdef int _next, _most, _stage, _turn_next
    cdef u64 _unseen, _known, _thrown, _passed, _cold, _warm, _pool, _sure
    cdef u64 _one_out, _two_outs, _three_outs
    cdef int[64] _order

    cpdef void face(self, Memory memory, u64 unseen, u64 known, int stock, int most) noexcept
    cdef void _put(self, int which, int choices) noexcept
    cpdef bint may_take(self, u64 hand, int card) noexcept
    @cython.locals(found=u64)
    cpdef u64 shortlist(self, u64 eleven, u64 choices, int width) noexcept
    cdef void _count_outs(self, u64 loose, u64 partners) noexcept
    cdef void _add_outs(self, u64 cards) noexcept
    cdef int _outs_of(self, int card) noexcept
    cpdef void describe(self, u64 kept, int thrown, int kind) noexcept
    cdef void _put_danger(self, int card) noexcept
    cdef void _put_outs(self, u64 kept, u64 loose, int deadwood) noexcept
    @cython.locals(pairs=u64)
    cdef void _put_unmatched(self, u64 loose, u64 runs) noexcept

cdef u64 _ranks(u64 mask) noexcept
cdef u64 _paired(u64 mask) noexcept
cdef u64 _outs(u64 mask) noexcept
cdef int _runs_through(u64 one, u64 pool) noexcept
