#include "inputs/exclude.h"

#include "host/file.h"

#include <string.h>

static bool ends_part(char character)
{
    return character == '\0' || host_is_separator(character);
}

/* Also skips "./", which says nothing. */
static const char *skip_separators(const char *at)
{
    while (host_is_separator(at[0]) || (at[0] == '.' && host_is_separator(at[1])))
        at++;
    return at;
}

static const char *next_part(const char *at)
{
    while (!ends_part(*at))
        at++;
    return skip_separators(at);
}

/* Past "[a-z]" or "[!a-z]" if it admits the character, else NULL. An open `[` means itself. */
static const char *match_class(const char *glob, char character)
{
    bool negated = glob[1] == '!' || glob[1] == '^', found = false;
    const char *first = glob + 1 + negated, *at = first;
    for (; !ends_part(*at) && (*at != ']' || at == first); at++) {
        char low = *at;
        if (at[1] == '-' && at[2] != ']' && !ends_part(at[2]))
            at += 2;
        found |= character >= low && character <= *at;
    }
    if (*at != ']')
        return character == '[' ? glob + 1 : NULL;
    return found != negated ? at + 1 : NULL;
}

/* Matches one character, and moves both past it. */
static bool match_character(const char **glob, const char **name)
{
    const char *after = NULL;
    bool any = **glob == '?';
    if (**glob == '[')
        after = match_class(*glob, **name);
    else if (any || **glob == **name)
        after = *glob + 1;
    if (!after)
        return false;
    *glob = after;
    do
        ++*name;
    while (any && (**name & 0xC0) == 0x80); /* the rest of a UTF-8 sequence */
    return true;
}

/* Only the last star is ever retried, which keeps the time polynomial. */
static bool part_matches(const char *glob, const char *name)
{
    const char *after_star = NULL, *retry = NULL;
    while (!ends_part(*name)) {
        if (*glob == '*') {
            after_star = ++glob;
            retry = name;
        } else if (!match_character(&glob, &name)) {
            if (!after_star)
                return false;
            glob = after_star;
            name = ++retry;
        }
    }
    return ends_part(glob[strspn(glob, "*")]);
}

/* The same over whole parts, with "**" for the star and one implied at the start. */
static bool path_matches(const char *glob, const char *path, const char *from)
{
    const char *after_star = glob, *retry = path;
    while (*path) {
        if (glob[0] == '*' && glob[1] == '*' && ends_part(glob[2])) {
            after_star = glob = next_part(glob);
            retry = path;
            if (!*glob)
                return true;
        } else if (*glob && part_matches(glob, path)) {
            glob = next_part(glob);
            path = next_part(path);
            if (!*glob && path > from)
                return true;
        } else {
            glob = after_star;
            path = retry = next_part(retry);
        }
    }
    return false;
}

bool is_excluded(const struct input_request *request, const char *path, size_t from)
{
    for (size_t i = 0; i < request->exclude_count; i++) {
        if (path_matches(skip_separators(request->excludes[i]), skip_separators(path), path + from))
            return true;
    }
    return false;
}

bool is_name_excluded(const struct input_request *request, const char *name)
{
    if (!request->exclude_count)
        return false;
    /* The two marks may also be part of the file's own name, so each is tried as its end. */
    struct text file = {0};
    text_add_string(&file, name);
    bool excluded = is_excluded(request, name, 0);
    for (size_t end = file.size; !excluded && end-- > 0 && name[end] != '/';) {
        if (name[end] == '@' || name[end] == '#') {
            text_truncate(&file, end);
            excluded = is_excluded(request, text_string(&file), 0);
        }
    }
    text_free(&file);
    return excluded;
}
