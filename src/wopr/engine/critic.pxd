cimport cython
cimport wopr.engine.native as native
from wopr.core.bits cimport u64
from wopr.core.deal cimport Deal
from wopr.engine.critic_inputs cimport CriticInputs
from wopr.engine.layers cimport Layers
from wopr.engine.memory cimport Memory
from wopr.engine.switches cimport Switches

cdef int NARROW, WIDE

@cython.final
cdef class Critic:
    cdef Layers _layers
    cdef readonly CriticInputs inputs
    cdef object _arrays, _first_array
    cdef float *_starts
    cdef float *_heads
    cdef float *_first
    cdef float[32] _hidden
    cdef readonly float[3] values

    @cython.locals(side=int, at=int, row=Switches)
    cpdef void judge(self, Deal deal, Memory memory, u64 stock, int kind, int other_kind) noexcept
