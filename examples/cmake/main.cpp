#include <cstdio>

#include "spirv.hpp11"

constexpr bool is_statement(acme::Op op) {
    constexpr bool T = true, F = false;
    switch (op) {
#define DECORATE_OP(answer, name) case acme::Op::name: return answer;
#include "statements.inc"
#undef DECORATE_OP
    default: return false;
    }
}

static_assert(is_statement(acme::Op::OpWaveShuffleACME) && !is_statement(acme::Op::OpName), "");

int main() { std::printf("%u\n", static_cast<unsigned>(acme::Op::OpWaveShuffleACME)); }
