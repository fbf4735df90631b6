/* What the commands share. They reach the library through <dxflags/dxflags.h> alone. */
#ifndef DXF_CLI_CLI_H
#define DXF_CLI_CLI_H

#include "inputs/inputs.h"

/* Of several, the highest wins. */
enum exit_status {
    STATUS_CLEAN,
    STATUS_FINDINGS,
    STATUS_USAGE
};

enum output_format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_HTML
};

struct strings {
    const char **at;
    size_t count;
};

/* The command line. Each command is given only options that it accepts. */
struct invocation {
    struct strings operands;
    struct strings targets, allowed, denied, excludes, pdb_folders;
    const char *output, *depfile, *release;
    uint32_t validator;
    enum dxf_reader reader;
    enum output_format format;
    unsigned jobs;
    bool werror, verbose, summary, sign, dead_code, add_missing;
    /* No options: a command that needs less than a whole report sets these. */
    enum dxf_detail detail;
    bool skip_advice;
    bool color;                /* standard output may be coloured */
    struct text *dependencies; /* for --depfile, or NULL: see depfile.h */
};

/* Options, in groups that a command accepts. */
enum accepts {
    ACCEPTS_INPUTS = 1 << 0,    /* -j, --exclude, --depfile */
    ACCEPTS_VERSIONS = 1 << 1,  /* --validator, --release */
    ACCEPTS_READER = 1 << 2,    /* --reader */
    ACCEPTS_POLICY = 1 << 3,    /* --target, --allow, --deny, --werror */
    ACCEPTS_JSON = 1 << 4,      /* --json, --format text|json */
    ACCEPTS_DOCUMENTS = 1 << 5, /* --format markdown|html */
    ACCEPTS_OUTPUT = 1 << 6,    /* -o, which is then required */
    ACCEPTS_VERBOSE = 1 << 7,
    ACCEPTS_SUMMARY = 1 << 8,
    ACCEPTS_SIGN = 1 << 9,
    ACCEPTS_DEAD_CODE = 1 << 10, /* --dead-code, --add-missing */
    ACCEPTS_PDB = 1 << 11
};

struct command {
    const char *name;     /* "check", "rdat dump" */
    const char *operands; /* "PATH..." */
    size_t fewest_operands, most_operands;
    unsigned accepts;
    const char *summary;  /* one line */
    const char *details;  /* a short paragraph for --help */
    const char *examples; /* one command line on each line */
    enum exit_status (*run)(const struct invocation *invocation);
};

#endif
