#version 460
#extension GL_EXT_multiview : require
#extension GL_ARB_shader_viewport_layer_array : require

void main() {
    gl_Position = vec4(gl_BaseVertex, gl_DrawID, gl_ViewIndex, 1);
    gl_ViewportIndex = 1;
}
