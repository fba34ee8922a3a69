cimport cython
cimport wopr.core.bits as bits
cimport wopr.engine.native as native
from wopr.core.bits cimport u64
from wopr.engine.memory cimport Memory
from wopr.engine.policy_inputs cimport PolicyInputs
from wopr.engine.sampler cimport Sampler

cdef int NO_CARD, SCORE_SIZE
cdef int HAND, UNSEEN, KNOWN, THROWN, PASSED, LAST, LOWNESS, STOCK, MOST, TOP, HIDDEN, DRAWN
cdef int AFTER_STOCK, AFTER_TAKE, WAITING, KNOCKING

@cython.locals(inputs=PolicyInputs, memory=Memory, row=Py_ssize_t, at=int, hand=u64, unseen=u64, one=u64, stock=int, card=int, kind=int, number=Py_ssize_t, drawn=int)
cpdef put_moves(long long[:, ::1] fields, long long[:, ::1] moves, int[:, ::1] rows)
@cython.locals(row=Py_ssize_t, at=Py_ssize_t, switch=Py_ssize_t, unit=Py_ssize_t)
cpdef add_switched(int[:, ::1] rows, float[:, ::1] table, float[:, ::1] sums, bint backward)
@cython.locals(row=Py_ssize_t, at=int)
cpdef put_contrasts(Sampler sampler, long long[:, ::1] fields, float[:, ::1] weights, float[:, ::1] errors, int steps, int samples)
@cython.locals(role=int, cards=u64)
cdef void _add_hand(Sampler sampler, u64 hand, float[:, ::1] errors, Py_ssize_t row, float amount) noexcept
