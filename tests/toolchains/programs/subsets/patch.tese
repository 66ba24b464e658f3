#version 460

layout(triangles, fractional_odd_spacing, cw) in;

void main() {
    gl_Position = gl_in[0].gl_Position * gl_TessCoord.x * gl_TessLevelOuter[0];
}
