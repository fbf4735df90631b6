#include "flags/releases.h"

#include "base/bytes.h"
#include "base/text.h"
#include "dxil/constants.h"

const struct dxf_release_info dxf_releases[DXF_RELEASE_COUNT] = {
#define VALIDATOR DXF_VERSION
#define RELEASE(symbol, name, validator, commit) {name, validator, commit},
#include "flags/releases.def"
};

enum {
    SHORTEST_COMMIT = 8
};

const struct dxf_release_info *dxf_release_at(size_t index)
{
    return index < DXF_RELEASE_COUNT ? &dxf_releases[index] : NULL;
}

static size_t count_digits(const char *text, bool in_hex)
{
    const char *at = text;
    while ((*at >= '0' && *at <= '9') || (in_hex && *at >= 'a' && *at <= 'f'))
        at++;
    return (size_t)(at - text);
}

/* How much of "1.8.2505.32" is the "1.8.2505" that its patch releases share; 0 for other text. */
static size_t series_length(const char *text)
{
    size_t length = 0;
    for (int part = 0; part < 3; part++) {
        size_t digits = count_digits(text + length, false);
        length += digits;
        if (part == 2)
            return digits == 4 ? length : 0;
        if (digits == 0 || text[length++] != '.')
            break;
    }
    return 0;
}

/* `word` starts a word of a longer text. */
static uint64_t releases_named_by(const char *word)
{
    /* In rows of one size, to be compared a word at a time. No series is shorter than a word. */
    static const uint8_t texts[][2][20] = {
#undef RELEASE
#define RELEASE(symbol, name, validator, commit) {commit, name},
#include "flags/releases.def"
    };
    _Static_assert(SHORTEST_COMMIT == sizeof(uint64_t), "one word must hold it");
    size_t series = series_length(word);
    if (!series && count_digits(word, true) < SHORTEST_COMMIT)
        return 0;
    uint64_t named = 0, start = dxf_load64((const uint8_t *)word);
    for (size_t i = 0; i < DXF_RELEASE_COUNT; i++) {
        const uint8_t *known = texts[i][series > 0];
        if (dxf_load64(known) == start && strncmp((const char *)known, word, series) == 0)
            named |= DXF_BIT(i);
    }
    return named;
}

uint64_t dxf_releases_named_in(const char *text)
{
    uint64_t named = 0;
    for (const char *at = text; *at; at++) {
        if (at != text && at[-1] != ' ' && at[-1] != '(')
            continue;
        uint64_t by_word = releases_named_by(at);
        if (by_word)
            named = named & by_word ? named & by_word : by_word;
    }
    return named;
}

const struct dxf_release_info *dxf_release_find(const char *name)
{
    if (!name)
        return NULL;
    name += name[0] == 'v' || name[0] == 'V';
    for (size_t i = 0; i < DXF_RELEASE_COUNT; i++) {
        if (dxf_name_equal(name, dxf_releases[i].name))
            return &dxf_releases[i];
    }
    uint64_t named = releases_named_by(name);
    return named ? &dxf_releases[dxf_newest_release(named)] : NULL;
}

uint64_t dxf_releases_for(uint32_t validator)
{
    uint64_t releases = 0;
    /* Row by row, so that the compiler folds the rows of one validator into one comparison. */
#undef RELEASE
#define RELEASE(symbol, name, own, commit)                                                         \
    releases |= (uint64_t)((own) >= validator) << DXF_RELEASE_##symbol;
#include "flags/releases.def"
    return releases;
}

uint64_t dxf_releases_that_know(uint32_t stamp)
{
    return stamp == DXF_UNVERSIONED ? DXF_ALL_RELEASES
                                    : dxf_releases_for(DXF_MIN(stamp, DXF_NEWEST_VALIDATOR));
}

enum dxf_release dxf_newest_release(uint64_t releases)
{
    for (int release = DXF_RELEASE_MAIN - 1; release >= 0; release--) {
        if (releases >> release & 1)
            return (enum dxf_release)release;
    }
    return DXF_RELEASE_MAIN;
}
