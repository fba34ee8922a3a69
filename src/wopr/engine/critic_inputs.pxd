cimport cython
cimport wopr.core.bits as bits
cimport wopr.core.solver as solver
cimport wopr.engine.native as native
cimport wopr.engine.shapes as shapes
cimport wopr.engine.unmatched as unmatched
from wopr.core.bits cimport u64
from wopr.core.deal cimport Deal
from wopr.engine.dangers cimport Dangers
from wopr.engine.memory cimport Memory
from wopr.engine.switches cimport Switches

cdef u64 ACES, ONE, HIGH_CARDS

@cython.final
cdef class CriticInputs:
    cdef readonly Switches mover, other
    cdef Dangers _to_mover, _to_other
    cdef int _stage
    cdef u64 _stock

    cpdef void describe(self, Deal deal, Memory memory, u64 stock, int kind, int other_kind) noexcept
    cdef void _put_hand(self, Switches row, Deal deal, Memory memory, int seat, int kinds, Dangers dangers) noexcept
    @cython.locals(band=int, place=int, soon=int, highest=int, room=int)
    cdef void _put_outs(self, Switches row, Switches other, Dangers dangers) noexcept
    @cython.locals(use=int, height=int, which=int, lead=int)
    cdef void _put_risks(self, Switches row, Switches other, Dangers dangers) noexcept
