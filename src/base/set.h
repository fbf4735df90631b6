/* A set of up to 128 small numbers, held by value. */
#ifndef DXF_BASE_SET_H
#define DXF_BASE_SET_H

#include "base/compiler.h"

#include <stdbool.h>

#define DXF_SET_CAPACITY 128

struct dxf_set {
    uint64_t words[2];
};

/* An initializer for a constant. */
#define DXF_SET_WORD(word, member) ((uint64_t)((member) / 64 == (word)) << (member) % 64)
#define DXF_SET_OF_TWO(a, b)                                                                       \
    {                                                                                              \
        {                                                                                          \
            DXF_SET_WORD(0, a) | DXF_SET_WORD(0, b), DXF_SET_WORD(1, a) | DXF_SET_WORD(1, b)       \
        }                                                                                          \
    }

static inline bool dxf_set_has(struct dxf_set set, unsigned member)
{
    return (member < 64 ? set.words[0] : set.words[1]) >> (member & 63) & 1;
}

/* No word is picked by an index, so that a set can stay in registers. */
static inline struct dxf_set dxf_set_of(unsigned member, bool holds)
{
    uint64_t bit = (uint64_t)holds << (member & 63), is_high = 0 - (uint64_t)(member >> 6 & 1);
    return (struct dxf_set){{bit & ~is_high, bit & is_high}};
}

static inline bool dxf_set_is_empty(struct dxf_set set)
{
    return !(set.words[0] | set.words[1]);
}

static inline struct dxf_set dxf_set_union(struct dxf_set a, struct dxf_set b)
{
    return (struct dxf_set){{a.words[0] | b.words[0], a.words[1] | b.words[1]}};
}

static inline struct dxf_set dxf_set_intersection(struct dxf_set a, struct dxf_set b)
{
    return (struct dxf_set){{a.words[0] & b.words[0], a.words[1] & b.words[1]}};
}

static inline struct dxf_set dxf_set_without(struct dxf_set a, struct dxf_set b)
{
    return (struct dxf_set){{a.words[0] & ~b.words[0], a.words[1] & ~b.words[1]}};
}

/* The members of exactly one of the two. */
static inline struct dxf_set dxf_set_disagreement(struct dxf_set a, struct dxf_set b)
{
    return (struct dxf_set){{a.words[0] ^ b.words[0], a.words[1] ^ b.words[1]}};
}

static inline void dxf_set_add_if(struct dxf_set *set, unsigned member, bool holds)
{
    *set = dxf_set_union(*set, dxf_set_of(member, holds));
}

static inline void dxf_set_add(struct dxf_set *set, unsigned member)
{
    dxf_set_add_if(set, member, true);
}

static inline void dxf_set_flip(struct dxf_set *set, unsigned member)
{
    *set = dxf_set_disagreement(*set, dxf_set_of(member, true));
}

/* Removes and returns the lowest member of a set that is not empty. */
static inline unsigned dxf_set_take(struct dxf_set *set)
{
    unsigned member =
        set->words[0] ? dxf_lowest_bit(set->words[0]) : 64 + dxf_lowest_bit(set->words[1]);
    dxf_set_flip(set, member);
    return member;
}

#endif
