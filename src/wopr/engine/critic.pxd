cimport cython
cimport wopr.core.bits as bits
cimport wopr.core.solver as solver
cimport wopr.engine.native as native
cimport wopr.engine.shapes as shapes
cimport wopr.engine.unmatched as unmatched
from wopr.core.bits cimport u64
from wopr.core.deal cimport Deal
from wopr.engine.layers cimport Layers
from wopr.engine.unmatched cimport OutCounts

cdef u64 ACES, HIGH_CARDS

@cython.final
cdef class CriticInputs:
    cdef readonly int[96] on
    cdef readonly int size
    cdef int _next, _most, _stage
    cdef u64 _stock
    cdef u64[2] _hands, _loose, _runs, _idle, _hopeless, _known
    cdef OutCounts _counts

    @cython.locals(side=int)
    cpdef void describe(self, Deal deal, u64 stock, int kind, int other_kind) noexcept
    cdef void _put(self, int which, int choices) noexcept
    @cython.locals(which=int)
    cdef void _put_both(self, u64 cards, int choices, u64 others) noexcept
    cdef void _put_cards(self, int side) noexcept
    @cython.locals(band=int)
    cdef void _put_outs(self, int side) noexcept
    @cython.locals(gins=u64, knocks=u64, room=int, highest=int)
    cdef void _put_finish(self, int side, u64 outs) noexcept
    @cython.locals(defence=int)
    cdef void _put_showdown(self, int side) noexcept

@cython.final
cdef class Critic:
    cdef Layers _layers
    cdef CriticInputs _inputs
    cdef float[128] _start
    cdef float[32] _hidden
    cdef float[99] _heads
    cdef readonly float[3] values

    @cython.locals(unit=int, points=float, chance=float, worth=float)
    cpdef void judge(self, Deal deal, u64 stock, int kind, int other_kind) noexcept
