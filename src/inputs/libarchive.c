#include "inputs/libarchive.h"

#include "host/error.h"
#include "host/system.h"

#include <pthread.h>

#ifdef LIBARCHIVE_SONAME

static struct libarchive functions;
static bool loaded;

static host_function *find(void *library, const char *name)
{
    host_function *function = loaded ? host_find_function(library, name) : NULL;
    loaded = function != NULL;
    return function;
}

static void load(void)
{
    void *library = host_load_library(LIBARCHIVE_SONAME);
    loaded = library != NULL;
#define FIND(name)                                                                                 \
    functions.archive_##name = (__typeof__(archive_##name) *)find(library, "archive_" #name);
    LIBARCHIVE_FUNCTIONS(FIND)
}

const struct libarchive *libarchive_load(struct dxf_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (loaded)
        return &functions;
    host_fail(error, DXF_E_ARGUMENT,
              "reading an archive needs " LIBARCHIVE_SONAME ", which cannot be loaded");
    return NULL;
}

#else

const struct libarchive *libarchive_load(struct dxf_error *error)
{
#define LINK(name) archive_##name,
    static const struct libarchive functions = {LIBARCHIVE_FUNCTIONS(LINK)};
    (void)error;
    return &functions;
}

#endif
