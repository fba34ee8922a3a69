cimport cython
cimport wopr.core.bits as bits
cimport wopr.core.solver as solver
cimport wopr.engine.native as native
cimport wopr.engine.shapes as shapes
cimport wopr.engine.unmatched as unmatched
from wopr.core.bits cimport u64
from wopr.engine.memory cimport Memory
from wopr.engine.unmatched cimport OutCounts

cdef u64 ACES, ONE, HIGH_CARDS
cdef int NO_CARD, KNOCKING, TURN_SWITCHES

@cython.final
cdef class PolicyInputs:
    cdef readonly int[64] on
    cdef readonly int size
    cdef int _next, _most, _stage, _turn_next
    cdef u64 _unseen, _known, _thrown, _passed, _cold, _warm, _pool, _sure, _risky, _safe
    cdef OutCounts _counts
    cdef int[16] _order

    cpdef void face(self, Memory memory, u64 unseen, u64 known, int stock, int most) noexcept
    cdef void _put(self, int which, int choices) noexcept
    @cython.locals(saved=int)
    cpdef bint may_take(self, u64 hand, int card) noexcept
    @cython.locals(found=u64, size=int, least=int, first=int, at=int, order=int, left=u64, _=int)
    cpdef u64 shortlist(self, u64 eleven, u64 choices, int width, int margin) noexcept
    @cython.locals(danger=int, known=int, likely_set=int)
    cdef int _danger(self, int card) noexcept
    cpdef void describe(self, u64 kept, int thrown, int kind) noexcept
    @cython.locals(gins=int, knocks=int, chance=int, room=int)
    cdef void _put_outs(self, u64 kept, u64 loose, int deadwood) noexcept
    @cython.locals(hopeless=int)
    cdef void _put_unmatched(self, u64 loose, u64 runs) noexcept
    @cython.locals(seen=int, mates=int, thrown=int)
    cdef void _put_danger(self, int card) noexcept

cdef int _runs_through(u64 one, u64 pool) noexcept
