# What Python cannot say: two instructions, and the playout policy's layers held in registers.
from wopr.core.bits cimport u64

cdef extern from *:
    """
    #include <string.h>

    #define WIDE 64   /* layout.POLICY_HIDDEN */
    #define NARROW 16

    #if defined(__GNUC__)
    #define ALWAYS static inline __attribute__((always_inline))
    ALWAYS int native_lowest(unsigned long long mask) { return __builtin_ctzll(mask); }
    #else
    #include <intrin.h>
    #define ALWAYS static __forceinline
    ALWAYS int native_lowest(unsigned long long mask) {
        unsigned long at;
        _BitScanForward64(&at, mask);
        return (int)at;
    }
    #endif

    ALWAYS int native_count(unsigned long long mask) {
    #if defined(__GNUC__) && defined(__x86_64__)
        unsigned long long count; /* the builtin is a library call unless the whole build asks for it */
        __asm__("popcntq %1, %0" : "=r"(count) : "r"(mask) : "cc");
        return (int)count;
    #else
        mask -= mask >> 1 & 0x5555555555555555ULL;
        mask = (mask & 0x3333333333333333ULL) + (mask >> 2 & 0x3333333333333333ULL);
        return (int)(((mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
    #endif
    }

    /* Eight floats. Sums are made in the same order everywhere, so all processors agree. */
    #if defined(__GNUC__)
    typedef float Eight __attribute__((vector_size(32), aligned(4), may_alias));
    #define ADD(sum, row) ((sum) += (row))
    #define ADD_TIMES(sum, row, times) ((sum) += (row) * (times))
    #else
    typedef struct { float at[8]; } Eight;
    #define ADD_TIMES(sum, row, times) for (int n = 0; n < 8; n++) (sum).at[n] += (row).at[n] * (times)
    #define ADD(sum, row) ADD_TIMES(sum, row, 1.0f)
    #endif

    ALWAYS void add_rows(float *out, const float *start, const float *table, const int *on, int size) {
        Eight sums[WIDE / 8];
        for (int part = 0; part < WIDE / 8; part++) sums[part] = ((const Eight *)start)[part];
        for (int at = 0; at < size; at++) {
            const Eight *row = (const Eight *)(table + WIDE * on[at]);
            for (int part = 0; part < WIDE / 8; part++) ADD(sums[part], row[part]);
        }
        for (int part = 0; part < WIDE / 8; part++) ((Eight *)out)[part] = sums[part];
    }

    /* `upper` is the second layer, its bias, and then the weights of the one output. */
    ALWAYS float score(const float *start, const float *table, const int *on, int size,
                       const float *upper) {
        float wide[WIDE], narrow[NARROW];
        Eight sums[4][NARROW / 8];
        add_rows(wide, start, table, on, size);
        for (int at = 0; at < WIDE; at++) wide[at] = wide[at] > 0 ? wide[at] : 0;
        memset(sums, 0, sizeof sums);
        for (int at = 0; at < WIDE; at += 4)
            for (int chain = 0; chain < 4; chain++)
                for (int part = 0; part < NARROW / 8; part++) {
                    const Eight *row = (const Eight *)(upper + NARROW * (at + chain));
                    ADD_TIMES(sums[chain][part], row[part], wide[at + chain]);
                }
        upper += WIDE * NARROW;
        for (int part = 0; part < NARROW / 8; part++) {
            ADD(sums[0][part], sums[1][part]);
            ADD(sums[2][part], sums[3][part]);
            ADD(sums[0][part], ((const Eight *)upper)[part]);
            ADD(sums[0][part], sums[2][part]);
            ((Eight *)narrow)[part] = sums[0][part];
        }
        for (int at = 0; at < NARROW; at++) narrow[at] = narrow[at] > 0 ? narrow[at] : 0;
        for (int at = 0; at < NARROW; at++) narrow[at] *= upper[NARROW + at];
        for (int half = NARROW / 2; half; half /= 2)
            for (int at = 0; at < half; at++) narrow[at] += narrow[at + half];
        return narrow[0];
    }

    #if defined(__GNUC__) && defined(__x86_64__)
    #define WITH_AVX2 __attribute__((target("avx2")))
    #define HAS_AVX2 __builtin_cpu_supports("avx2")
    #else
    #define WITH_AVX2
    #define HAS_AVX2 0
    #endif

    WITH_AVX2 static float score_avx2(const float *start, const float *table, const int *on, int size,
                                      const float *upper) {
        return score(start, table, on, size, upper);
    }

    static float score_plain(const float *start, const float *table, const int *on, int size,
                             const float *upper) {
        return score(start, table, on, size, upper);
    }

    /* How far into an array its numbers begin, so that no row lies across two cache lines. */
    ALWAYS int native_skew(const float *array) { return (int)((0 - (size_t)array) % 64 / 4); }

    ALWAYS float native_score(const float *start, const float *table, const int *on, int size,
                              const float *upper) {
        table += native_skew(table);
        upper += native_skew(upper);
        return (HAS_AVX2 ? score_avx2 : score_plain)(start, table, on, size, upper);
    }
    """
    int lowest "native_lowest" (u64 mask) noexcept
    int count "native_count" (u64 mask) noexcept
    int skew "native_skew" (float *array) noexcept
    float score "native_score" (float *start, float *table, int *on, int size, float *upper) noexcept
