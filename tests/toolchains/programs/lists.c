#include <stdio.h>

#define SPV_ENUMERANT(kind, name, value) enum { My##kind##_##name = value };
#define SPV_EXTENSION(name) enum { Has_##name = 1 };
#include "spirv.inl"

/* A duplicate opcode would be a duplicate case label, which does not compile. */
static const char *describe_opcode(int opcode) {
    switch (opcode) {
#define SPV_INSTRUCTION(name, code, result, type, words, is_variadic) case code: return #name " " #result #type #words #is_variadic;
#include "spirv.inl"
    }
    return "unknown";
}

int main(void) { printf("%d %d %d %s\n", MyDim_3D, MyMemoryAccess_Aligned, Has_SPV_KHR_ray_query, describe_opcode(61)); }
