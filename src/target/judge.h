/* Holding a shader's requirements against the targets and the denied features. */
#ifndef DXF_TARGET_JUDGE_H
#define DXF_TARGET_JUDGE_H

#include "target/policy.h"

void dxf_judge(const dxf_policy *policy, const char *path, struct dxf_findings *findings);

#endif
