cimport cython
cimport wopr.lab.wire as wire
from wopr.core.view cimport View

cdef int HEAD, VIEW

@cython.final
cdef class Host:
    cdef object bot
    cdef View earlier

cdef bytes _answer(move)
@cython.locals(heard=bytes, more=bytes, answer=bytes, sent=Py_ssize_t, end=Py_ssize_t)
cdef _serve(Host host, calls, answers)
cdef bytes _answer_to(Host host, int kind, bytes body)
@cython.locals(host=Host)
cpdef main()
