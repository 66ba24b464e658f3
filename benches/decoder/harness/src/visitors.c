/* Each function visits every operand of a module and stores the sum of its ids. It returns false on an error. */

#include <spirv-tools/libspirv.h>

#include "spirv_decoder.h"

bool sum_ids_with_c_decoder(const uint32_t *words, size_t word_count, uint32_t *scratch, size_t scratch_word_count,
                            uint64_t *id_sum) {
    spv_decoder decoder;
    spv_decoder_instruction instruction;
    uint64_t sum = 0;
    spv_decoder_init(&decoder, words, word_count, scratch, scratch_word_count);
    while (spv_decoder_next_instruction(&decoder, &instruction)) {
        spv_decoder_operands operands = spv_decoder_get_operands(&instruction);
        spv_decoder_operand operand;
        while (spv_decoder_next_operand(&operands, &operand)) {
            if (spv_decoder_is_id(&operand)) sum += operand.words[0];
        }
    }
    *id_sum = sum;
    return decoder.error.status == SPV_DECODER_OK;
}

static spv_result_t add_ids(void *user_data, const spv_parsed_instruction_t *instruction) {
    uint64_t sum = 0;
    for (uint16_t index = 0; index < instruction->num_operands; ++index) {
        const spv_parsed_operand_t *operand = &instruction->operands[index];
        const bool is_id = operand->type >= SPV_OPERAND_TYPE_ID && operand->type <= SPV_OPERAND_TYPE_SCOPE_ID;
        if (is_id) sum += instruction->words[operand->offset];
    }
    *(uint64_t *)user_data += sum;
    return SPV_SUCCESS;
}

bool sum_ids_with_spirv_tools(const uint32_t *words, size_t word_count, uint64_t *id_sum) {
    static spv_context context;
    spv_diagnostic diagnostic = NULL;
    if (!context) context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    *id_sum = 0;
    const spv_result_t result = spvBinaryParse(context, id_sum, words, word_count, NULL, add_ids, &diagnostic);
    spvDiagnosticDestroy(diagnostic);
    return result == SPV_SUCCESS;
}
