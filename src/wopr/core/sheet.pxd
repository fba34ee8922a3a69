cimport cython

@cython.final
cdef class Column:
    cdef object _rules, _target
    cdef list _points, _boxes
    cdef readonly object winner

    @cython.locals(reached=bint, player=Py_ssize_t)
    cdef _enter(self, tuple winners, points)

@cython.final
cdef class Sheet:
    cdef readonly object rules, players, winner
    cdef readonly tuple columns

    @cython.locals(column=Column)
    cdef _enter(self, tuple winners, points)
    @cython.locals(column=Column)
    cdef Column _open_column(self)
    @cython.locals(column=Column)
    cdef list _standing(self)
