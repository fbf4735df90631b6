/* Comparing shaders, and lock files. Include <dxflags/dxflags.h>.
 *
 * A baseline is a set of named shaders, reduced to what they require. Fill it from shaders or from
 * a lock file, then write it as a lock file or compare it with another:
 *
 *     dxf_baseline_read_lock(shipped, text, size, NULL);
 *     dxf_baseline_add_shader(built, "lighting.dxil", shader, NULL);
 *     dxf_diff_open(shipped, built, DXF_PAIR_BY_NAME, &diff, NULL);
 *     bool safe = !dxf_diff_report(diff)->gaining_count && !dxf_diff_report(diff)->damaged_count;
 */
#ifndef DXFLAGS_DIFF_H
#define DXFLAGS_DIFF_H

#include <dxflags/common.h>
#include <dxflags/report.h>

typedef struct dxf_baseline dxf_baseline;
typedef struct dxf_diff dxf_diff;

/* `allocator` may be NULL. Once an addition has failed, a baseline lacks something, so every later
 * call with it gives that same error. */
DXF_API enum dxf_status dxf_baseline_create(const struct dxf_allocator *allocator,
                                            dxf_baseline **out, struct dxf_error *error);
/* Accepts NULL. */
DXF_API void dxf_baseline_close(dxf_baseline *baseline);

/* From now on, a shader whose name `is_excluded` is not added, from a lock file or otherwise. NULL
 * lets all in again. */
DXF_API void dxf_baseline_exclude(dxf_baseline *baseline,
                                  bool (*is_excluded)(void *user, const char *name), void *user);

/* Keeps nothing of the handle. One with DXF_DETAIL_VERDICT is DXF_E_ARGUMENT, which fails the
 * baseline. A damaged shader is added as such. Shaders that share a name, or
 * differ only in a closing "@12", are a pack: they pair by likeness and then by order. */
DXF_API enum dxf_status dxf_baseline_add_shader(dxf_baseline *baseline, const char *name,
                                                dxf_shader *shader, struct dxf_error *error);

/* The same in two steps, so that many threads can load while one adds. */
struct dxf_profile {
    const char *text;    /* what the shader requires; NULL if it could not be read */
    const char *problem; /* how it is damaged, or NULL */
};
enum dxf_basis {
    DXF_BASIS_DECLARED,
    DXF_BASIS_EXPECTED /* as if the container declared what the validator version computes */
};
DXF_API enum dxf_status dxf_shader_profile(dxf_shader *shader, enum dxf_basis basis,
                                           struct dxf_profile *out, struct dxf_error *error);
/* Copies all three. A diff shows `path`, or the name if that is NULL. */
DXF_API enum dxf_status dxf_baseline_add(dxf_baseline *baseline, const char *name, const char *path,
                                         const struct dxf_profile *profile,
                                         struct dxf_error *error);

/* The largest lock file, in bytes. */
#define DXF_MAX_LOCK_SIZE ((size_t)1 << 30)

/* Whether UTF-8 text starts as a lock file of any version does. */
DXF_API bool dxf_is_lock(const void *text, size_t size);
/* Adds the shaders of a lock file. DXF_E_REFUSED means that its format is too new. */
DXF_API enum dxf_status dxf_baseline_read_lock(dxf_baseline *baseline, const void *text,
                                               size_t size, struct dxf_error *error);
/* DXF_E_REFUSED means that a shader is damaged, or that the text would be too large. */
DXF_API enum dxf_status dxf_baseline_write_lock(dxf_baseline *baseline, struct dxf_bytes *out,
                                                struct dxf_error *error);

enum dxf_change_cause {
    DXF_CHANGED_BY_CODE,       /* the code uses something else */
    DXF_CHANGED_BY_RULE,       /* the same use, under another validator version or release */
    DXF_CHANGED_BY_DECLARATION /* one side does not declare what its code calls for */
};
/* As in JSON: "code", "rule", "declaration". */
DXF_API const char *dxf_change_cause_name(enum dxf_change_cause cause);

/* One requirement, gained or lost. A function that is barred from one stage and freed from another
 * has one of each. */
struct dxf_change {
    const char *requirement;
    const char *label; /* a variable's name in the source, or NULL */
    enum dxf_kind kind;
    bool gained;
    bool undeclared; /* the values are what is needed, for the declared one did not move this way */
    bool advisory;   /* it is of no account to a device, as UsesDerivatives is */
    uint32_t old_value, new_value;
    enum dxf_change_cause cause;
    const char *rule; /* for DXF_CHANGED_BY_RULE; otherwise NULL */

    enum dxf_scope_kind scope;
    const char *scope_name, *scope_display_name; /* "" for the module */
    const struct dxf_change_group *group;        /* the line of the summary that counts it */
};

/* Changes that are alike: "412 shaders gain TiledResources: rule lod-clamp-not-tiled, 1.7 to 1.8".
 * Its example is in a function or subobject only if the modules of these shaders did not change in
 * the same way. */
struct dxf_change_group {
    struct dxf_change example;
    uint32_t old_validator, new_validator; /* for DXF_CHANGED_BY_RULE */
    size_t shader_count;
    size_t index; /* in the report's `groups` */
};

/* A function or subobject that only one side has. */
struct dxf_scope_change {
    enum dxf_scope_kind kind;
    const char *name, *display_name;
    bool added;
};

/* A shader that is changed, added, removed or damaged. An added one gains what no shader on the old
 * side had, and a removed one loses what none on the new side has. */
struct dxf_shader_change {
    const char *old_path, *new_path;       /* NULL on a side that lacks it */
    const char *old_problem, *new_problem; /* how that side is damaged, or NULL */
    const char *stage;                     /* or NULL */
    uint32_t old_validator, new_validator; /* 0 where there is none */
    const struct dxf_change *changes;      /* the module's come first */
    size_t change_count;
    const struct dxf_scope_change *scope_changes;
    size_t scope_change_count;
};

struct dxf_differences {
    const struct dxf_shader_change *shaders; /* by name */
    size_t shader_count;
    /* Advisory ones come last. Otherwise gains, then modules, then the widest come first. */
    const struct dxf_change_group *const *groups;
    size_t group_count;

    /* Each shader, or pair of shaders, counts in one of these. */
    size_t unchanged_count, changed_count, added_count, removed_count, damaged_count;
    size_t gaining_count; /* those with a gain that is not advisory */
};

enum dxf_pairing {
    DXF_PAIR_BY_NAME,
    /* The same, unless over twice as many shaders pair once their names lose their folders. For
     * sides that may not start at the same folder, such as an archive and a list of files. */
    DXF_PAIR_ANY_ROOT,
    DXF_PAIR_SINGLE_FILES /* if each side is all from one file, the names of the two do not count */
};

/* Both baselines must outlive the diff, which takes its memory from the old one's allocator. On
 * failure *out is NULL. */
DXF_API enum dxf_status dxf_diff_open(const dxf_baseline *old_side, const dxf_baseline *new_side,
                                      enum dxf_pairing pairing, dxf_diff **out,
                                      struct dxf_error *error);
/* The same for two loaded shaders, of which it keeps nothing. Their paths are "old" and "new". */
DXF_API enum dxf_status dxf_diff_open_shaders(dxf_shader *old_side, dxf_shader *new_side,
                                              dxf_diff **out, struct dxf_error *error);
DXF_API const struct dxf_differences *dxf_diff_report(const dxf_diff *diff);
/* Accepts NULL. */
DXF_API void dxf_diff_close(dxf_diff *diff);

#endif
