/* md5.c includes this once for each width of vector, with VECTOR_BITS, FOR_VECTORS and SIZED(). */

typedef uint32_t SIZED(vector) __attribute__((vector_size(VECTOR_BITS / 8), may_alias));

struct SIZED(state) {
    SIZED(vector) a, b, c, d;
};

#define SETTLE(sum) __asm__("" : "+v"(sum))
FOR_VECTORS DEFINE_STEP(SIZED(step), SIZED(state), SIZED(vector))
#undef SETTLE

    /* Two vectors, so that one has work while the other waits. */
    FOR_VECTORS DXF_ALWAYS_INLINE
    void SIZED(hash_round)(struct SIZED(state) * x, struct SIZED(state) * y,
                           uint32_t words[WORDS][LANES], unsigned round)
{
#define WORDS_OF(...) ((const SIZED(vector) *)words[WORD_OF(__VA_ARGS__)])
#define STEP_VECTORS(...)                                                                          \
    (SIZED(step)(x, WORDS_OF(__VA_ARGS__)[0], __VA_ARGS__),                                        \
     SIZED(step)(y, WORDS_OF(__VA_ARGS__)[1], __VA_ARGS__))
    for (unsigned quarter = 0; quarter < 4; quarter++)
        QUARTER(STEP_VECTORS, round, quarter);
}

/* One block in each lane. */
FOR_VECTORS static void SIZED(hash)(struct columns *columns)
{
    _Alignas(BLOCK) uint32_t words[WORDS][LANES];
    transpose(columns, VECTOR_BITS / 16, words);
    SIZED(vector) *a = (void *)columns->a, *b = (void *)columns->b;
    SIZED(vector) *c = (void *)columns->c, *d = (void *)columns->d;
    struct SIZED(state) x = {a[0], b[0], c[0], d[0]}, y = {a[1], b[1], c[1], d[1]};
    SIZED(hash_round)(&x, &y, words, 0);
    SIZED(hash_round)(&x, &y, words, 1);
    SIZED(hash_round)(&x, &y, words, 2);
    SIZED(hash_round)(&x, &y, words, 3);
    a[0] += x.a, b[0] += x.b, c[0] += x.c, d[0] += x.d;
    a[1] += y.a, b[1] += y.b, c[1] += y.c, d[1] += y.d;
}

#undef VECTOR_BITS
#undef FOR_VECTORS
#undef SIZED
