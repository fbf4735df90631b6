/* Shaders in source text, as arrays. */
#include "host/error.h"
#include "inputs/forms.h"
#include "inputs/guess.h"
#include "inputs/lexer.h"

#include <stdlib.h>
#include <string.h>

#define SPIRV_HEADER_SIZE 20
/* In characters. */
#define PIECE_SIZE 8192

struct source {
    struct scanner *scanner;
    struct tally symbols;
    bool failed;
};

/* More than the magic number, or than a header, which a program that reads SPIR-V also has. */
static bool is_spirv_module(struct dxf_bytes array)
{
    if (array.size <= SPIRV_HEADER_SIZE ||
        dxf_identify(array.data, array.size) != DXF_CONTENT_SPIRV)
        return false;
    const uint8_t *version = array.data + 4; /* 0, 1, minor, 0 in either byte order */
    return version[0] == 0 && version[3] == 0 && (version[1] == 1 || version[2] == 1);
}

/* Functions and conditionals let a file use a symbol again. */
static void add_symbol(struct source *source, const char *symbol)
{
    struct scanner *scanner = source->scanner;
    size_t start = scanner->path.size;
    if (*symbol)
        text_printf(&scanner->path, "#%s", symbol);
    size_t uses = tally_add(&source->symbols, text_string(&scanner->path), scanner->path.size);
    source->failed |= uses == 0;
    if (uses > 1)
        text_printf(&scanner->path, "~%zu", uses);
    text_add_string(&scanner->name, text_string(&scanner->path) + start);
}

static void take_array(void *user, const char *symbol, struct dxf_bytes array)
{
    struct source *source = user;
    struct scanner *scanner = source->scanner;
    if (array.size <= SPIRV_HEADER_SIZE)
        return;
    bool is_spirv = is_spirv_module(array);
    size_t first = is_spirv ? 0 : find_container(array);
    bool lacks_magic = first == array.size && has_container_fields(array);
    if (first == array.size && !lacks_magic && array.size < DXF_MAX_SHADER_SIZE)
        return;

    struct label label = scan_label(scanner);
    struct stream stream = {.window = array, .ended = true};
    add_symbol(source, symbol);
    if (array.size == DXF_MAX_SHADER_SIZE)
        scan_emit_too_large(scanner, "an array");
    else if (is_spirv)
        scan_emit_shader(scanner, array);
    else if (lacks_magic)
        scan_emit_problem(scanner, INPUT_BROKEN, NO_MAGIC_PROBLEM);
    else if (first == 0)
        scan_containers(scanner, &stream);
    else
        scan_pack(scanner, &stream);
    scan_restore_label(scanner, label);
}

/* Gives the lexer the first `size` bytes of `text`, or a piece of them. Returns how many it took.
 * The copy is in one byte a character, and ends where the lexer must stop looking. */
static size_t feed(struct lexer *lexer, struct dxf_bytes text, size_t size,
                   enum host_encoding encoding)
{
    uint8_t piece[PIECE_SIZE + LEXER_LOOKAHEAD + 1];
    size_t width = encoding == HOST_UTF8 ? 1 : 2;
    size_t count = DXF_MIN(text.size / width, sizeof piece - 1);
    if (encoding == HOST_UTF8)
        memcpy(piece, text.data, count);
    for (size_t i = 0; encoding != HOST_UTF8 && i < count; i++) {
        unsigned unit = host_text_unit(text.data + 2 * i, encoding);
        piece[i] = (uint8_t)(unit < 0x80 ? unit : '?');
    }
    piece[count] = '\0';
    if (size < width)
        return size;
    return width * lexer_feed(lexer, piece, DXF_MIN(size / width, PIECE_SIZE));
}

/* Stops where the text turns out to be the head of a pack, such as an index in JSON. */
static void read_text(struct lexer *lexer, struct stream *stream)
{
    const size_t lookahead = 2 * (size_t)LEXER_LOOKAHEAD;
    size_t mark_size;
    enum host_encoding encoding = host_text_encoding(stream->window, &mark_size);
    stream_skip(stream, mark_size);
    while (stream_need(stream, 4 * lookahead) || stream->window.size) {
        struct dxf_bytes text = {stream->window.data, find_container(stream->window)};
        bool is_last = stream->ended || text.size < stream->window.size;
        if (!is_last && encoding == HOST_UTF8 && !looks_like_text(text))
            return;
        if (!is_last) /* a container's header may have begun */
            text.size -= CONTAINER_PREFIX_SIZE;
        size_t size = text.size - (is_last ? 0 : lookahead), done = 0;
        while (done < size)
            done += feed(lexer, (struct dxf_bytes){text.data + done, text.size - done}, size - done,
                         encoding);
        stream_skip(stream, done);
        if (is_last)
            return;
    }
}

void scan_source(struct scanner *scanner, struct stream *stream)
{
    struct source source = {.scanner = scanner};
    struct lexer lexer = {.found = take_array, .user = &source, .mode = AT_LINE_START};
    scanner->in_source = true;
    read_text(&lexer, stream);
    if (!stream_failed(stream))
        lexer_end_array(&lexer);
    scanner->in_source = false;
    if (lexer.failed || source.failed)
        host_fail_memory(&stream->error);
    free(lexer.array.data);
    tally_free(&source.symbols);
    scan_pack(scanner, stream);
}
