/* Prints one line per instruction: the opcode, then OFFSET:WORD_COUNT:CLASS for each operand. */

#define SPV_DECODER_IMPLEMENTATION
#define SPV_DECODER_NO_NAMES
#include "spirv_decoder.h"

#include <inttypes.h>

#include "module_file.h"

static const char *get_class_name(const spv_decoder_operand *operand) {
    if (spv_decoder_is_id(operand)) return "id";
    return operand->operand_class == SPV_DECODER_CLASS_LITERAL ? "literal" : "unknown";
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: dump_operands FILE\n", stderr);
        return 2;
    }
    module_file module = read_module(argv[1]);

    spv_decoder decoder;
    spv_decoder_instruction instruction;
    spv_decoder_init(&decoder, module.words, module.word_count, module.scratch, module.scratch_word_count);
    while (spv_decoder_next_instruction(&decoder, &instruction)) {
        spv_decoder_operands operands = spv_decoder_get_operands(&instruction);
        spv_decoder_operand operand;
        printf("%" PRIu32, instruction.opcode);
        while (spv_decoder_next_operand(&operands, &operand)) {
            printf(" %" PRIu32 ":%" PRIu32 ":%s", operand.offset, operand.word_count, get_class_name(&operand));
        }
        putchar('\n');
    }

    free_module(&module);
    if (fflush(stdout) != 0 || ferror(stdout)) exit_with_error("stdout", strerror(errno));
    return report_decoder_error(argv[1], decoder.error);
}
