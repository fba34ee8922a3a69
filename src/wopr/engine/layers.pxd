cimport cython
cimport wopr.engine.native as native

@cython.final
cdef class Layers:
    cdef float[131088] table
    cdef float[4176] upper
    cdef object _setting
