// Uses range-based `for` and the value readers. The implementation is in another translation unit.

#include <cassert>
#include <cstring>
#include <vector>

#include "spirv.hpp11"
#include "spirv_decoder.h"

static uint32_t make_first_word(spv::Op opcode, uint32_t word_count) {
    return word_count << 16 | static_cast<uint32_t>(opcode);
}

static std::vector<spv_decoder_operand> collect_literals(spv_decoder &decoder) {
    std::vector<spv_decoder_operand> literals;
    for (const spv_decoder_instruction &instruction : decoder) {
        for (const spv_decoder_operand &operand : instruction) {
            if (!spv_decoder_is_id(&operand)) literals.push_back(operand);
        }
    }
    return literals;
}

int main() {
    const std::vector<std::vector<uint32_t>> parts = {
        {spv::MagicNumber, spv::Version, 0, 9, 0},
        {make_first_word(spv::Op::OpName, 4), 1, 0x6e69616d, 0},
        {make_first_word(spv::Op::OpConstant, 4), 1, 2, 0xbfc00000},
        {make_first_word(spv::Op::OpConstant, 5), 3, 4, 0, 0xc0040000},
        {make_first_word(spv::Op::OpUndef, 2), 1},
        {make_first_word(spv::Op::OpCapability, 2), 1},
    };
    std::vector<uint32_t> words;
    for (const auto &part : parts) words.insert(words.end(), part.begin(), part.end());
    std::vector<uint32_t> scratch(spv_decoder_get_scratch_word_count(words.data(), words.size()));
    spv_decoder decoder;
    spv_decoder_init(&decoder, words.data(), words.size(), scratch.data(), scratch.size());

    const std::vector<spv_decoder_operand> literals = collect_literals(decoder);
    assert(literals.size() == 3);
    assert(decoder.error.status == SPV_DECODER_MISSING_OPERAND && decoder.error.offset == 20);

    char text[5];
    assert(spv_decoder_read_string(&literals[0], text, 5) == 4 && std::strcmp(text, "main") == 0);
    assert(spv_decoder_read_string(&literals[0], text, 3) == 4 && std::strcmp(text, "ma") == 0);
    float single_precision;
    double double_precision;
    uint64_t integer;
    assert(spv_decoder_read_float(&literals[1], &single_precision) && single_precision == -1.5f);
    assert(spv_decoder_read_double(&literals[2], &double_precision) && double_precision == -2.5);
    assert(spv_decoder_read_uint64(&literals[1], &integer) && integer == 0xbfc00000);
    assert(!spv_decoder_read_double(&literals[1], &double_precision));
    assert(!spv_decoder_read_float(&literals[2], &single_precision));
    assert(std::strcmp(spv_decoder_get_name(spv_decoder_find_opcode(61)), "OpLoad") == 0);
    assert(!spv_decoder_find_opcode(60000) && !spv_decoder_find_enumerant(SPV_DECODER_KIND_Dim, 99));
}
