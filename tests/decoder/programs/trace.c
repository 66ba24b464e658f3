/* Prints everything that the decoder reports about a batch of modules. trace.rs prints the same text.
**
** Standard input has, for each module: its word count, its scratch word count (0xffffffff for the documented size),
** and its words. Each buffer has its exact size, so that AddressSanitizer detects any overrun. */

#define SPV_DECODER_IMPLEMENTATION
#include "spirv_decoder.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_error(spv_decoder_error error) {
    if (error.status != SPV_DECODER_OK)
        printf("word %zu: %s\n", error.offset, spv_decoder_describe_status(error.status));
}

static void print_string(const spv_decoder_operand *operand) {
    const size_t length = spv_decoder_read_string(operand, NULL, 0);
    char *text = (char *)malloc(length + 1);
    spv_decoder_read_string(operand, text, length + 1);
    putchar('=');
    for (size_t index = 0; text[index]; ++index) printf("%02x", (unsigned char)text[index]);
    free(text);
}

static void print_operand(const spv_decoder_operand *operand) {
    static const char *const class_names[] = {"ResultType", "Result", "Id", "Literal", "Unknown"};
    int64_t number;
    printf(" %" PRIu32 ":%" PRIu32 ":%s:%s", operand->offset, operand->word_count, class_names[operand->operand_class],
           spv_decoder_get_kind_name(operand->kind));
    if (spv_decoder_get_encoding(operand->kind) == SPV_DECODER_ENCODING_STRING) {
        print_string(operand);
    } else if (spv_decoder_read_int64(operand, &number)) {
        printf("=%" PRId64, number);
    }
}

static void print_instructions(const uint32_t *words, size_t word_count, uint32_t *scratch, size_t scratch_word_count) {
    spv_decoder decoder;
    spv_decoder_instruction instruction;
    if (spv_decoder_init(&decoder, words, word_count, scratch, scratch_word_count)) {
        const spv_decoder_header header = decoder.header;
        printf("header %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32 " %d\n", header.version, header.generator,
               header.bound, header.schema, header.is_byte_swapped);
    }
    while (spv_decoder_next_instruction(&decoder, &instruction)) {
        spv_decoder_operands operands = spv_decoder_get_operands(&instruction);
        spv_decoder_operand operand;
        const spv_decoder_set set = spv_decoder_get_ext_inst_set(&instruction);
        printf("@%zu %" PRIu32, instruction.offset, instruction.opcode);
        if (set != SPV_DECODER_SET_Unknown) printf(" [%s]", spv_decoder_get_set_name(set));
        while (spv_decoder_next_operand(&operands, &operand)) print_operand(&operand);
        putchar('\n');
    }
    print_error(decoder.error);
}

static void change_id(void *user_data, uint32_t *id, spv_decoder_class operand_class) {
    (void)user_data;
    *id = *id * 3 + (uint32_t)operand_class;
}

int main(void) {
    uint32_t counts[2];
    while (fread(counts, sizeof counts, 1, stdin) == 1) {
        uint32_t *words = (uint32_t *)malloc(counts[0] * sizeof *words), checksum = 0;
        if (fread(words, sizeof *words, counts[0], stdin) != counts[0]) abort();
        const size_t scratch_word_count =
            counts[1] == UINT32_MAX ? spv_decoder_get_scratch_word_count(words, counts[0]) : counts[1];
        uint32_t *scratch = (uint32_t *)malloc(scratch_word_count * sizeof *scratch);

        puts("module");
        print_instructions(words, counts[0], scratch, scratch_word_count);
        puts("visit");
        print_error(spv_decoder_visit_ids(words, counts[0], scratch, scratch_word_count, change_id, NULL));
        for (size_t index = 0; index < counts[0]; ++index) checksum = checksum * 31 + words[index];
        printf("checksum %" PRIu32 "\n", checksum);
        free(words);
        free(scratch);
    }
    return 0;
}
