#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_flags_primitive_culling : require

layout(primitive_culling);
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) buffer Block { float distance; };

void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, gl_RayFlagsSkipAABBEXT, 255, vec3(0), 0, vec3(1), 9);
    if (rayQueryProceedEXT(query)) distance = rayQueryGetIntersectionTEXT(query, true);
}
