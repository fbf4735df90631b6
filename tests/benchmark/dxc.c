/* DXC's validator, called in process. The argument is the path of libdxcompiler. Its interfaces are
 * COM's: an object starts with a pointer to its table of methods. */
#include "subject.h"

#include <dlfcn.h>
#include <string.h>

struct guid {
    uint32_t first;
    uint16_t second, third;
    uint8_t rest[8];
};

static const struct guid validator_class = {
    0x8CA3E215, 0xF728, 0x4CF3, {0x8C, 0xDD, 0x88, 0xAF, 0x91, 0x75, 0x87, 0xA1}};
static const struct guid validator_interface = {
    0xA6E82BD2, 0x1FD7, 0x4826, {0x98, 0x11, 0x28, 0x57, 0xE7, 0x97, 0xF4, 0x9A}};

struct unknown_methods {
    int32_t (*query_interface)(void *self, const struct guid *id, void **object);
    unsigned long (*add_reference)(void *self);
    unsigned long (*release)(void *self);
};

struct blob {
    const struct blob_methods {
        struct unknown_methods unknown;
        const void *(*data)(struct blob *self);
        size_t (*size)(struct blob *self);
    } * methods;
    struct dxf_bytes bytes;
};

struct result {
    const struct {
        struct unknown_methods unknown;
        int32_t (*status)(struct result *self, int32_t *status);
    } * methods;
};

static struct validator {
    const struct {
        struct unknown_methods unknown;
        int32_t (*validate)(struct validator *self, struct blob *shader, uint32_t flags,
                            struct result **result);
    } * methods;
} * validator;

static int32_t no_interface(void *self, const struct guid *id, void **object)
{
    (void)self;
    (void)id;
    *object = NULL;
    return (int32_t)0x80004002;
}

/* A blob outlives the call that it is passed to. */
static unsigned long keep(void *self)
{
    (void)self;
    return 1;
}

static const void *blob_data(struct blob *self)
{
    return self->bytes.data;
}

static size_t blob_size(struct blob *self)
{
    return self->bytes.size;
}

void subject_start(const char *argument)
{
    void *library = dlopen(argument, RTLD_NOW);
    void *symbol = library ? dlsym(library, "DxcCreateInstance") : NULL;
    if (!symbol)
        give_up(dlerror());
    int32_t (*create)(const struct guid *class_id, const struct guid *id,
                      struct validator **object);
    memcpy(&create, &symbol, sizeof create);
    if (create(&validator_class, &validator_interface, &validator) < 0)
        give_up("DXC has no validator");
}

size_t subject_pass(const struct dxf_bytes *containers, size_t count)
{
    static const struct blob_methods methods = {{no_interface, keep, keep}, blob_data, blob_size};
    size_t faults = 0;
    clock_start();
    for (size_t i = 0; i < count; i++) {
        struct blob blob = {&methods, containers[i]};
        struct result *result = NULL;
        int32_t status = validator->methods->validate(validator, &blob, 0, &result);
        if (result) {
            result->methods->status(result, &status);
            result->methods->unknown.release(result);
        }
        faults += status < 0;
    }
    clock_stop();
    return faults;
}
