#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_shader_subgroup_rotate : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(local_size_x = 32) in;
layout(binding = 0) buffer Block { int values[]; };

void main() {
    coopmat<int8_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> a = coopmat<int8_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA>(1);
    coopmat<int8_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB> b = coopmat<int8_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB>(2);
    coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> c;
    coopMatLoad(c, values, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    coopMatStore(coopMatMulAdd(a, b, c), values, subgroupRotate(0, 1), 16, gl_CooperativeMatrixLayoutRowMajor);
}
