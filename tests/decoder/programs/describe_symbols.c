/* Answers queries about the grammar. describe_symbols.rs prints the same text.
**
** Each line of standard input is TABLE INDEX NAME. TABLE is `core`, `kind` or `set`, and INDEX selects the kind or set.
** The table `info` describes the kind itself. */

#define SPV_DECODER_IMPLEMENTATION
#include "spirv_decoder.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_layout(const spv_decoder_operand_layout *layout, size_t count) {
    static const char *const quantifiers[] = {"", "?", "*"};
    for (size_t index = 0; index < count; ++index) {
        printf(" %s%s", spv_decoder_get_kind_name((spv_decoder_kind)layout[index].kind),
               quantifiers[layout[index].quantifier]);
    }
}

static void print_symbol(const spv_decoder_symbol *symbol) {
    size_t count;
    printf("%s %" PRIu32 " %d%d%d |", spv_decoder_get_name(symbol), spv_decoder_get_value(symbol),
           spv_decoder_is_type(symbol), spv_decoder_is_constant(symbol), spv_decoder_is_terminator(symbol));
    const char *const *aliases = spv_decoder_get_aliases(symbol, &count);
    for (size_t index = 0; index < count; ++index) printf(" %s", aliases[index]);
    printf(" |");
    const spv_decoder_operand_layout *layout = spv_decoder_get_layout(symbol, &count);
    print_layout(layout, count);
    printf(" |");
    const uint32_t *capabilities = spv_decoder_get_capabilities(symbol, &count);
    for (size_t index = 0; index < count; ++index) printf(" %" PRIu32, capabilities[index]);
    printf(" |");
    const char *const *extensions = spv_decoder_get_extensions(symbol, &count);
    for (size_t index = 0; index < count; ++index) printf(" %s", extensions[index]);
}

static void print_kind(spv_decoder_kind kind) {
    static const char *const encodings[] = {
        "Unknown",   "Id",      "Word",     "String", "TypedNumber", "ExtInstNumber", "SpecConstantOpcode",
        "ValueEnum", "BitEnum", "Composite"};
    size_t count;
    const spv_decoder_operand_layout *bases = spv_decoder_get_bases(kind, &count);
    printf("%s %s", spv_decoder_get_kind_name(kind), encodings[spv_decoder_get_encoding(kind)]);
    print_layout(bases, count);
}

/* Finds a symbol by name, and checks that its value leads to the same symbol. */
static const spv_decoder_symbol *find_symbol(const char *table, unsigned long index, const char *name) {
    const spv_decoder_symbol *by_name, *by_value;
    if (strcmp(table, "core") == 0) {
        by_name = spv_decoder_find_opcode_by_name(name);
        by_value = by_name ? spv_decoder_find_opcode(spv_decoder_get_value(by_name)) : NULL;
    } else if (strcmp(table, "kind") == 0) {
        by_name = spv_decoder_find_enumerant_by_name((spv_decoder_kind)index, name);
        by_value = by_name ? spv_decoder_find_enumerant((spv_decoder_kind)index, spv_decoder_get_value(by_name)) : NULL;
    } else {
        by_name = spv_decoder_find_ext_inst_by_name((spv_decoder_set)index, name);
        by_value = by_name ? spv_decoder_find_ext_inst((spv_decoder_set)index, spv_decoder_get_value(by_name)) : NULL;
    }
    if (by_name != by_value) abort();
    return by_name;
}

int main(void) {
    char table[8], index_text[16], name[256];
    while (scanf("%7s %15s %255s", table, index_text, name) == 3) {
        const unsigned long index = strtoul(index_text, NULL, 10);
        if (strcmp(table, "info") == 0) {
            print_kind((spv_decoder_kind)index);
        } else {
            const spv_decoder_symbol *symbol = find_symbol(table, index, name);
            if (symbol) print_symbol(symbol);
        }
        putchar('\n');
    }
    return 0;
}
