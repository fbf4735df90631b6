#include "target/values.h"

#include "base/error.h"

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool take_digits(const char **text, uint32_t *out)
{
    const int most_digits = 6;
    int count = 0;
    for (*out = 0; is_digit(**text) && count < most_digits; ++*text, count++)
        *out = *out * 10 + (uint32_t)(**text - '0');
    return count > 0;
}

bool dxf_parse_number(const char *text, struct dxf_number *out)
{
    *out = (struct dxf_number){0};
    if (!text || !take_digits(&text, &out->major))
        return false;
    out->has_minor = *text == '.' || *text == '_';
    text += out->has_minor;
    return (!out->has_minor || take_digits(&text, &out->minor)) && *text == '\0';
}

bool dxf_parse_switch(const char *text, bool *out)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    *out = true;
    for (size_t i = 0; text && !strpbrk(text, "-_") && i < DXF_COUNT(words); i++) {
        if (dxf_name_equal(text, words[i])) {
            *out = i % 2;
            return true;
        }
    }
    return !text;
}

const char *dxf_number_after(const char *name, const char *prefix)
{
    const char *rest = dxf_name_after(name, prefix);
    rest = rest ? rest + strspn(rest, "_- ") : NULL;
    return rest && is_digit(*rest) ? rest : NULL;
}

void dxf_refuse_value(struct dxf_error *error, const char *name, const char *value,
                      const char *expected)
{
    if (value)
        dxf_error_set(error, DXF_E_ARGUMENT, "%s cannot be '%.40s': give %s", name, value,
                      expected);
    else
        dxf_error_set(error, DXF_E_ARGUMENT, "%s needs a value after '=': give %s", name, expected);
}

void dxf_refuse_conflict(struct dxf_error *error, const char *name)
{
    dxf_error_set(error, DXF_E_ARGUMENT, "%s was given another value earlier", name);
}
