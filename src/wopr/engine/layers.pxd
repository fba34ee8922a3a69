cimport cython
cimport wopr.engine.native as native

@cython.final
cdef class Layers:
    cdef float *table
    cdef float *second
    cdef float *third
    cdef float *last
    cdef tuple _matrices
