#include <cstdio>

#include "spirv.hpp11"

int main() {
    using namespace spv;
    bool result, type;
    HasResultAndType(Op::OpLabel, &result, &type);
    constexpr auto aligned = (MemoryAccessMask::Aligned | MemoryAccessMask::Volatile) & ~MemoryAccessMask::Volatile;
    std::printf("%u %d %d %d %d %d %s %d %d\n", MagicNumber, int(Op::OpLoad), int(Dim::Dim3D), int(aligned),
                int(MemoryAccessShift::Aligned), int(Op::OpSDotKHR), DimToString(Dim::Dim3D), result, type);
}
