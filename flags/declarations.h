/* The facts of all that is not code: entry points, resources and subobjects. */
#ifndef DXF_FLAGS_DECLARATIONS_H
#define DXF_FLAGS_DECLARATIONS_H

#include "dxil/module.h"
#include "flags/facts.h"
#include "flags/features.h"

/* More UAV slots than this need 64UAVs. */
#define DXF_FEW_UAV_SLOTS 8

enum dxf_fact dxf_element_fact(enum dxf_signature_kind kind, const struct dxf_element *element);
struct dxf_summary dxf_entry_facts(const struct dxf_entry *entry);

/* Runs through a module's resources in order, starting from all zero. */
struct dxf_table_tally {
    uint64_t uav_slots, uav_records;
    struct dxf_summary tables, shared; /* as in struct dxf_code */
};
void dxf_tally_resource(const struct dxf_module *module, const struct dxf_resource *resource,
                        struct dxf_table_tally *tally);

/* The compiler options that show in the module flags. Nothing else records most of them. */
dxf_features dxf_module_options(const struct dxf_module *module);

/* What a subobject needs for itself, and what it gives each function of its module. */
struct dxf_summary dxf_subobject_facts(const struct dxf_subobject *subobject);
struct dxf_summary dxf_subobject_shared_facts(const struct dxf_subobject *subobject);

#endif
