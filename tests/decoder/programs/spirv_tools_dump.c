/* Prints the operands that spvBinaryParse finds in a module, in the format of the example dump_operands. */

#include <spirv-tools/libspirv.h>

#define SPV_DECODER_IMPLEMENTATION
#include "module_file.h"

static spv_result_t print_instruction(void *user_data, const spv_parsed_instruction_t *instruction) {
    (void)user_data;
    printf("%d", instruction->opcode);
    for (uint16_t index = 0; index < instruction->num_operands; ++index) {
        const spv_parsed_operand_t *operand = &instruction->operands[index];
        const bool is_id = operand->type >= SPV_OPERAND_TYPE_ID && operand->type <= SPV_OPERAND_TYPE_SCOPE_ID;
        printf(" %d:%d:%s", operand->offset, operand->num_words, is_id ? "id" : "literal");
    }
    putchar('\n');
    return SPV_SUCCESS;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    module_file module = read_module(argv[1]);
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_diagnostic diagnostic = NULL;
    if (spvBinaryParse(context, NULL, module.words, module.word_count, NULL, print_instruction, &diagnostic)) {
        exit_with_error(argv[1], diagnostic->error);
    }
    spvContextDestroy(context);
    free_module(&module);
    return 0;
}
