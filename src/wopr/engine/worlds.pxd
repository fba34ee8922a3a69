cimport cython
from wopr.core.chance cimport Stream
from wopr.core.deal cimport Deal
from wopr.engine.playouts cimport Cast, Line, Playouts
from wopr.engine.sampler cimport Sampler

cdef int RECORD_SIZE, STEPS

@cython.final
cdef class Worlds:
    cdef Deal _root
    cdef readonly Cast cast
    cdef double[4] _kinds
    cdef Sampler _sampler
    cdef Stream _stream
    cdef Playouts _playouts

    @cython.locals(line=Line, first=Py_ssize_t, at=int, _=int)
    cpdef run(self, list lines, int worlds, int draws, float[::1] records)

@cython.locals(kind=int, left=double)
cdef int kind_by(double *odds, Stream stream) noexcept
