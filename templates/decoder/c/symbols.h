/* ---- The grammar ---- */

/* An out-of-range kind or set gets the empty table of `Unknown`. */
static size_t spv_decoder_get_kind_table_(spv_decoder_kind kind) {
    const size_t index = SPV_DECODER_CAST_(size_t, kind);
    return index < SPV_DECODER_KIND_COUNT ? index : 0;
}

static size_t spv_decoder_get_set_table_(spv_decoder_set set) {
    const size_t index = SPV_DECODER_CAST_(size_t, set);
    return SPV_DECODER_KIND_COUNT + (index < SPV_DECODER_SET_COUNT ? index : 0);
}

/* Stores the length of a range in `count`, and returns its start. */
static size_t spv_decoder_get_range_(size_t range_index, size_t *count) {
    *count = spv_decoder_ranges_[range_index].count;
    return spv_decoder_ranges_[range_index].start;
}

const spv_decoder_symbol *spv_decoder_find_opcode(uint32_t opcode) {
    return spv_decoder_find_symbol_(&spv_decoder_tables_[SPV_DECODER_OPCODE_TABLE_], opcode);
}

const spv_decoder_symbol *spv_decoder_find_enumerant(spv_decoder_kind kind, uint32_t value) {
    return spv_decoder_find_symbol_(&spv_decoder_tables_[spv_decoder_get_kind_table_(kind)], value);
}

const spv_decoder_symbol *spv_decoder_find_ext_inst(spv_decoder_set set, uint32_t number) {
    return spv_decoder_find_symbol_(&spv_decoder_tables_[spv_decoder_get_set_table_(set)], number);
}

spv_decoder_set spv_decoder_get_ext_inst_set(const spv_decoder_instruction *instruction) {
    return SPV_DECODER_CAST_(spv_decoder_set, instruction->context_ >> 16);
}

uint32_t spv_decoder_get_value(const spv_decoder_symbol *symbol) { return symbol->value; }

bool spv_decoder_is_type(const spv_decoder_symbol *symbol) { return (symbol->flags & SPV_DECODER_FLAG_TYPE_) != 0; }

bool spv_decoder_is_constant(const spv_decoder_symbol *symbol) {
    return (symbol->flags & SPV_DECODER_FLAG_CONSTANT_) != 0;
}

bool spv_decoder_is_terminator(const spv_decoder_symbol *symbol) {
    return (symbol->flags & SPV_DECODER_FLAG_TERMINATOR_) != 0;
}

const spv_decoder_operand_layout *spv_decoder_get_layout(const spv_decoder_symbol *symbol, size_t *count) {
    return &spv_decoder_layouts_[spv_decoder_get_range_(symbol->layout, count)];
}

const uint32_t *spv_decoder_get_capabilities(const spv_decoder_symbol *symbol, size_t *count) {
    return &spv_decoder_capabilities_[spv_decoder_get_range_(symbol->capabilities, count)];
}

spv_decoder_encoding spv_decoder_get_encoding(spv_decoder_kind kind) {
    return SPV_DECODER_CAST_(spv_decoder_encoding, spv_decoder_tables_[spv_decoder_get_kind_table_(kind)].encoding);
}

const spv_decoder_operand_layout *spv_decoder_get_bases(spv_decoder_kind kind, size_t *count) {
    const spv_decoder_table_ *table = &spv_decoder_tables_[spv_decoder_get_kind_table_(kind)];
    return &spv_decoder_layouts_[spv_decoder_get_range_(table->bases, count)];
}

#ifndef SPV_DECODER_NO_NAMES
SPV_DECODER_NOINLINE_ const spv_decoder_symbol *spv_decoder_find_name_(size_t table_index, const char *name) {
    const spv_decoder_range_ symbols = spv_decoder_tables_[table_index].symbols;
    size_t low = spv_decoder_symbols_[symbols.start].first_name;
    size_t high = spv_decoder_symbols_[symbols.start + symbols.count].first_name;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const int order = strcmp(name, spv_decoder_names_[spv_decoder_sorted_names_[middle].name]);
        if (order == 0) return &spv_decoder_symbols_[spv_decoder_sorted_names_[middle].symbol];
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return SPV_DECODER_NULL_;
}

const spv_decoder_symbol *spv_decoder_find_opcode_by_name(const char *name) {
    return spv_decoder_find_name_(SPV_DECODER_OPCODE_TABLE_, name);
}

const spv_decoder_symbol *spv_decoder_find_enumerant_by_name(spv_decoder_kind kind, const char *name) {
    return spv_decoder_find_name_(spv_decoder_get_kind_table_(kind), name);
}

const spv_decoder_symbol *spv_decoder_find_ext_inst_by_name(spv_decoder_set set, const char *name) {
    return spv_decoder_find_name_(spv_decoder_get_set_table_(set), name);
}

const char *spv_decoder_get_name(const spv_decoder_symbol *symbol) { return spv_decoder_names_[symbol->first_name]; }

const char *const *spv_decoder_get_aliases(const spv_decoder_symbol *symbol, size_t *count) {
    const size_t start = symbol->first_name + 1u;
    *count = symbol[1].first_name - start;
    return &spv_decoder_names_[start];
}

const char *const *spv_decoder_get_extensions(const spv_decoder_symbol *symbol, size_t *count) {
    return &spv_decoder_extensions_[spv_decoder_get_range_(symbol->extensions, count)];
}

const char *spv_decoder_get_kind_name(spv_decoder_kind kind) {
    return spv_decoder_table_names_[spv_decoder_get_kind_table_(kind)];
}

const char *spv_decoder_get_set_name(spv_decoder_set set) {
    return spv_decoder_table_names_[spv_decoder_get_set_table_(set)];
}
#endif
