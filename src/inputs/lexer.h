/* Finds the arrays of integers in C, C++ or Rust text, which may come in pieces. It knows no
 * types: any run of literals with commas between them is an array, of 32-bit words if one of them
 * does not fit a byte. So is a string. */
#ifndef DXF_INPUTS_LEXER_H
#define DXF_INPUTS_LEXER_H

#include "inputs/stream.h"

/* A token of up to this size is never split between two pieces. */
#define LEXER_LOOKAHEAD 256

enum lexer_mode {
    IN_CODE,
    IN_LINE_COMMENT, /* or in a directive, or in a line that `#if 0` disables */
    IN_BLOCK_COMMENT,
    IN_STRING,
    AT_LINE_START
};

struct identifier {
    char text[LEXER_LOOKAHEAD];
};

/* Start one with `found`, `user` and the mode AT_LINE_START. Free `array.data`. */
struct lexer {
    /* `symbol` is empty for a bare list. An array past the limit is cut off there. */
    void (*found)(void *user, const char *symbol, struct dxf_bytes array);
    void *user;
    enum lexer_mode mode;
    size_t disabled_depth; /* of conditionals, from the `#if 0` on */

    struct stream_memory array;
    size_t array_size;
    bool has_words, is_string, element_has_value, negate, failed;

    struct identifier symbol, last_identifier;
    bool symbol_is_settled, after_identifier, after_keyword, may_be_rust_symbol, in_byte_braces;
    size_t bracket_depth;
};

/* Reads the tokens that start in the first `size` bytes of `text`, and gives where the last ends.
 * `text` goes on up to a NUL, and for LEXER_LOOKAHEAD bytes unless it is the last piece. */
size_t lexer_feed(struct lexer *lexer, const uint8_t *text, size_t size);
/* Call it after the last piece. */
void lexer_end_array(struct lexer *lexer);

#endif
