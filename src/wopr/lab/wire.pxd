cimport cython
from wopr.core.bits cimport u64
from wopr.core.moves cimport Move
from wopr.core.view cimport View

cdef u64 ONE
cdef int DISCARD, _HEAD

@cython.locals(sheet=bytes, size=int, out=bytearray, seat=int, at=int, below=int, step=int)
cpdef bytes packed(View view, View earlier)
@cython.locals(view=View, seat=int, at=Py_ssize_t, end=Py_ssize_t)
cpdef View unpacked(bytes body, View earlier)
@cython.locals(byte=int)
cdef void _put(unsigned char *out, int at, u64 number) noexcept
@cython.locals(number=u64, byte=int)
cdef u64 _get(const unsigned char *body, int at) noexcept
@cython.locals(kind=int, plain=bint)
cpdef illegal(View view, Move move)
