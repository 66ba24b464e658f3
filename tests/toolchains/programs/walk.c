/* Prints each instruction of a module, and fails if the tables are inconsistent with its word count or with each other. */
#include <stdio.h>

#include "spirv.h"

extern inline void SpvHasResultAndType(SpvOp, bool *, bool *);

static struct { const char *name; bool has_result, has_type; unsigned min_words; bool variadic; } table[1 << 16];
static unsigned words[1 << 20];

int main(void) {
#define SPV_INSTRUCTION(op, code, result, type, words, is_variadic) \
    table[code].name = #op, table[code].has_result = result, table[code].has_type = type, \
    table[code].min_words = words, table[code].variadic = is_variadic;
#include "spirv.inl"

    FILE *file = fopen("module.spv", "rb");
    size_t word_count = file ? fread(words, sizeof *words, sizeof words / sizeof *words, file) : 0;
    if (word_count < 5 || words[0] != SpvMagicNumber) return 2;

    for (size_t offset = 5; offset < word_count; offset += words[offset] >> SpvWordCountShift) {
        unsigned opcode = words[offset] & SpvOpCodeMask, size = words[offset] >> SpvWordCountShift;
        bool result, type;
        SpvHasResultAndType((SpvOp)opcode, &result, &type);
        if (!table[opcode].name || result != table[opcode].has_result || type != table[opcode].has_type) return 3;
        if (size < table[opcode].min_words || (size > table[opcode].min_words && !table[opcode].variadic)) return 4;
        if (result) printf("%%%u = ", words[offset + 1 + type]);
        puts(table[opcode].name);
    }
}
