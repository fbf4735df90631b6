/* Containers at any offset in other data. */
#include "inputs/forms.h"
#include "inputs/guess.h"

#include <inttypes.h>
#include <stdio.h>

/* The container's header, as far as telling one from chance needs it. */
enum {
    MAGIC_SIZE = 4,
    VERSION_OFFSET = 20,
    SIZE_OFFSET = 24,
    PART_COUNT_OFFSET = 28,
    PART_TABLE_OFFSET = 32,
    PART_HEADER_SIZE = 8,
    MAX_PARTS = 256
};

/* Padding up to this size after a lone container does not make its file a pack. */
#define MAX_PADDING ((size_t)64 << 10)
#define MAX_DOUBTFUL 64

enum evidence {
    EVIDENCE_NONE,     /* the four letters, as code or text may hold them */
    EVIDENCE_DOUBTFUL, /* a damaged container, if the file holds other containers */
    EVIDENCE_FIRM
};

struct pack {
    struct scanner *scanner;
    size_t count;
    /* Doubtful hits before the first firm one. */
    uint64_t doubtful[MAX_DOUBTFUL];
    size_t doubtful_count;
};

static enum evidence weigh(struct dxf_bytes bytes)
{
    bool has_version = bytes.size >= SIZE_OFFSET && load_word(bytes.data + VERSION_OFFSET) == 1;
    if (bytes.size < CONTAINER_PREFIX_SIZE)
        return has_version ? EVIDENCE_DOUBTFUL : EVIDENCE_NONE;
    /* The first part starts where the table ends, which tells the count a second time. */
    uint32_t count = load_word(bytes.data + PART_COUNT_OFFSET);
    uint32_t table_size = load_word(bytes.data + PART_TABLE_OFFSET) - PART_TABLE_OFFSET;
    bool has_count = count - 1 < MAX_PARTS;
    bool has_table = table_size % 4 == 0 && table_size / 4 - 1 < MAX_PARTS;
    if (has_count && table_size == 4 * count)
        return has_version ? EVIDENCE_FIRM : EVIDENCE_DOUBTFUL;
    return has_version && (has_count || has_table) ? EVIDENCE_DOUBTFUL : EVIDENCE_NONE;
}

bool has_container_fields(struct dxf_bytes bytes)
{
    return weigh(bytes) == EVIDENCE_FIRM;
}

static uint8_t differs_from_magic(const uint8_t *at)
{
    return (at[0] ^ 'D') | (at[1] ^ 'X') | (at[2] ^ 'B') | (at[3] ^ 'C');
}

/* With no early exit, compilers turn this into vector instructions. Unlike memchr() for one
 * letter, it is as fast on any data. */
static bool block_has_magic(const uint8_t *block, size_t size)
{
    uint8_t least = 1;
    for (size_t i = 0; i < size; i++) {
        uint8_t difference = differs_from_magic(block + i);
        least = difference < least ? difference : least;
    }
    return least == 0;
}

/* The first offset below `limit` with some evidence of a container, or `limit`. */
static size_t find_hit(struct dxf_bytes bytes, size_t limit)
{
    enum {
        BLOCK_SIZE = 256
    };
    size_t end = bytes.size < MAGIC_SIZE ? 0 : DXF_MIN(limit, bytes.size - MAGIC_SIZE + 1);
    for (size_t block = 0; block < end; block += BLOCK_SIZE) {
        if (end - block >= BLOCK_SIZE && !block_has_magic(bytes.data + block, BLOCK_SIZE))
            continue;
        for (size_t at = block; at < DXF_MIN(end, block + BLOCK_SIZE); at++) {
            if (bytes.data[at] == 'D' && !differs_from_magic(bytes.data + at) &&
                weigh((struct dxf_bytes){bytes.data + at, bytes.size - at}) != EVIDENCE_NONE)
                return at;
        }
    }
    return limit;
}

size_t find_container(struct dxf_bytes bytes)
{
    return find_hit(bytes, bytes.size);
}

/* Reads in the container at the start of the window, only as far as its part table and its parts
 * agree: one damaged size must not cost that much memory. Gives dxf_container_size(). */
static size_t read_container(struct stream *stream, struct dxf_error *error)
{
    if (!stream_need(stream, PART_TABLE_OFFSET))
        return dxf_container_size(stream->window.data, stream->window.size, error);
    size_t size = DXF_MIN(load_word(stream->window.data + SIZE_OFFSET), DXF_MAX_SHADER_SIZE);
    size_t count = DXF_MIN(load_word(stream->window.data + PART_COUNT_OFFSET), MAX_PARTS);
    size_t end = PART_TABLE_OFFSET + 4 * count;
    for (size_t i = 0; i < count && stream_need(stream, end + PART_HEADER_SIZE); i++) {
        if (load_word(stream->window.data + PART_TABLE_OFFSET + 4 * i) != end)
            break;
        uint64_t part_size = PART_HEADER_SIZE + (uint64_t)load_word(stream->window.data + end + 4);
        if (end + part_size > size)
            break;
        end += (size_t)part_size;
    }
    stream_need(stream, end);
    return dxf_container_size(stream->window.data, stream->window.size, error);
}

/* The name counts the containers, because a rebuild moves them but seldom reorders them. */
static void emit_at(struct pack *pack, uint64_t offset, struct dxf_bytes container,
                    const char *damage)
{
    struct scanner *scanner = pack->scanner;
    struct label label = scan_label(scanner);
    text_printf(&scanner->path, "@0x%" PRIx64, offset);
    text_printf(&scanner->name, "@%zu", ++pack->count);
    if (container.size) {
        scan_emit_shader(scanner, container);
    } else {
        char problem[sizeof(struct dxf_error) + 32];
        snprintf(problem, sizeof problem, "a damaged container: %s", damage);
        scan_emit_problem(scanner, INPUT_BROKEN, problem);
    }
    scan_restore_label(scanner, label);
}

static void take_hit(struct pack *pack, struct stream *stream)
{
    struct dxf_error error;
    size_t size = read_container(stream, &error);
    struct dxf_bytes container = {stream->window.data, size};
    if (!container.size && stream_failed(stream)) {
        /* The failure is what cut it short, and is reported. */
    } else if (pack->count || stream->offset == 0 || weigh(stream->window) == EVIDENCE_FIRM) {
        for (size_t i = 0; i < pack->doubtful_count; i++)
            emit_at(pack, pack->doubtful[i], (struct dxf_bytes){0},
                    "the version, part count and part table in its header do not agree");
        pack->doubtful_count = 0;
        emit_at(pack, stream->offset, container, error.message);
    } else if (pack->doubtful_count < MAX_DOUBTFUL) {
        pack->doubtful[pack->doubtful_count++] = stream->offset;
    }
    stream_skip(stream, container.size ? container.size : MAGIC_SIZE);
}

static void search(struct pack *pack, struct stream *stream)
{
    while (stream_need(stream, CONTAINER_PREFIX_SIZE) || stream->window.size) {
        size_t limit = stream->window.size - (stream->ended ? 0 : CONTAINER_PREFIX_SIZE - 1);
        size_t hit = find_hit(stream->window, limit);
        stream_skip(stream, hit);
        if (hit < limit)
            take_hit(pack, stream);
    }
}

void scan_pack(struct scanner *scanner, struct stream *stream)
{
    search(&(struct pack){.scanner = scanner}, stream);
}

void scan_containers(struct scanner *scanner, struct stream *stream)
{
    size_t size = read_container(stream, NULL), end = size ? size : MAGIC_SIZE;
    bool is_alone = !stream_need(stream, (size ? size : stream->window.size) + MAX_PADDING);
    struct dxf_bytes rest = {stream->window.data + end, stream->window.size - end};
    if (!is_alone || find_container(rest) < rest.size) {
        struct pack pack = {.scanner = scanner};
        take_hit(&pack, stream);
        search(&pack, stream);
    } else if (!stream_failed(stream)) {
        scan_emit_shader(scanner, stream->window);
    }
}
