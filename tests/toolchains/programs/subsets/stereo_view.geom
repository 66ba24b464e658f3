#version 460
#extension GL_NV_viewport_array2 : require
#extension GL_NV_stereo_view_rendering : require

layout(points) in;
layout(points, max_vertices = 1) out;

void main() {
    gl_ViewportMask[0] = 1;
    gl_SecondaryPositionNV = gl_in[0].gl_Position;
    EmitVertex();
}
