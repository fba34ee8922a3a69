# What Python cannot say: three instructions, and two small layers held in registers.
from wopr.core.bits cimport u64

cdef extern from *:
    """
    #include <string.h>

    #if defined(__GNUC__)
    #define ALWAYS static inline __attribute__((always_inline))
    ALWAYS int native_lowest(unsigned long long mask) { return __builtin_ctzll(mask); }
    ALWAYS int native_length(unsigned lane) { return 31 - __builtin_clz(2 * lane + 1); }
    typedef float Eight __attribute__((vector_size(32), aligned(4), may_alias));
    #define ADD_TIMES(sum, row, times) ((sum) += (row) * (times))
    #else
    #include <intrin.h>
    #define ALWAYS static __forceinline
    ALWAYS int native_lowest(unsigned long long mask) {
        unsigned long at;
        _BitScanForward64(&at, mask);
        return (int)at;
    }
    ALWAYS int native_length(unsigned lane) {
        unsigned long at;
        _BitScanReverse(&at, 2 * lane + 1);
        return (int)at;
    }
    typedef struct { float at[8]; } Eight;
    #define ADD_TIMES(sum, row, times) for (int n = 0; n < 8; n++) (sum).at[n] += (row).at[n] * (times)
    #endif

    #if defined(__GNUC__) && defined(__x86_64__)
    #define WITH_AVX2 __attribute__((target("avx2")))
    #define HAS_AVX2 __builtin_cpu_supports("avx2")
    ALWAYS int native_count(unsigned long long mask) {
        /* The builtin is a library call unless the whole build asks for the instruction. */
        __asm__("popcntq %0, %0" : "+r"(mask) : : "cc");
        return (int)mask;
    }
    #else
    #define WITH_AVX2
    #define HAS_AVX2 0
    ALWAYS int native_count(unsigned long long mask) {
        mask -= mask >> 1 & 0x5555555555555555ULL;
        mask = (mask & 0x3333333333333333ULL) + (mask >> 2 & 0x3333333333333333ULL);
        return (int)(((mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
    }
    #endif

    /* How far into an array its numbers begin, so that no row lies across two cache lines. */
    ALWAYS int native_skew(const float *array) { return (int)((0 - (size_t)array) % 64 / 4); }

    /* Both hidden layers. Sums are made in one order and never fused, so all processors agree. */
    ALWAYS void hidden_layers(const int wide, const int narrow, float *out, const float *start,
                              const float *table, const int *on, int size, const float *upper) {
        const int parts = narrow / 8, chains = 8 / parts;
        float first[128];
        Eight sums[8];
        table += native_skew(table);
        upper += native_skew(upper);
        for (int block = 0; block < wide; block += 64) {
            for (int part = 0; part < 8; part++) sums[part] = ((const Eight *)(start + block))[part];
            for (int at = 0; at < size; at++) {
                const Eight *row = (const Eight *)(table + wide * on[at] + block);
                for (int part = 0; part < 8; part++) ADD_TIMES(sums[part], row[part], 1.0f);
            }
            for (int part = 0; part < 8; part++) ((Eight *)(first + block))[part] = sums[part];
        }
        for (int at = 0; at < wide; at++) first[at] = first[at] > 0 ? first[at] : 0;
        for (int part = 0; part < 8; part++) memset(&sums[part], 0, sizeof(Eight));
        for (int at = 0; at < wide; at += chains) {
            const Eight *rows = (const Eight *)(upper + narrow * at);
            for (int part = 0; part < 8; part++)
                ADD_TIMES(sums[part], rows[part], first[at + part / parts]);
        }
        for (int part = parts; part < 8; part++) ADD_TIMES(sums[part % parts], sums[part], 1.0f);
        for (int part = 0; part < parts; part++) {
            ADD_TIMES(sums[part], ((const Eight *)(upper + narrow * wide))[part], 1.0f);
            ((Eight *)out)[part] = sums[part];
        }
        for (int at = 0; at < narrow; at++) out[at] = out[at] > 0 ? out[at] : 0;
    }

    /* The sizes are layout.POLICY_HIDDEN and layout.CRITIC_HIDDEN. */
    #define TAKES float *out, const float *start, const float *table, const int *on, int size, const float *upper
    #define GIVEN out, start, table, on, size, upper
    WITH_AVX2 static void policy_avx2(TAKES) { hidden_layers(64, 16, GIVEN); }
    WITH_AVX2 static void critic_avx2(TAKES) { hidden_layers(128, 32, GIVEN); }
    static void policy_plain(TAKES) { hidden_layers(64, 16, GIVEN); }
    static void critic_plain(TAKES) { hidden_layers(128, 32, GIVEN); }
    ALWAYS void native_critic(TAKES) { (HAS_AVX2 ? critic_avx2 : critic_plain)(GIVEN); }

    ALWAYS float native_policy(const float *start, const float *table, const int *on, int size,
                               const float *upper) {
        float out[16];
        (HAS_AVX2 ? policy_avx2 : policy_plain)(GIVEN);
        upper += native_skew(upper) + 65 * 16;
        for (int at = 0; at < 16; at++) out[at] *= upper[at];
        for (int at = 0; at < 4; at++) out[at] = out[at] + out[at + 4] + (out[at + 8] + out[at + 12]);
        return out[0] + out[1] + (out[2] + out[3]);
    }
    """
    int lowest "native_lowest" (u64 mask) noexcept
    int length "native_length" (unsigned int lane) noexcept
    int count "native_count" (u64 mask) noexcept
    int skew "native_skew" (float *array) noexcept
    float policy "native_policy" (float *start, float *table, int *on, int size, float *upper) noexcept
    void critic "native_critic" (float *out, float *start, float *table, int *on, int size, float *upper) noexcept
