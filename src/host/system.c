#include "host/system.h"

#include <stdlib.h>

bool host_wants_color(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && host_is_terminal(stream);
}
