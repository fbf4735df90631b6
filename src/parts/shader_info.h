/* The records behind the shader info of an entry point in RDAT: the node and the stage tables. */
#ifndef DXF_PARTS_SHADER_INFO_H
#define DXF_PARTS_SHADER_INFO_H

#include "dxil/module.h"
#include "rdat/writer.h"

/* The entry's stage must have a table. Returns the index of its record there. */
uint32_t dxf_add_shader_info(struct dxf_rdat_writer *writer, const struct dxf_entry *entry,
                             uint32_t group_shared_bytes);

#endif
