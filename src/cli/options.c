#include "cli/options.h"

#include "cli/names.h"
#include "cli/output.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_JOBS 256
/* getopt_long() gives this plus its index for a long option, and 1 for an operand. */
#define FIRST_LONG_CODE 256
#define OPERAND_CODE 1

#define OWN(field) false, offsetof(struct arguments, field)
#define ONE(field) false, offsetof(struct arguments, invocation.field)
#define MANY(field) true, offsetof(struct arguments, invocation.field)

/* A choice lists its words in the order of its enum. */
static const struct option_info options[] = {
    {"output", 'o', ACCEPTS_OUTPUT, VALUE_PATH, ONE(output), "OUT",
     "write to this file, or - for standard output"},
    {"target", 0, ACCEPTS_POLICY, VALUE_PATH, MANY(targets), "TARGET",
     "fail shaders that this GPU cannot run: a level such as fl12_0+sm6.6 or vulkan1.3, a device "
     "dump or a target file"},
    {"allow", 0, ACCEPTS_POLICY, VALUE_FINDING, MANY(allowed), "ID", "accept this finding"},
    {"deny", 0, ACCEPTS_POLICY, VALUE_FINDING, MANY(denied), "ID",
     "make this finding or feature an error"},
    {"werror", 0, ACCEPTS_POLICY, VALUE_NONE, ONE(werror), NULL, "make every warning an error"},
    {"summary", 0, ACCEPTS_SUMMARY, VALUE_NONE, ONE(summary), NULL,
     "give the minimum spec of all shaders together"},
    {"pdb", 0, ACCEPTS_PDB, VALUE_PATH, MANY(pdb_folders), "DIR",
     "look for PDBs in this folder, or use this PDB"},
    {"sign", 0, ACCEPTS_SIGN, VALUE_NONE, ONE(sign), NULL, "give the result a valid digest"},
    {"dead-code", 0, ACCEPTS_DEAD_CODE, VALUE_NONE, ONE(dead_code), NULL,
     "also drop unused variables and functions"},
    {"add-missing", 0, ACCEPTS_DEAD_CODE, VALUE_NONE, ONE(add_missing), NULL,
     "also declare what is needed but missing"},
    {"validator", 0, ACCEPTS_VERSIONS, VALUE_VALIDATOR, ONE(validator), "VERSION",
     "answer as this validator would, such as 1.8"},
    {"release", 0, ACCEPTS_VERSIONS, VALUE_RELEASE, ONE(release), "RELEASE",
     "answer as this DXC would, such as 1.8.2505"},
    {"reader", 0, ACCEPTS_READER, VALUE_CHOICE, ONE(reader), "stream|llvm|both",
     "the bitcode reader; both compares the two"},
    {"json", 0, ACCEPTS_JSON, VALUE_NONE, OWN(json), NULL, "write JSON Lines"},
    {"format", 0, ACCEPTS_JSON, VALUE_CHOICE, ONE(format), "text|json|markdown|html",
     "the output format"},
    {"verbose", 'v', ACCEPTS_VERBOSE, VALUE_NONE, ONE(verbose), NULL, "leave nothing out"},
    {"jobs", 'j', ACCEPTS_INPUTS, VALUE_COUNT, ONE(jobs), "N",
     "use N threads (default: one per core)"},
    {"exclude", 0, ACCEPTS_INPUTS, VALUE_WORD, MANY(excludes), "GLOB", "skip paths that match"},
    {"depfile", 0, ACCEPTS_INPUTS, VALUE_PATH, ONE(depfile), "FILE",
     "list the files read, for Make or Ninja"},
    {"color", 0, 0, VALUE_CHOICE, OWN(color), "auto|always|never",
     "auto follows the terminal and NO_COLOR"},
    {"help", 'h', 0, VALUE_NONE, OWN(help), NULL, "show help"},
    {"version", 0, 0, VALUE_NONE, OWN(version), NULL, "show the version"},
};

const struct option_info *option_at(size_t index)
{
    return index < DXF_COUNT(options) ? &options[index] : NULL;
}

bool option_applies(const struct option_info *option, const struct command *command)
{
    return (option->group & ~command->accepts) == 0;
}

const char *option_placeholder(const struct option_info *option, const struct command *command)
{
    bool is_format = option->offset == offsetof(struct arguments, invocation.format);
    return is_format && !(command->accepts & ACCEPTS_DOCUMENTS) ? "text|json" : option->placeholder;
}

static enum exit_status append(struct strings *list, const char *string, int argc)
{
    if (!list->at)
        list->at = calloc((size_t)argc, sizeof *list->at);
    if (!list->at)
        return fail_out_of_memory();
    list->at[list->count++] = string;
    return STATUS_CLEAN;
}

static enum exit_status parse_choice(const struct option_info *option, const char *value,
                                     unsigned *choice)
{
    const char *words = option->placeholder;
    for (*choice = 0; *words; ++*choice) {
        size_t length = strcspn(words, "|");
        if (strlen(value) == length && starts_with_any_case(words, value))
            return STATUS_CLEAN;
        words += length + (words[length] != '\0');
    }
    return fail("--%s takes %s, not '%s'", option->name, option->placeholder, value);
}

static enum exit_status parse_jobs(const char *value, unsigned *jobs)
{
    char *end;
    unsigned long count = strtoul(value, &end, 10);
    if (*end || *value < '0' || *value > '9' || count > MAX_JOBS)
        return fail("-j takes a number of threads up to %d, not '%s'", MAX_JOBS, value);
    *jobs = (unsigned)count;
    return STATUS_CLEAN;
}

static enum exit_status parse_validator(const char *value, uint32_t *validator)
{
    *validator = validator_find(value);
    if (*validator)
        return STATUS_CLEAN;
    return fail("--validator takes a version from %s to %s, not '%s'%s",
                version_text(DXF_OLDEST_VALIDATOR).text, version_text(DXF_NEWEST_VALIDATOR).text,
                value, dxf_release_find(value) ? "; for a DXC release use --release" : "");
}

static enum exit_status parse_release(const char *value, const char **name)
{
    const struct dxf_release_info *release = dxf_release_find(value);
    if (!release && validator_find(value))
        return fail("'%s' is no DXC release; for a validator version use --validator", value);
    if (!release)
        return fail_unknown("DXC release", value, dxf_suggest(value, DXF_NAMES_RELEASES));
    *name = release->name;
    return STATUS_CLEAN;
}

static enum exit_status apply(struct arguments *arguments, const struct option_info *option,
                              const char *value, int argc)
{
    void *field = (char *)arguments + option->offset;
    arguments->given |= DXF_BIT(option - options);
    if (option->value == VALUE_NONE) {
        *(bool *)field = true;
        return STATUS_CLEAN;
    }
    if (!*value)
        return fail("--%s needs %s", option->name, option->placeholder);
    if (option->repeats)
        return append(field, value, argc);

    switch (option->value) {
    case VALUE_CHOICE:
        return parse_choice(option, value, field);
    case VALUE_COUNT:
        return parse_jobs(value, field);
    case VALUE_VALIDATOR:
        return parse_validator(value, field);
    case VALUE_RELEASE:
        return parse_release(value, field);
    default:
        *(const char **)field = value;
        return STATUS_CLEAN;
    }
}

static const struct option_info *option_for_code(int code)
{
    if (code >= FIRST_LONG_CODE)
        return &options[code - FIRST_LONG_CODE];
    for (size_t i = 0; code && i < DXF_COUNT(options); i++)
        if (options[i].letter == code)
            return &options[i];
    return NULL;
}

/* `word` is the argument that getopt_long() stopped at. */
static enum exit_status fail_bad_option(int code, const char *word)
{
    const struct option_info *known = option_for_code(optopt);
    if (known && code == ':')
        return fail("--%s needs %s", known->name, known->placeholder);
    if (known)
        return fail("--%s takes no value", known->name);

    char name[32];
    const char *bare = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(bare, "="), bare);
    struct nearest nearest = {.wanted = name};
    for (size_t i = 0; i < DXF_COUNT(options); i++)
        nearest_consider(&nearest, options[i].name);
    if (!nearest.name)
        return fail_unknown("option", word, NULL);
    char suggestion[sizeof name];
    snprintf(suggestion, sizeof suggestion, "--%s", nearest.name);
    return fail_unknown("option", word, suggestion);
}

enum exit_status arguments_parse(struct arguments *arguments, int argc, char **argv)
{
    /* "-" keeps operands in place whatever POSIXLY_CORRECT says, and ":" leaves errors to us. */
    char letters[sizeof "-:" + 2 * DXF_COUNT(options)] = "-:";
    size_t letter_count = strlen(letters);
    struct option long_options[DXF_COUNT(options) + 1] = {0};
    for (size_t i = 0; i < DXF_COUNT(options); i++) {
        bool takes_value = options[i].value != VALUE_NONE;
        long_options[i] =
            (struct option){options[i].name, takes_value ? required_argument : no_argument, NULL,
                            FIRST_LONG_CODE + (int)i};
        if (options[i].letter)
            letters[letter_count++] = options[i].letter;
        if (options[i].letter && takes_value)
            letters[letter_count++] = ':';
    }

    struct strings *operands = &arguments->invocation.operands;
    enum exit_status status = STATUS_CLEAN;
    while (status == STATUS_CLEAN) {
        const char *word = argv[optind];
        int code = getopt_long(argc, argv, letters, long_options, NULL);
        if (code == -1)
            break;
        const struct option_info *option = option_for_code(code);
        status = option                 ? apply(arguments, option, optarg, argc)
                 : code == OPERAND_CODE ? append(operands, optarg, argc)
                                        : fail_bad_option(code, word);
    }
    for (int i = optind; status == STATUS_CLEAN && i < argc; i++)
        status = append(operands, argv[i], argc);
    return status;
}

enum exit_status arguments_check(const struct arguments *arguments, const struct command *command)
{
    for (size_t i = 0; i < DXF_COUNT(options); i++)
        if (arguments->given & DXF_BIT(i) && !option_applies(&options[i], command))
            return fail("%s does not take --%s; see 'dxflags help %s'", command->name,
                        options[i].name, command->name);

    const struct invocation *invocation = &arguments->invocation;
    bool is_document = invocation->format == FORMAT_MARKDOWN || invocation->format == FORMAT_HTML;
    if (is_document && !(command->accepts & ACCEPTS_DOCUMENTS))
        return fail("%s writes only text or json", command->name);
    if (is_document && arguments->json)
        return fail("--json and --format ask for different formats");
    if (command->accepts & ACCEPTS_OUTPUT && !invocation->output)
        return fail("%s needs -o OUT", command->name);
    return STATUS_CLEAN;
}

void arguments_free(struct arguments *arguments)
{
    free(arguments->invocation.operands.at);
    for (size_t i = 0; i < DXF_COUNT(options); i++)
        if (options[i].repeats)
            free(((struct strings *)((char *)arguments + options[i].offset))->at);
}
