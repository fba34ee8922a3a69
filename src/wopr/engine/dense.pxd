cdef extern from "dense.h":
    cpdef int dense_lanes()
    cpdef int dense_run(list arrays, int last_step, int lanes) except -1
