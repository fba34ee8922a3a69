/* One dense layer, four rows at a time, skipping the inputs that are zero in all four.
 *
 * Each sum is made in the order of the inputs, so a row's answer does not depend on its batch.
 * `dense.h` includes this once for each width of vector.
 */
typedef float NAMED(Vector) __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int NAMED(Mask) __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
#define Vector NAMED(Vector)
#define Mask NAMED(Mask)
#define COLUMN(part) (part == vectors - 1 ? last : first + part * LANES)

/* The inputs that are not zero in every row. */
TARGET INLINED int NAMED(list)(int *live, const float **in, int inputs) {
    int count = 0, at = 0;
#if LANES == 16
    const Mask places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (; at + 16 <= inputs; at += 16) {
        Mask any = {0};
        for (int row = 0; row < TILE; row++) any |= *(const Mask *)(in[row] + at);
        __mmask16 kept = _mm512_test_epi32_mask((__m512i)any, (__m512i)any);
        *(Mask *)(live + count) = (Mask)_mm512_maskz_compress_epi32(kept, (__m512i)(places + at));
        count += __builtin_popcount(kept);
    }
#endif
    for (; at < inputs; at++) {
        int any = 0, word;
        for (int row = 0; row < TILE; row++) memcpy(&word, in[row] + at, sizeof word), any |= word;
        live[count] = at;
        count += any != 0;
    }
    return count;
}

/* So many vectors of outputs. The last begins at `last`, and may overlap the one before it. */
TARGET INLINED void NAMED(tile)(const int vectors, float **out, const float **in, const int *live,
                                int count, const float *layer, const float *bias, size_t width,
                                int first, int last, int rectify) {
    Vector sums[TILE][VECTORS];
    UNROLLED for (int part = 0; part < vectors; part++)
        for (int row = 0; row < TILE; row++) sums[row][part] = (Vector){0};
    for (int at = 0; at < count; at++) {
        const float *weights = layer + live[at] * width;
        Vector parts[VECTORS];
        UNROLLED for (int part = 0; part < vectors; part++)
            parts[part] = *(const Vector *)(weights + COLUMN(part));
        UNROLLED for (int row = 0; row < TILE; row++)
            UNROLLED for (int part = 0; part < vectors; part++)
                sums[row][part] = ADD_PRODUCT(sums[row][part], parts[part], in[row][live[at]]);
    }
    UNROLLED for (int part = 0; part < vectors; part++) {
        int column = COLUMN(part);
        UNROLLED for (int row = 0; row < TILE; row++) {
            Vector sum = sums[row][part] + *(const Vector *)(bias + column);
            if (rectify) sum = (Vector)((Mask)sum & (sum > (Vector){0}));
            *(Vector *)(out[row] + column) = sum;
        }
    }
}

/* `inputs` is at most MOST_WIDTH, and `width` at least LANES. The layer's last row is its bias. */
TARGET static void NAMED(layer)(float *answers, const float *given, int rows, const float *layer,
                                int inputs, int width, int last_step) {
    int live[MOST_WIDTH + LANES];
    for (int top = 0; top < rows; top += TILE) {
        const float *in[TILE];
        float *out[TILE];
        for (int row = 0; row < TILE; row++) { /* a short tile repeats its last row */
            size_t at = top + row < rows ? top + row : rows - 1;
            in[row] = given + at * inputs, out[row] = answers + at * width;
        }
        int count = NAMED(list)(live, in, inputs);
        for (int first = 0; first < width;) {
            int left = (width - first + LANES - 1) / LANES, passes = (left + VECTORS - 1) / VECTORS;
            int vectors = (left + passes - 1) / passes, end = first + vectors * LANES;
            int last = (end < width ? end : width) - LANES;
#define WITH(number) \
    if (number <= VECTORS && vectors == number) \
        NAMED(tile)(number <= VECTORS ? number : 1, out, in, live, count, layer, \
                    layer + (size_t)inputs * width, width, first, last, last_step == RECTIFY);
            WITH(1) WITH(2) WITH(3) WITH(4) WITH(5) WITH(6)
#undef WITH
            first = end;
        }
    }
    if (last_step == CHANCES || last_step == SHARES) dense_finish(answers, rows, width, last_step);
}

#undef Vector
#undef Mask
#undef COLUMN
#undef LANES
#undef VECTORS
#undef NAMED
#undef TARGET
#undef ADD_PRODUCT
