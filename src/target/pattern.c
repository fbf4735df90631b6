#include "target/pattern.h"

#include <string.h>

#define SLASHES "/\\"

static bool ends_name(char character)
{
    return character == '\0' || character == '/' || character == '\\';
}

static bool is_dot(const char *name)
{
    return name[0] == '.' && ends_name(name[1]);
}

/* Skips slashes, and the names "." among them. */
static const char *first_name(const char *text)
{
    text += strspn(text, SLASHES);
    while (is_dot(text))
        text += 1 + strspn(text + 1, SLASHES);
    return text;
}

static const char *next_name(const char *text)
{
    return first_name(text + strcspn(text, SLASHES));
}

static int lower_case(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static const char *next_character(const char *text)
{
    do
        text++;
    while ((*text & 0xC0) == 0x80);
    return text;
}

/* Here and below, going back to the last star is enough, so no pattern takes exponential time. */
static bool name_matches(const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (!ends_name(*name)) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
        } else if (*pattern == '?' || lower_case(*pattern) == lower_case(*name)) {
            name = *pattern++ == '?' ? next_character(name) : name + 1;
        } else if (after_star) {
            pattern = after_star;
            name = star_end = next_character(star_end);
        } else {
            return false;
        }
    }
    return ends_name(pattern[strspn(pattern, "*")]);
}

bool dxf_pattern_matches(const char *pattern, const char *path)
{
    bool is_anchored = ends_name(*pattern) || is_dot(pattern);
    pattern = first_name(pattern);
    path = first_name(path);
    const char *after_stars = is_anchored ? NULL : pattern;
    const char *stars_end = path;
    while (*pattern) {
        if (pattern[0] == '*' && pattern[1] == '*' && ends_name(pattern[2])) {
            after_stars = pattern = next_name(pattern);
            stars_end = path;
        } else if (*path && name_matches(pattern, path)) {
            pattern = next_name(pattern);
            path = next_name(path);
        } else if (*path && after_stars) {
            pattern = after_stars;
            path = stars_end = next_name(stars_end);
        } else {
            return false;
        }
    }
    return true;
}
