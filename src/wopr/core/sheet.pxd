cimport cython

@cython.final
cdef class Column:
    cdef object _rules
    cdef readonly list points, boxes
    cdef readonly object winner

    cdef _enter(self, tuple winners, points)

@cython.final
cdef class Sheet:
    cdef readonly object rules, players, winner
    cdef readonly list columns

    @cython.locals(column=Column)
    cdef _enter(self, tuple winners, points)
    @cython.locals(column=Column)
    cdef Column _open_column(self)
    @cython.locals(column=Column)
    cdef list _points(self)
