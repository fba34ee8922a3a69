cimport cython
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
cdef int NO_CARD, KNOCKING

@cython.final
cdef class PolicyInputs:
    cdef readonly Switches switches
    cdef Dangers dangers
    cdef int _most, _stage, _turn_size, _turn_next
    cdef u64 _unseen, _known, _shown, _thrown, _passed, _own_thrown

    @cython.locals(seat=int, other=int)
    cdef void face(self, Deal deal, Memory memory, u64 unseen, int kind) noexcept
    cdef void describe(self, u64 kept, u64 taken, int thrown, int kind) noexcept
    @cython.locals(height=int, which=int)
    cdef void _put_risks(self) noexcept
    @cython.locals(kept=int, look=int, sort=int, band=int, highest=int, far=int, room=int)
    cdef void _put_outs(self, u64 shown, int thrown) noexcept
    @cython.locals(seen=int, mates=int, thrown=int, by_known=int)
    cdef void _put_danger(self, int card) noexcept

cdef int _runs_through(u64 one, u64 pool) noexcept
