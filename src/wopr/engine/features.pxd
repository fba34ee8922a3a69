cimport cython
cimport wopr.engine.native as native
cimport wopr.engine.shapes as shapes
cimport wopr.core.bits as bits
cimport wopr.core.solver as solver
from wopr.engine.prospects cimport Prospects
from wopr.engine.rows cimport Rows
from wopr.engine.belief_inputs cimport BeliefInputs
from wopr.core.bits cimport u64

cdef u64 ACES, ONE
cdef int FULL_STOCK, NO_CARD, CONTEXT_SIZE, COMING, GINS, HELD, KNOCKS, LOOSE, WANTED, SLOTS, SLOT_SIZE
cdef int[64] VALUES
cdef int[111] FIRST_MARK

@cython.final
cdef class Options:
    cdef readonly Rows plays, knocks
    cdef Prospects _prospects
    cdef BeliefInputs _sight
    cdef int _group, _stock, _limit
    cdef u64 _hand, _unseen, _taken
    cdef double _per_mass, _gain, _knock
    cdef double[64] _free, _coming, _order
    cdef double[11] _by_value
    cdef double[9] _by_mark
    cdef double[16] _sums

    cpdef clear(self)
    @cython.locals(one=u64, cards=u64, card=int)
    cpdef face(self, BeliefInputs sight, int group, int drawn)
    cdef double _answer(self, int answer, int card) noexcept
    cpdef add_wait(self)
    cpdef add_discard(self, int card)
    @cython.locals(likely=u64)
    cpdef add_likely(self, int width)
    @cython.locals(cards=u64)
    cpdef add_draws(self, BeliefInputs sight, int group, int width)
    cdef int _first_of(self, u64 cards) noexcept
    cdef double _total(self, u64 cards) noexcept
    cdef double _total_coming(self, u64 cards) noexcept
    cpdef add_plain_knock(self, int card)
    cpdef add_knock(self, int card, u64 sets, u64 runs)
    cdef _begin(self, Rows row, int card, int deadwood)
    cdef void _put_layoffs(self, Rows row, u64 sets, u64 runs) noexcept
    cdef _add_play(self, u64 hand, int thrown, bint waiting)
    cdef void _put_thrown(self, Rows row, u64 hand, int card, bint waiting) noexcept
    cdef void _put_draws(self, Rows row, u64 hand, u64 loose) noexcept
    cdef void _count_out(self, int at, int card, double amount) noexcept
    cdef void _count_draw(self, int deadwood, int gain, double weight) noexcept
    cdef void _put_spread_of_draws(self, Rows row) noexcept
    @cython.locals(rank=int)
    cdef void _put_unmatched(self, Rows row, u64 hand, u64 loose) noexcept
    cdef void _put_card(self, Rows row, int card, u64 outs, bint has_slot) noexcept
    cdef double _lone_chances(self, int card) noexcept

cdef void _put(Rows row, double number) noexcept
cdef void _ramp(Rows row, int number, int low, int high) noexcept
