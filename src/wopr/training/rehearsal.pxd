cimport cython
cimport wopr.core.deal as deals
cimport wopr.core.deck as decks
cimport wopr.engine.playouts as playouts
from wopr.core.bits cimport u64
from wopr.core.chance cimport Stream
from wopr.core.deal cimport Deal
from wopr.engine.critic cimport CriticInputs
from wopr.engine.memory cimport Memory
from wopr.engine.policy cimport Policy

cdef u64 ALL_CARDS
cdef int KNOCK, NO_CARD, PASS, STOCK, TAKE, ODD_TAKES

@cython.locals(inputs=CriticInputs, stream=Stream, row=Py_ssize_t, number=int)
cpdef Py_ssize_t rehearse(list pairings, u64 seed, int[:, ::1] rows, int[:, ::1] notes) except -1
@cython.locals(deal=Deal, mover=Policy, other=Policy, code=int, stock=u64, unseen=u64, at=int, start=Py_ssize_t, odd=bint)
cdef Py_ssize_t _play_hand(pairing, Stream stream, CriticInputs inputs, int[:, ::1] rows, int[:, ::1] notes, Py_ssize_t row) except -1
cdef _play(Deal deal, Policy watcher, int code)
@cython.locals(row=Py_ssize_t, at=Py_ssize_t, same=bint, there=Py_ssize_t, wins=Py_ssize_t)
cpdef trace_back(int[:, ::1] notes, float[:, ::1] hopes, float[:, ::1] targets, float trace)
