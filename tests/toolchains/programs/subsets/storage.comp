#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_realtime_clock : require
#extension GL_EXT_expect_assume : require
#pragma use_vulkan_memory_model

layout(buffer_reference) buffer Block { float sum; float16_t term; uint time; };
layout(push_constant) uniform Constants { Block block; };

void main() {
    assumeEXT(block.sum >= 0);
    atomicAdd(block.sum, float(block.term));
    atomicStore(block.time, clockRealtime2x32EXT().x, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
}
