/* What the values of each kind of requirement mean to a diff, and how a lock file spells them. */
#ifndef DXF_DIFF_KINDS_H
#define DXF_DIFF_KINDS_H

#include "base/bytes.h"

#include <dxflags/report.h>

enum dxf_value_form {
    DXF_FORM_FLAG,    /* 0 or 1 */
    DXF_FORM_VERSION, /* 6.5 */
    DXF_FORM_RANGE,   /* 16-32 */
    DXF_FORM_MASK     /* 0x1f80 */
};

struct dxf_kind_info {
    const char *word; /* starts its row in a lock file */
    const char *name; /* of the kind's one requirement, or NULL if the row gives a name */
    enum dxf_value_form form;
    bool asks_of_device;
};

#define DXF_KIND_COUNT (DXF_KIND_VARIABLE + 1)
extern const struct dxf_kind_info dxf_kinds[DXF_KIND_COUNT];

/* A value as a set, which grows as the value asks for more. That lets one comparison serve flags,
 * versions, wave sizes and stage masks. */
uint64_t dxf_demands(enum dxf_kind kind, uint32_t value);

/* What `to` asks for that `from` does not. */
static inline uint64_t dxf_growth(enum dxf_kind kind, uint32_t from, uint32_t to)
{
    return dxf_demands(kind, to) & ~dxf_demands(kind, from);
}

void dxf_value_write(struct dxf_writer *out, enum dxf_value_form form, uint32_t value);
/* Moves `*text` past the value. */
bool dxf_value_read(const char **text, enum dxf_value_form form, uint32_t *value);

#endif
