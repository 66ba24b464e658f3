#include <cstdio>

#include "spirv/unified1/spirv.hpp11"

int main() { std::printf("%u\n", static_cast<unsigned>(spv::Op::OpWaveShuffleACME)); }
