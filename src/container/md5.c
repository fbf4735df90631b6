#include "container/md5.h"

#include "base/bytes.h"

enum {
    BLOCK = 64,
    LENGTH_OFFSET = 56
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

/* `i` is a constant at every call, so the choices fold away. The terms with `b`, the newest value,
 * are added last. */
DXF_ALWAYS_INLINE void step(struct state *state, const uint8_t *block, unsigned i)
{
    static const uint8_t shifts[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    static const uint8_t first_word[4] = {0, 1, 5, 0};
    static const uint8_t word_stride[4] = {1, 5, 3, 7};
    unsigned round = i / 16;
    size_t word = (first_word[round] + word_stride[round] * i) % 16;
    uint32_t b = state->b;
    uint32_t c = state->c;
    uint32_t d = state->d;
    uint32_t sum = state->a + sines[i] + dxf_load32(block + word * 4);
    if (round == 0)
        sum += d ^ (b & (c ^ d));
    else if (round == 1)
        sum = sum + (c & ~d) + (b & d);
    else if (round == 2)
        sum += b ^ (c ^ d);
    else
        sum += c ^ (b | ~d);
    unsigned shift = shifts[round][i % 4];
    *state = (struct state){d, b + (sum << shift | sum >> (32 - shift)), b, c};
}

#define STEPS_4(one, i) one(i), one((i) + 1), one((i) + 2), one((i) + 3)
#define STEPS_16(one, i)                                                                           \
    STEPS_4(one, i), STEPS_4(one, (i) + 4), STEPS_4(one, (i) + 8), STEPS_4(one, (i) + 12)
#define STEPS_64(one) (STEPS_16(one, 0), STEPS_16(one, 16), STEPS_16(one, 32), STEPS_16(one, 48))

static struct state added(struct state x, struct state y)
{
    return (struct state){x.a + y.a, x.b + y.b, x.c + y.c, x.d + y.d};
}

static struct state hash_blocks(struct state state, const uint8_t *data, size_t count)
{
    for (; count; count--, data += BLOCK) {
        struct state next = state;
#define STEP(i) step(&next, data, i)
        STEPS_64(STEP);
        state = added(state, next);
    }
    return state;
}

/* Hashes the input from block `done` on, then the padding. */
static void finish(struct dxf_md5_job *job, struct state state, size_t done)
{
    size_t size = job->input.size;
    size_t tail = size % BLOCK;
    state = hash_blocks(state, job->input.data + done * BLOCK, size / BLOCK - done);

    uint8_t padded[2 * BLOCK] = {0};
    size_t blocks = tail < LENGTH_OFFSET ? 1 : 2;
    uint8_t *last = padded + (blocks - 1) * BLOCK;
    bool standard = job->padding == DXF_MD5_STANDARD;
    uint8_t *tail_start = padded + (!standard && blocks == 1 ? 4 : 0);
    memcpy(tail_start, job->input.data + size - tail, tail);
    tail_start[tail] = 0x80;

    uint32_t n = (uint32_t)size;
    bool debug = job->padding == DXF_MD5_DEBUG_DIGEST;
    if (standard) {
        dxf_store32(last + LENGTH_OFFSET, n << 3);
        dxf_store32(last + LENGTH_OFFSET + 4, n >> 29);
    } else {
        dxf_store32(last, debug ? n << 4 | 15 : n << 3);
        dxf_store32(last + BLOCK - 4, debug ? n << 2 | 0x10000000 : n << 1 | 1);
    }
    state = hash_blocks(state, padded, blocks);

    const uint32_t words[] = {state.a, state.b, state.c, state.d};
    for (size_t i = 0; i < DXF_COUNT(words); i++)
        dxf_store32(job->result + i * 4, words[i]);
}

void dxf_md5(struct dxf_md5_job *job)
{
    finish(job, initial, 0);
}

void dxf_md5_pair(struct dxf_md5_job *first, struct dxf_md5_job *second)
{
    struct state x = initial;
    struct state y = initial;
    size_t shared = DXF_MIN(first->input.size, second->input.size) / BLOCK;
    for (size_t block = 0; block < shared; block++) {
        const uint8_t *x_data = first->input.data + block * BLOCK;
        const uint8_t *y_data = second->input.data + block * BLOCK;
        struct state next_x = x;
        struct state next_y = y;
#define STEP_BOTH(i) step(&next_x, x_data, i), step(&next_y, y_data, i)
        STEPS_64(STEP_BOTH);
        x = added(x, next_x);
        y = added(y, next_y);
    }
    finish(first, x, shared);
    finish(second, y, shared);
}
