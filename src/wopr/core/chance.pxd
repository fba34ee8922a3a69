cimport cython
from wopr.core.bits cimport u64

cdef u64 WORD, STEP, FIRST, SECOND

@cython.final
cdef class Stream:
    cdef u64 _state
    cpdef u64 word(self) noexcept
    @cython.locals(product=u64, low=u64)
    cpdef unsigned int below(self, unsigned int bound) noexcept
    cpdef double fraction(self) noexcept
    @cython.locals(last=Py_ssize_t, other=Py_ssize_t, held=cython.uchar)
    cpdef shuffle(self, bytearray cards)

cpdef u64 mix(u64 seed, u64 key) noexcept
cdef u64 _scramble(u64 word) noexcept
