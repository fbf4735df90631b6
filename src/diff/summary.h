/* Sorts the changes of a diff into groups of like ones, and counts the shaders in each. */
#ifndef DXF_DIFF_SUMMARY_H
#define DXF_DIFF_SUMMARY_H

#include "base/map.h"

#include <dxflags/diff.h>

/* Start one as {.arena = arena}. */
struct dxf_summary {
    struct dxf_arena *arena;
    struct dxf_map index_by_key;
    DXF_VECTOR(struct dxf_change_group *) groups;
    dxf_indices last_counted; /* by group: the shader that was last counted in it, from 1 */
    uint32_t shaders;
};

/* Sets the `group` of each of one shader's changes, which must last as long as the arena. */
void dxf_summary_assign(struct dxf_summary *summary, struct dxf_arena *scratch,
                        const struct dxf_shader_change *shader, struct dxf_change *changes);

/* Counts one shader, once in each group that it has a change in. */
void dxf_summary_count(struct dxf_summary *summary, const struct dxf_shader_change *shader);

/* Puts the groups in order, and into the report. */
void dxf_summary_finish(struct dxf_summary *summary, struct dxf_differences *report);

#endif
