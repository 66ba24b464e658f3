#include <cstdio>

#include "spirv.hpp"

int main() {
    using namespace spv;
    bool result, type;
    HasResultAndType(OpLabel, &result, &type);
    const MemoryAccessMask aligned = (MemoryAccessAlignedMask | MemoryAccessVolatileMask) ^ MemoryAccessVolatileMask;
    std::printf("%u %d %d %d %d %d %s %d %d\n", MagicNumber, OpLoad, Dim3D, aligned, MemoryAccessAlignedShift, OpSDotKHR,
                DimToString(Dim3D), result, type);
}
