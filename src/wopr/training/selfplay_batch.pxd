cimport cython
cimport wopr.core.bits as bits
cimport wopr.core.cards as cards
cimport wopr.core.result as result
cimport wopr.core.view as views
cimport wopr.training.truth as truth
from wopr.engine.features cimport Options
from wopr.engine.rows cimport Rows
from wopr.core.bits cimport u64
from wopr.core.chance cimport Stream
from wopr.core.spread cimport Spread
from wopr.training.league cimport Contestant
from wopr.training.selfplay_table cimport Journal, SelfPlayTable

cdef int DISCARD, KNOCK, NO_CARD, PASS, STOCK, TAKE, OUTCOMES, TAKE_WIDTH, DISCARD_WIDTH
cdef double CLOSENESS

@cython.final
cdef class SelfPlayBatch:
    cdef readonly object seats, best, chosen
    cdef readonly Journal journal
    cdef readonly list tables, seated, defences, forks
    cdef list _spare, _branches
    cdef Stream _stream
    cdef readonly Rows clues, truths
    cdef readonly Options options
    cdef double _whim, _branching
    cdef int[::1] _seats, _best, _chosen, _others
    cdef double[::1] _values

    @cython.locals(number=int, table=SelfPlayTable, player=Contestant)
    cpdef look(self, int labelled)
    @cython.locals(number=int, table=SelfPlayTable, player=Contestant)
    cpdef offer_draws(self, float[::1] beliefs)
    @cython.locals(number=int, table=SelfPlayTable)
    cpdef draw(self, float[::1] outcomes)
    @cython.locals(number=int, table=SelfPlayTable, player=Contestant)
    cpdef offer_discards(self)
    @cython.locals(number=int, table=SelfPlayTable)
    cpdef discard(self, float[::1] outcomes)
    @cython.locals(number=int, table=SelfPlayTable, player=Contestant, shown=Spread)
    cpdef try_knocks(self, Options harvest)
    @cython.locals(branch=SelfPlayTable)
    cdef _fork(self, SelfPlayTable table, int row, int other)
    @cython.locals(beaten=bint)
    cdef void _rank(self, int number, int row, double value) noexcept
    cdef int _card_of(self, int row) noexcept
    @cython.locals(number=int, table=SelfPlayTable, knocking=bint)
    cdef _choose(self, float[::1] outcomes)

cdef int _any_of(u64 mask, SelfPlayTable table) noexcept
