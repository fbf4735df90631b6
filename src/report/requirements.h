/* The names of the Direct3D requirements that have a value, and not just a presence. */
#ifndef DXF_REPORT_REQUIREMENTS_H
#define DXF_REPORT_REQUIREMENTS_H

#define DXF_NAME_SHADER_MODEL "ShaderModel"
#define DXF_NAME_WAVE_SIZE "WaveSize"
#define DXF_NAME_STAGES "Stages"

#define DXF_WAVE_SIZE(minimum, maximum) ((0xFFFF & (minimum)) << 16 | (0xFFFF & (maximum)))

#endif
