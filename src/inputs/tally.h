/* Counts how often each key was met. All zero is empty. */
#ifndef DXF_INPUTS_TALLY_H
#define DXF_INPUTS_TALLY_H

#include <stddef.h>

struct tally {
    struct tally_slot *slots;
    size_t used, capacity;
};

/* The count with this meeting included, or 0 when memory ran out. Keys are told apart by a 64-bit
 * hash alone. */
size_t tally_add(struct tally *tally, const void *key, size_t size);
void tally_free(struct tally *tally);

#endif
