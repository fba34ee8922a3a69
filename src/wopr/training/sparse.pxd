cimport cython
cimport wopr.engine.native as native

cdef int MOST_ON, WIDE

@cython.locals(row=Py_ssize_t)
cdef _switch(switches, table, units, bint back)
