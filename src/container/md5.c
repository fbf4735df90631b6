#include "container/md5.h"

#include "base/bytes.h"

#ifdef DXF_HAS_VECTORS
#if __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#endif
#endif

#ifndef DXF_HAS_VECTORS
#define VECTOR_WIDTH 0U
#elif defined(CPU_FEATURE_ACTIVE)
/* The C library has already asked the processor, which is slow in a virtual machine. */
#define VECTOR_WIDTH (CPU_FEATURE_ACTIVE(AVX512F) ? 512U : CPU_FEATURE_ACTIVE(AVX2) ? 256U : 0U)
#else
#define VECTOR_WIDTH                                                                               \
    (__builtin_cpu_supports("avx512f") ? 512U : __builtin_cpu_supports("avx2") ? 256U : 0U)
#endif

enum {
    BLOCK = 64,
    WORDS = 16,
    LENGTH_OFFSET = 56,
    LANES = 32,
    TURNS = 128,
    IDLE_BLOCKS = 8,
    FEW_LANES = 3 /* with no more in use, one or two at a time is faster */
};

struct state {
    uint32_t a, b, c, d;
};

static const uint32_t sines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};

static const struct state initial = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};

static inline size_t word_of_step(unsigned i)
{
    static const uint8_t first_word[4] = {0, 1, 5, 0};
    static const uint8_t stride[4] = {1, 5, 3, 7};
    return (first_word[i / 16] + stride[i / 16] * i) % WORDS;
}

static const uint8_t shifts[4][4] = {
    {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};

/* Defines step 16 * round + 4 * quarter + turn for a state of numbers or of vectors. `round` and
 * `turn` are constants at every call, so the choices fold away. Each step waits for `b`, the newest
 * value, so the other terms are added first; SETTLE() keeps a compiler to that order. */
#define DEFINE_STEP(name, state, number)                                                           \
    DXF_ALWAYS_INLINE void name(struct state *s, number word, unsigned round, unsigned quarter,    \
                                unsigned turn)                                                     \
    {                                                                                              \
        number b = s->b, c = s->c, d = s->d;                                                       \
        number sum = s->a + (word + sines[16 * round + 4 * quarter + turn]);                       \
        if (round == 1)                                                                            \
            sum += c & ~d;                                                                         \
        SETTLE(sum);                                                                               \
        if (round == 0)                                                                            \
            sum += d ^ (b & (c ^ d));                                                              \
        else if (round == 1)                                                                       \
            sum += b & d;                                                                          \
        else                                                                                       \
            sum += round == 2 ? b ^ (c ^ d) : c ^ (b | ~d);                                        \
        unsigned shift = shifts[round][turn];                                                      \
        *s = (struct state){d, b + (sum << shift | sum >> (32 - shift)), b, c};                    \
    }

#define SETTLE(sum) (void)0
DEFINE_STEP(step, state, uint32_t)
#undef SETTLE

#define WORD_OF(round, quarter, turn) word_of_step(16 * (round) + 4 * (quarter) + (turn))
#define QUARTER(one, round, quarter)                                                               \
    (one(round, quarter, 0), one(round, quarter, 1), one(round, quarter, 2), one(round, quarter, 3))
#define ROUND(one, round)                                                                          \
    (QUARTER(one, round, 0), QUARTER(one, round, 1), QUARTER(one, round, 2), QUARTER(one, round, 3))
#define ALL_STEPS(one) (ROUND(one, 0), ROUND(one, 1), ROUND(one, 2), ROUND(one, 3))

static inline struct state added(struct state x, struct state y)
{
    return (struct state){x.a + y.a, x.b + y.b, x.c + y.c, x.d + y.d};
}

/* A job under way: the whole blocks of its input, then one or two of padding. */
struct lane {
    struct dxf_md5_job *job; /* NULL while the lane is free */
    struct state state;
    const uint8_t *next, *end;
    size_t padding_left; /* in bytes */
    uint8_t padded[2 * BLOCK];
};

static void start(struct lane *lane, struct dxf_md5_job *job)
{
    size_t size = job->input.size;
    size_t tail = size % BLOCK;
    size_t padding_blocks = tail < LENGTH_OFFSET ? 1 : 2;
    lane->job = job;
    lane->state = initial;
    lane->next = job->input.data;
    lane->end = job->input.data + size - tail;
    lane->padding_left = padding_blocks * BLOCK;
    memset(lane->padded, 0, BLOCK);
    memset(lane->padded + BLOCK, 0, BLOCK);

    bool standard = job->padding == DXF_MD5_STANDARD;
    uint8_t *tail_start = lane->padded + (!standard && padding_blocks == 1 ? 4 : 0);
    memcpy(tail_start, job->input.data + size - tail, tail);
    tail_start[tail] = 0x80;

    uint8_t *last = lane->padded + (padding_blocks - 1) * BLOCK;
    uint32_t n = (uint32_t)size;
    bool debug = job->padding == DXF_MD5_DEBUG_DIGEST;
    if (standard) {
        dxf_store32(last + LENGTH_OFFSET, n << 3);
        dxf_store32(last + LENGTH_OFFSET + 4, n >> 29);
    } else {
        dxf_store32(last, debug ? n << 4 | 15 : n << 3);
        dxf_store32(last + BLOCK - 4, debug ? n << 2 | 0x10000000 : n << 1 | 1);
    }
}

/* Goes on to the padding if need be. */
static bool has_block(struct lane *lane)
{
    if (lane->next == lane->end && lane->padding_left) {
        lane->next = lane->padded;
        lane->end = lane->padded + lane->padding_left;
        lane->padding_left = 0;
    }
    return lane->next != lane->end;
}

static const uint8_t *take_block(struct lane *lane)
{
    lane->next += BLOCK;
    return lane->next - BLOCK;
}

static void run_one(struct lane *lane)
{
    struct state state = lane->state;
    while (has_block(lane)) {
        const uint8_t *block = take_block(lane);
        struct state x = state;
#define STEP(...) step(&x, dxf_load32(block + WORD_OF(__VA_ARGS__) * 4), __VA_ARGS__)
        ALL_STEPS(STEP);
        state = added(state, x);
    }
    const uint32_t words[] = {state.a, state.b, state.c, state.d};
    for (size_t i = 0; i < DXF_COUNT(words); i++)
        dxf_store32(lane->job->result + i * 4, words[i]);
    lane->job = NULL;
}

/* Until either has no block left. */
static void run_two(struct lane *first, struct lane *second)
{
    while (has_block(first) && has_block(second)) {
        const uint8_t *block = take_block(first);
        const uint8_t *other = take_block(second);
        struct state x = first->state;
        struct state y = second->state;
#define STEP_BOTH(...)                                                                             \
    (STEP(__VA_ARGS__), step(&y, dxf_load32(other + WORD_OF(__VA_ARGS__) * 4), __VA_ARGS__))
        ALL_STEPS(STEP_BOTH);
        first->state = added(first->state, x);
        second->state = added(second->state, y);
    }
}

/* Gives a lane that is free or done its next job, if there is one. */
static void refill(struct lane *lane, struct dxf_md5_job **next, const struct dxf_md5_job *end)
{
    if (lane->job)
        run_one(lane);
    if (*next != end)
        start(lane, (*next)++);
}

#ifdef DXF_HAS_VECTORS

struct columns {
    _Alignas(BLOCK) uint32_t a[LANES], b[LANES], c[LANES], d[LANES];
    const uint8_t *blocks[LANES]; /* each moves on as it is hashed */
};

static struct state column(const struct columns *columns, size_t lane)
{
    return (struct state){columns->a[lane], columns->b[lane], columns->c[lane], columns->d[lane]};
}

static void set_column(struct columns *columns, size_t lane, struct state state)
{
    columns->a[lane] = state.a;
    columns->b[lane] = state.b;
    columns->c[lane] = state.c;
    columns->d[lane] = state.d;
}

/* A compiler turns this into shuffles. Only little-endian processors get here. */
DXF_ALWAYS_INLINE void transpose(struct columns *columns, size_t count,
                                 uint32_t words[WORDS][LANES])
{
    uint32_t blocks[LANES][WORDS];
    for (size_t lane = 0; lane < count; lane++) {
        memcpy(blocks[lane], columns->blocks[lane], BLOCK);
        columns->blocks[lane] += BLOCK;
    }
    for (size_t lane = 0; lane < count; lane++) {
#define MOVE(round, quarter, turn)                                                                 \
    words[4 * (quarter) + (turn)][lane] = blocks[lane][4 * (quarter) + (turn)]
        ROUND(MOVE, 0);
    }
}

#define VECTOR_BITS 256
#define FOR_VECTORS DXF_FOR_256_BITS
#define SIZED(name) name##256
#include "container/md5_vectors.h"

#define VECTOR_BITS 512
#define FOR_VECTORS DXF_FOR_512_BITS
#define SIZED(name) name##512
#include "container/md5_vectors.h"

static const uint8_t idle[IDLE_BLOCKS * BLOCK] = {0};

/* Gives a column its lane's next blocks, and returns how many: fewer than TURNS. */
static size_t feed(struct columns *columns, size_t index, struct lane *lane)
{
    if (!has_block(lane)) {
        columns->blocks[index] = idle;
        return IDLE_BLOCKS;
    }
    size_t count = DXF_MIN((size_t)(lane->end - lane->next) / BLOCK, TURNS - 1);
    columns->blocks[index] = lane->next;
    lane->next += count * BLOCK;
    return count;
}

/* Until few lanes are busy, which means that every job has been started. */
static void run_many(struct lane *lanes, size_t width, struct dxf_md5_job **next,
                     const struct dxf_md5_job *end)
{
    /* For each turn to come, the lanes that have then hashed what they were fed. */
    uint32_t hungry[TURNS] = {(uint32_t)(DXF_BIT(width) - 1)};
    struct columns columns = {0};
    for (size_t i = 0; i < LANES; i++)
        columns.blocks[i] = idle;
    size_t busy = 0;
    for (size_t turn = 0;; turn = (turn + 1) % TURNS) {
        for (uint32_t left = hungry[turn]; left; left &= left - 1) {
            size_t i = dxf_lowest_bit(left);
            struct lane *lane = &lanes[i];
            if (!has_block(lane)) {
                busy -= lane->job != NULL;
                lane->state = column(&columns, i);
                refill(lane, next, end);
                busy += lane->job != NULL;
                set_column(&columns, i, initial);
            }
            hungry[(turn + feed(&columns, i, lane)) % TURNS] |= 1U << i;
        }
        hungry[turn] = 0;
        if (busy <= FEW_LANES && *next == end)
            break;
        (width == LANES ? hash512 : hash256)(&columns);
    }
    for (size_t i = 0; i < width; i++) {
        lanes[i].state = column(&columns, i);
        if (lanes[i].job)
            lanes[i].next = columns.blocks[i];
    }
}

#endif

void dxf_md5(struct dxf_md5_job *jobs, size_t count)
{
    struct lane lanes[LANES];
    const struct dxf_md5_job *end = jobs + count;
    size_t width = count > FEW_LANES ? DXF_MAX(VECTOR_WIDTH / 16, 2) : 2;
    for (size_t i = 0; i < width; i++) {
        lanes[i].job = NULL;
        lanes[i].next = lanes[i].end = NULL;
        lanes[i].padding_left = 0;
    }

#ifdef DXF_HAS_VECTORS
    if (width > 2)
        run_many(lanes, width, &jobs, end);
#endif

    for (;;) {
        struct lane *busy[LANES];
        size_t busy_count = 0;
        for (struct lane *lane = lanes; lane < lanes + width; lane++) {
            if (!has_block(lane))
                refill(lane, &jobs, end);
            if (lane->job)
                busy[busy_count++] = lane;
        }
        if (busy_count >= 2)
            run_two(busy[0], busy[1]);
        else if (busy_count == 1)
            run_one(busy[0]);
        else
            return;
    }
}
