/* The lowest level of the lock format: lines of words with blanks between them. Blanks between
 * double quotes are part of a word, and %XX stands for a byte, so any name is one word of ASCII. */
#ifndef DXF_DIFF_WORDS_H
#define DXF_DIFF_WORDS_H

#include "base/bytes.h"

#define DXF_ESCAPE_SIZE 3

/* Inline, because most texts are literals of a byte or two and every shader needs dozens. */
DXF_ALWAYS_INLINE void dxf_write_text(struct dxf_writer *out, const char *text)
{
    size_t size = strlen(text);
    if (size && DXF_RESERVE(out->arena, out->bytes, size)) {
        /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): more follows */
        memcpy(out->bytes.at + out->bytes.count, text, size);
        out->bytes.count += (uint32_t)size;
    }
}

void dxf_write_number(struct dxf_writer *out, uint32_t number, unsigned base);
/* Writes `prefix` as it is, and then `word` escaped. */
void dxf_write_word(struct dxf_writer *out, const char *prefix, const char *word);

/* Moves `*text` past the digits. False if there are none, or too many. */
bool dxf_read_number(const char **text, unsigned base, uint32_t *number);

struct dxf_words {
    struct dxf_arena *arena; /* gets the words */
    struct dxf_error *error;
    const char *at, *end;
    size_t line;
};

/* Starts on the first line that is neither blank nor a comment. `error` must not be NULL. */
struct dxf_words dxf_words_start(struct dxf_arena *arena, const void *text, size_t size,
                                 struct dxf_error *error);

/* Takes the next word of the line if it is `keyword`, in any letter case. */
bool dxf_words_accept(struct dxf_words *words, const char *keyword);
/* The next word of the line, unescaped. NULL if there is none, or on an error. */
const char *dxf_words_optional(struct dxf_words *words);
/* The same, where a missing word is an error: "expected WHAT". */
const char *dxf_words_required(struct dxf_words *words, const char *what);
/* Goes on to the next line that is neither blank nor a comment. A word left over is an error.
 * False after any error. */
bool dxf_words_end_line(struct dxf_words *words);

/* Sets "line N: ..." as the error, and is false. */
DXF_PRINTF(2, 3) bool dxf_words_fail(struct dxf_words *words, const char *format, ...);

#endif
