/* The values that people write in a target. */
#ifndef DXF_TARGET_VALUES_H
#define DXF_TARGET_VALUES_H

#include "base/text.h"

/* "6", "6.6" or "12_0". */
struct dxf_number {
    uint32_t major, minor;
    bool has_minor;
};
bool dxf_parse_number(const char *text, struct dxf_number *out);

/* yes, true, on or 1, and their opposites. NULL is yes. */
bool dxf_parse_switch(const char *text, bool *out);
#define DXF_SWITCH_VALUES "yes or no"

/* The "6.6" of "sm6.6" or "SM_6.6" for the prefix "sm"; NULL unless a digit follows the prefix. */
const char *dxf_number_after(const char *name, const char *prefix);

/* `value` may be NULL. `expected` is as DXF_SWITCH_VALUES. */
void dxf_refuse_value(struct dxf_error *error, const char *name, const char *value,
                      const char *expected);
void dxf_refuse_conflict(struct dxf_error *error, const char *name);

#endif
