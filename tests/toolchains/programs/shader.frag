#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_EXT_ray_query : require

layout(constant_id = 1) const int steps = 3;
layout(binding = 0) uniform sampler2D color_texture;
layout(binding = 1) buffer Counts { uint counts[]; };
layout(binding = 2) uniform accelerationStructureEXT scene;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

float get_weight(int step) {
    switch (step) {
    case 0: return 0.5;
    case 1: return float(double(uv.x) * 2.0lf);
    default: return sin(uv.y);
    }
}

void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0, 255, vec3(uv, 0), 0, vec3(1), 9);
    if (rayQueryProceedEXT(query) && uv.x > 0) discard;
    for (int step = 0; step < steps * 2; ++step) colour += textureLodOffset(color_texture, uv, 1, ivec2(1)) * get_weight(step);
    atomicAdd(counts[0], subgroupAdd(1u));
}
