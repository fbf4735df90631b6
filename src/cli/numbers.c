#include "cli/numbers.h"

#include "cli/json.h"
#include "cli/names.h"
#include "cli/table.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Some bits of a number. What a module flag means can depend on the others. */
struct reading {
    uint64_t bits, number;
    bool is_module_flags;
};

static const struct dxf_feature_info *feature_of(struct reading reading, unsigned bit)
{
    return reading.is_module_flags ? dxf_feature_by_module_bit(bit, reading.number)
                                   : dxf_feature_by_bit(bit);
}

static json_t *names_json(struct reading reading)
{
    json_t *names = json_array();
    for (uint64_t bits = reading.bits; bits; bits &= bits - 1) {
        const struct dxf_feature_info *feature = feature_of(reading, dxf_lowest_bit(bits));
        names = json_appended(names, feature ? json_text(feature->name)
                                             : json_sprintf("bit %u", dxf_lowest_bit(bits)));
    }
    return names;
}

static void add_rows(struct table *table, enum style style, const char *label,
                     struct reading reading)
{
    for (uint64_t bits = reading.bits; bits; bits &= bits - 1) {
        unsigned bit = dxf_lowest_bit(bits);
        const struct dxf_feature_info *feature = feature_of(reading, bit);
        table_cell(table, style, label);
        table_printf(table, STYLE_PLAIN, "0x%" PRIx64, DXF_BIT(bit));
        table_cell(table, STYLE_CYAN, feature ? feature->name : "unknown");
        table_cell(table, STYLE_PLAIN, feature ? feature->trigger : "");
        table_end_row(table);
    }
}

static void explain_mismatch(struct text *out, const struct invocation *invocation,
                             uint64_t declared, uint64_t actual)
{
    struct reading missing = {actual & ~declared, actual, true};
    struct reading extra = {declared & ~actual, declared, true};
    struct reading both = {declared & actual, actual, true};
    if (invocation->format == FORMAT_JSON) {
        json_t *object = json_with_text(json_record(), "type", "mismatch");
        object = json_with(object, "declared", json_hex(declared));
        object = json_with(object, "actual", json_hex(actual));
        object = json_with(object, "missing", names_json(missing));
        object = json_with(object, "extra", names_json(extra));
        json_add_line(out, json_with(object, "both", names_json(both)));
        return;
    }
    text_printf(out,
                "%sThe module declares flags 0x%" PRIx64 ", and the validator computes 0x%" PRIx64
                ":\n",
                out->size ? "\n" : "", declared, actual);
    struct table table = {.color = invocation->color, .indent = 2};
    add_rows(&table, STYLE_RED, "missing", missing);
    add_rows(&table, STYLE_RED, "extra", extra);
    add_rows(&table, STYLE_PLAIN, "in both", both);
    table_finish(&table, out);
    if (declared != actual)
        display_wrapped(out, 0,
                        "The usual cause is a compiler and a validator (dxil.dll) from different "
                        "releases. Compile with -Vd and run 'dxflags check' on the result.");
}

/* NULL unless `at` starts with a number that fits; else what follows it. */
static const char *read_number(const char *at, uint64_t *number)
{
    if (!isdigit((unsigned char)*at))
        return NULL;
    char *end;
    errno = 0;
    *number = strtoull(at, &end, starts_with_any_case(at, "0x") ? 16 : 10);
    return errno ? NULL : end;
}

/* Reads "KEY=N". A terminal or a log viewer may have put a line break around the sign. */
static const char *read_field(const char *at, const char *key, uint64_t *number)
{
    if (!starts_with_any_case(at, key))
        return NULL;
    at += strlen(key);
    return read_number(at + strspn(at, "= \t\r\n"), number);
}

size_t explain_mismatches(struct text *out, const struct invocation *invocation,
                          const char *message)
{
    size_t count = 0;
    for (const char *at = message; *at; at++) {
        uint64_t declared, actual;
        const char *rest = read_field(at, "declared", &declared);
        if (rest && read_field(rest + strspn(rest, ", \t\r\n"), "actual", &actual)) {
            explain_mismatch(out, invocation, declared, actual);
            count++;
        }
    }
    return count;
}

bool explain_number(struct text *out, const struct invocation *invocation, const char *word)
{
    uint64_t number;
    const char *rest = read_number(word, &number);
    if (!rest || *rest)
        return false;
    struct reading features = {number, number, false}, module_flags = {number, number, true};
    if (invocation->format == FORMAT_JSON) {
        json_t *object = json_with_text(json_record(), "type", "number");
        object = json_with(object, "value", json_hex(number));
        object = json_with(object, "as_feature_bits", names_json(features));
        json_add_line(out, json_with(object, "as_module_flags", names_json(module_flags)));
        return true;
    }
    text_printf(out, "%s%" PRIu64 " is 0x%" PRIx64 "%s\n", out->size ? "\n" : "", number, number,
                number ? ", which has two readings:" : ": no feature and no module flag.");
    struct table table = {.color = invocation->color, .indent = 2};
    add_rows(&table, STYLE_PLAIN, "in SFI0 or RDAT", features);
    add_rows(&table, STYLE_PLAIN, "as module flags", module_flags);
    table_finish(&table, out);
    return true;
}
