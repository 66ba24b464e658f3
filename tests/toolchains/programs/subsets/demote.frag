#version 460
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_fragment_shader_barycentric : require
#extension GL_EXT_debug_printf : require
#extension GL_ARB_sparse_texture2 : require
#extension GL_AMD_shader_trinary_minmax : require

layout(binding = 0) uniform sampler2D textures[];
layout(location = 0) flat in int index;
layout(location = 0) out vec4 colour;

void main() {
    if (!sparseTexelsResidentARB(sparseTextureARB(textures[nonuniformEXT(index)], gl_BaryCoordEXT.xy, colour))) demote;
    debugPrintfEXT("%f", min3(colour.r, colour.g, colour.b));
}
