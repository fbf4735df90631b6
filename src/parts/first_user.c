#include "parts/first_user.h"

#include "base/map.h"

/* The users of one constant expression. */
struct contest {
    uint32_t last_function;
    bool has_listed_user;
};

struct chooser {
    const struct dxf_parts_source *source;
    struct dxf_map listed; /* pairs of a function and a resource's position, as RDAT has them */
    struct dxf_map constants;
    DXF_VECTOR(struct contest) contests;
};

static void read_listed(struct chooser *chooser)
{
    const struct dxf_parts_source *source = chooser->source;
    const struct dxf_ir *ir = source->module->ir;
    for (uint32_t function = 0, row = 0; source->stored && function < ir->functions.count;
         function++) {
        if (!ir->functions.at[function].blocks.count)
            continue;
        struct dxf_rdat_value resources = dxf_rdat_value(
            dxf_rdat_row(source->stored, DXF_PART_FUNCTIONS, row++), DXF_RDAT_RESOURCES);
        for (uint32_t i = 0; i < resources.count; i++) {
            const uint32_t pair[] = {function, dxf_rdat_item(&resources, i)};
            dxf_map_intern(source->arena, &chooser->listed, pair, sizeof pair, 0);
        }
    }
}

static bool is_listed(const struct chooser *chooser, uint32_t function, uint32_t position)
{
    const uint32_t pair[] = {function, position};
    return dxf_map_find(&chooser->listed, pair, sizeof pair) != DXF_NONE;
}

/* Bitcode repeats a constant in each function, so it goes by its type and its indices. */
static struct contest *contest_for(struct chooser *chooser, struct dxf_use use, uint32_t position)
{
    enum {
        MOST_INDICES = 8
    };
    struct dxf_arena *arena = chooser->source->arena;
    const struct dxf_ir *ir = chooser->source->module->ir;
    const struct dxf_ir_value *holder = &ir->values.at[use.holder];
    uint32_t key[2 + MOST_INDICES] = {position, holder->type};
    for (uint32_t i = 0;
         holder->kind != DXF_VALUE_GLOBAL && i < DXF_MIN(holder->parts.count, MOST_INDICES); i++) {
        const struct dxf_ir_value *part = &ir->values.at[dxf_ir_part(ir, holder->parts, i)];
        key[2 + i] = part->kind == DXF_VALUE_INTEGER ? (uint32_t)part->bits : DXF_NONE;
    }
    uint32_t index =
        dxf_map_intern(arena, &chooser->constants, key, sizeof key, chooser->contests.count);
    if (index == chooser->contests.count)
        DXF_APPEND(arena, chooser->contests, (struct contest){0});
    return index < chooser->contests.count ? &chooser->contests.at[index] : NULL;
}

/* Each constant needs a user that lists the resource, and can account for no more than one. */
static bool is_possible_choice(struct chooser *chooser, const dxf_use_list *uses, uint32_t position)
{
    uint32_t first_contest = chooser->contests.count;
    uint32_t winners = 0;
    for (uint32_t i = 0; i < uses->count; i++) {
        struct dxf_use use = uses->at[i];
        struct contest *contest =
            use.holder == DXF_NONE ? NULL : contest_for(chooser, use, position);
        if (!contest)
            continue;
        bool listed = is_listed(chooser, use.function, position);
        contest->last_function = use.function;
        contest->has_listed_user |= listed;
        /* A function's direct use comes first, and needs no constant to account for it. */
        winners += listed && (i == 0 || uses->at[i - 1].function != use.function);
    }
    bool possible = winners <= chooser->contests.count - first_contest;
    for (uint32_t i = first_contest; chooser->contests.at && i < chooser->contests.count; i++)
        possible &= chooser->contests.at[i].has_listed_user;
    return possible;
}

static void choose(struct chooser *chooser, dxf_use_list *uses, uint32_t position)
{
    bool as_listed = is_possible_choice(chooser, uses, position);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < uses->count; i++) {
        struct dxf_use use = uses->at[i];
        const struct contest *contest =
            use.holder == DXF_NONE ? NULL : contest_for(chooser, use, position);
        /* A use list starts with the newest use, which is most often in the last function. */
        if (!contest || (as_listed ? is_listed(chooser, use.function, position)
                                   : use.function == contest->last_function))
            uses->at[kept++] = use;
    }
    uses->count = kept;
}

void dxf_keep_first_users(const struct dxf_parts_source *source, struct dxf_uses *uses)
{
    struct chooser chooser = {source};
    read_listed(&chooser);
    for (uint32_t position = 0; position < source->module->resource_count; position++) {
        uint32_t global =
            source->module->resources[dxf_listed_resource(source->module, position)].global;
        if (global != DXF_NONE)
            choose(&chooser, &uses->of_global[global], position);
    }
}
