#include "inputs/libarchive.h"

#include "host/error.h"

#ifdef LIBARCHIVE_SONAME

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static struct libarchive functions;
static bool loaded;

static void find(void *library, const char *name, void *function_pointer)
{
    void *address = loaded ? dlsym(library, name) : NULL;
    loaded = address != NULL;
    memcpy(function_pointer, &address, sizeof address);
}

static void load(void)
{
    void *library = dlopen(LIBARCHIVE_SONAME, RTLD_LAZY);
    loaded = library != NULL;
#define FIND(name) find(library, "archive_" #name, &functions.archive_##name);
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
