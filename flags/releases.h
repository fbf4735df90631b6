/* DXC's releases, and masks with one bit for each. */
#ifndef DXF_FLAGS_RELEASES_H
#define DXF_FLAGS_RELEASES_H

#include "base/compiler.h"

#include <dxflags/tables.h>

/* Also the index for dxf_release_at(). */
enum dxf_release {
#define RELEASE(symbol, ...) DXF_RELEASE_##symbol,
#include "flags/releases.def"
#undef RELEASE
    DXF_RELEASE_COUNT
};

extern const struct dxf_release_info dxf_releases[DXF_RELEASE_COUNT];

#define DXF_RELEASES(first, last) (DXF_BIT(DXF_RELEASE_##last + 1) - DXF_BIT(DXF_RELEASE_##first))
#define DXF_ALL_RELEASES (DXF_BIT(DXF_RELEASE_COUNT) - 1)

/* Those whose own validator is this version or a later one. */
uint64_t dxf_releases_for(uint32_t validator);

/* Those that can have written a module with this stamp; for an unknown one, the newest. */
uint64_t dxf_releases_that_know(uint32_t stamp);

/* Those that a compiler's version string names, by number or by commit; 0 if none. */
uint64_t dxf_releases_named_in(const char *text);

/* `releases` must not be 0. A real release comes before `main`. */
enum dxf_release dxf_newest_release(uint64_t releases);

#endif
