cimport cython
cimport wopr.engine.native as native
from wopr.core.bits cimport u64
from wopr.engine.sampler cimport Sampler

cdef int ROLES, SCORE_SIZE, UNSEEN, KNOWN, HIDDEN

@cython.locals(row=Py_ssize_t, at=int)
cpdef put_contrasts(Sampler sampler, long long[:, ::1] fields, float[:, ::1] weights, float[:, ::1] errors, int steps, int samples)
@cython.locals(role=int, cards=u64)
cdef void _add_hand(Sampler sampler, u64 hand, float[:, ::1] errors, Py_ssize_t row, float amount) noexcept
