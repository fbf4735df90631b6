/* Holds each part that bears on requirements against the bitcode: which parts there are, the
 * program header, HASH, PSV0, the signatures and RDAT. The feature bits of SFI0 and of RDAT's
 * function rows are left to mismatch.h. */
#ifndef DXF_CHECK_PARTS_H
#define DXF_CHECK_PARTS_H

#include "check/dxil.h"
#include "parts/source.h"

struct dxf_parts_source dxf_parts_source(const struct dxf_dxil *dxil,
                                         const struct dxf_expectation *expectation);

/* The release rules that could change the parts of this container other than through an answer. */
struct dxf_set dxf_parts_variants(const struct dxf_dxil *dxil);

/* Only adds diagnostics, so that it can be tried with one expectation after another. */
void dxf_parts_check(struct dxf_findings *findings, const struct dxf_dxil *dxil,
                     const struct dxf_expectation *expectation);

/* In how many bits the stored RDAT differs from the expected one; UINT32_MAX if in size. Where no
 * release fits, this tells which wrote the part before it was damaged. A word of zeros may have
 * been wiped, so it speaks for no release. */
uint32_t dxf_parts_distance(const struct dxf_dxil *dxil, const struct dxf_expectation *expectation);

#endif
