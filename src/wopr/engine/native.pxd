# What Python cannot say: three instructions, and small layers held in registers.
from wopr.core.bits cimport u64

cdef extern from *:
    """
    #include <string.h>

    #if defined(__GNUC__)
    #define ALWAYS static inline __attribute__((always_inline))
    ALWAYS int native_lowest(unsigned long long mask) { return __builtin_ctzll(mask); }
    ALWAYS int native_length(unsigned lane) { return 31 - __builtin_clz(2 * lane + 1); }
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
    #endif

    #if defined(__GNUC__) && defined(__x86_64__)
    ALWAYS int native_count(unsigned long long mask) {
        /* The builtin is a library call unless the whole build asks for the instruction. */
        __asm__("popcntq %0, %0" : "+r"(mask) : : "cc");
        return (int)mask;
    }
    #else
    ALWAYS int native_count(unsigned long long mask) {
        mask -= mask >> 1 & 0x5555555555555555ULL;
        mask = (mask & 0x3333333333333333ULL) + (mask >> 2 & 0x3333333333333333ULL);
        return (int)(((mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
    }
    #endif

    /* These are layout.WIDE and NARROW. Sums are made in one order, so all processors agree. */
    enum { WIDE_UNITS = 128, NARROW_UNITS = 32 };
    #define EACH(at, size) for (int at = 0; at < (size); at++)

    /* The kernels, for a register `V`. `dense` keeps four sums, so that none waits for another. */
    #define KERNELS(V, TARGET) \\
    enum { V##_WIDE = 4 * WIDE_UNITS / sizeof(V), V##_NARROW = 4 * NARROW_UNITS / sizeof(V) }; \\
    TARGET static inline void switched_##V(float *out, float *start, float *table, int *on, int size) { \\
        for (int block = 0; block < V##_WIDE; block += 8) { \\
            V sums[8]; \\
            EACH(part, 8) sums[part] = ((V *)start)[block + part]; \\
            EACH(at, size) { \\
                V *row = (V *)table + V##_WIDE * on[at] + block; \\
                EACH(part, 8) sums[part] += row[part]; \\
            } \\
            EACH(part, 8) ((V *)out)[block + part] = RELU(V, sums[part]); \\
        } \\
    } \\
    TARGET static inline void spread_##V(float *table, float *slopes, int *on, int size) { \\
        for (int block = 0; block < V##_WIDE; block += 8) { \\
            V own[8]; \\
            EACH(part, 8) own[part] = ((V *)slopes)[block + part]; \\
            EACH(at, size) { \\
                V *row = (V *)table + V##_WIDE * on[at] + block; \\
                EACH(part, 8) row[part] += own[part]; \\
            } \\
        } \\
    } \\
    TARGET static inline void dense_##V(float *out, float *below, int size, float *matrix) { \\
        for (int block = 0; block < V##_NARROW; block += 2) { \\
            V sums[8] = {0}, *rows = (V *)matrix + block; \\
            for (int at = 0; at < size; at += 4, rows += 4 * V##_NARROW) \\
                EACH(part, 8) sums[part] += rows[part / 2 * V##_NARROW + part % 2] * below[at + part / 2]; \\
            EACH(part, 2) { \\
                V sum = (sums[part] + sums[part + 2]) + (sums[part + 4] + sums[part + 6]) + rows[part]; \\
                ((V *)out)[block + part] = RELU(V, sum); \\
            } \\
        } \\
    }

    #if defined(__GNUC__)
    #define REGISTER(V, bytes) \\
        typedef float V __attribute__((vector_size(bytes), aligned(4), may_alias)); \\
        typedef int V##_bits __attribute__((vector_size(bytes)));
    #define RELU(V, sums) (V)((V##_bits)(sums) & ((sums) > (V){0}))
    REGISTER(Least, 16)
    #else
    #define RELU(V, sums) ((sums) > 0 ? (sums) : 0)
    typedef float Least;
    #endif
    KERNELS(Least, )

    #if defined(__GNUC__) && defined(__x86_64__)
    REGISTER(Eight, 32) KERNELS(Eight, __attribute__((target("avx2"))))
    REGISTER(Sixteen, 64) KERNELS(Sixteen, __attribute__((target("avx512f"))))
    #define WIDEST(name) (__builtin_cpu_supports("avx512f") ? name##_Sixteen \\
                          : __builtin_cpu_supports("avx2") ? name##_Eight : name##_Least)
    #else
    #define WIDEST(name) name##_Least
    #endif

    ALWAYS void native_upper(float *out, float *first, int size, float *second, float *third) {
        float middle[NARROW_UNITS];
        WIDEST(dense)(middle, first, size, second);
        WIDEST(dense)(out, middle, NARROW_UNITS, third);
    }

    ALWAYS float native_output(const float *hidden, const float *head) {
        float sums[4] = {0};
        for (int at = 0; at < NARROW_UNITS; at += 4) EACH(n, 4) sums[n] += hidden[at + n] * head[at + n];
        return (sums[0] + sums[2]) + (sums[1] + sums[3]) + head[NARROW_UNITS];
    }

    /* The caller keeps the array alive. A memoryview would add seconds to each module's build. */
    ALWAYS void *native_start(PyObject *array) {
        Py_buffer view;
        if (PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS) < 0) return NULL;
        void *start = view.buf;
        PyBuffer_Release(&view);
        return start;
    }
    """
    int lowest "native_lowest" (u64 mask) noexcept
    int length "native_length" (unsigned int lane) noexcept
    int count "native_count" (u64 mask) noexcept
    void switched "WIDEST(switched)" (float *out, float *start, float *table, int *on, int size) noexcept
    void spread "WIDEST(spread)" (float *table, float *slopes, int *on, int size) noexcept
    void upper "native_upper" (float *out, float *first, int size, float *second, float *third) noexcept
    float output "native_output" (float *hidden, float *head) noexcept
    float *floats "native_start" (object array) except NULL
    int *ints "native_start" (object array) except NULL

cdef inline float *floats_on(float *array, Py_ssize_t at) noexcept:
    return array + at

cdef inline int *ints_on(int *array, Py_ssize_t at) noexcept:
    return array + at
