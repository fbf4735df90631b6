#include "cli/commands.h"
#include "cli/entries.h"
#include "cli/numbers.h"
#include "cli/output.h"
#include "host/file.h"
#include "host/system.h"

#include <string.h>

/* Room for a whole build log. */
#define MAX_MESSAGE_SIZE ((size_t)256 << 20)

static enum exit_status fail_no_numbers(void)
{
    return fail("found no 'Flags declared=N, actual=M' in the message; for any other complaint of "
                "the validator, compile with -Vd and run 'dxflags check' on the result");
}

static enum exit_status explain_word(struct text *out, const struct invocation *invocation,
                                     const char *word)
{
    if (named_entries(out, invocation, word) || explain_number(out, invocation, word))
        return STATUS_CLEAN;
    if (strpbrk(word, " \n=:"))
        return fail_no_numbers();
    return fail_unknown("feature, rule, diagnostic or release", word,
                        dxf_suggest(word, DXF_NAMES_REQUIREMENTS | DXF_NAMES_RULES |
                                              DXF_NAMES_DIAGNOSTICS | DXF_NAMES_RELEASES));
}

/* A message pasted without quotes arrives as many operands. */
static enum exit_status explain_operands(struct text *out, const struct invocation *invocation,
                                         struct text *message)
{
    struct strings words = invocation->operands;
    for (size_t i = 0; i < words.count; i++)
        text_printf(message, "%s ", words.at[i]);
    if (message->failed)
        return fail_out_of_memory();
    if (explain_mismatches(out, invocation, message->data) > 0)
        return STATUS_CLEAN;
    for (size_t i = 0; i < words.count; i++)
        if (explain_word(out, invocation, words.at[i]) != STATUS_CLEAN)
            return STATUS_USAGE;
    return STATUS_CLEAN;
}

static enum exit_status explain_input(struct text *out, const struct invocation *invocation,
                                      struct text *message)
{
    if (invocation->operands.count == 0 && host_is_terminal(stdin))
        return fail("explain needs a name, a number or a message; see 'dxflags help explain'");
    struct dxf_error error;
    if (!host_read_text("-", MAX_MESSAGE_SIZE, message, &error))
        return fail("standard input: %s", error.message);
    if (explain_mismatches(out, invocation, text_string(message)) > 0)
        return STATUS_CLEAN;

    while (message->size && strchr(" \t\n", message->data[message->size - 1]))
        text_truncate(message, message->size - 1);
    const char *word = text_string(message) + strspn(text_string(message), " \t\n");
    return *word ? explain_word(out, invocation, word)
                 : fail("standard input is empty; see 'dxflags help explain'");
}

static enum exit_status run_explain(const struct invocation *invocation)
{
    struct strings words = invocation->operands;
    bool reads_input = words.count == 0 || (words.count == 1 && strcmp(words.at[0], "-") == 0);
    struct text out = {0}, message = {0};
    enum exit_status status = reads_input ? explain_input(&out, invocation, &message)
                                          : explain_operands(&out, invocation, &message);
    if (status == STATUS_CLEAN)
        output_text(&out);
    text_free(&out);
    text_free(&message);
    return status;
}

const struct command explain_command = {
    .name = "explain",
    .operands = "[NAME|NUMBER|MESSAGE]...",
    .most_operands = SIZE_MAX,
    .accepts = ACCEPTS_JSON,
    .summary = "Describe a name, or decode the numbers in a validator message",
    .details = "Describe a feature, rule, diagnostic or DXC release in full. Given the validator's "
               "'Flags must match usage' message, as operands or on standard input, name the flags "
               "that are missing and extra. A bare number is read both as feature bits and as "
               "module flags.",
    .examples = "dxflags explain TiledResources\n"
                "dxflags explain \"Flags declared=16, actual=524304\"\n"
                "dxc -T cs_6_6 blur.hlsl 2>&1 | dxflags explain",
    .run = run_explain,
};
