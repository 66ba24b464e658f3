/* ---- Table lookups ---- */

SPV_DECODER_NOINLINE_ const spv_decoder_symbol *spv_decoder_find_symbol_(const spv_decoder_table_ *table,
                                                                         uint32_t value) {
    const spv_decoder_symbol *symbol = &spv_decoder_symbols_[table->symbols.start];
    size_t count = table->symbols.count;
    while (count > 1) {
        const size_t half = count / 2;
        symbol += symbol[half].value <= value ? half : 0;
        count -= half;
    }
    return count == 1 && symbol->value == value ? symbol : SPV_DECODER_NULL_;
}

SPV_DECODER_NOINLINE_ uint32_t spv_decoder_find_sparse_step_(const spv_decoder_table_ *table, uint32_t value) {
    const spv_decoder_symbol *symbol = spv_decoder_find_symbol_(table, value);
    if (!symbol) return SPV_DECODER_UNKNOWN_STEP_;
    return symbol->first_step;
}

SPV_DECODER_INLINE_ uint32_t spv_decoder_find_step_(const spv_decoder_table_ *table, uint32_t value) {
    if (value < table->dense_steps.count) return spv_decoder_dense_steps_[table->dense_steps.start + value];
    return spv_decoder_find_sparse_step_(table, value);
}

uint32_t spv_decoder_find_opcode_step_(uint32_t opcode) {
    return spv_decoder_find_step_(&spv_decoder_tables_[SPV_DECODER_OPCODE_TABLE_], opcode);
}

uint32_t spv_decoder_find_enumerant_step_(uint32_t kind, uint32_t value) {
    return spv_decoder_find_step_(&spv_decoder_tables_[kind], value);
}

/* ---- Strings ---- */

/* Returns byte `index` of a string, or 0 past its `word_count` words. */
static char spv_decoder_get_byte_(const uint32_t *words, uint32_t word_count, size_t index) {
    if (index / 4 >= word_count) return 0;
    return SPV_DECODER_CAST_(char, words[index / 4] >> (index % 4 * 8) & 0xffu);
}

SPV_DECODER_NOINLINE_ bool spv_decoder_match_string_(const uint32_t *words, uint32_t word_count, const char *text,
                                                     bool is_prefix) {
    size_t index;
    for (index = 0; text[index]; ++index) {
        if (spv_decoder_get_byte_(words, word_count, index) != text[index]) return false;
    }
    return is_prefix || spv_decoder_get_byte_(words, word_count, index) == 0;
}

/* ---- The id map ----
**
** It holds imports, integer types wider than 32 bits, and the values of those types. `slots` starts with the buckets,
** and nodes follow. Each bucket is a digital search tree over the id's remaining bits, so an access visits at most 33
** nodes whichever ids a module uses. A link is the index of a node divided by 4, or 0. */

enum { SPV_DECODER_NODE_ID_, SPV_DECODER_NODE_RECORD_, SPV_DECODER_NODE_LINKS_, SPV_DECODER_NODE_SIZE_ = 4 };

/* A record has one of these tags in its high half, and a word count or set in its low half. */
enum { SPV_DECODER_TAG_TYPE_ = 1, SPV_DECODER_TAG_VALUE_, SPV_DECODER_TAG_SET_, SPV_DECODER_TAG_NON_SEMANTIC_SET_ };

SPV_DECODER_INLINE_ uint32_t *spv_decoder_get_node_(const spv_decoder_id_map_ *map, size_t link) {
    return &map->slots[link * SPV_DECODER_NODE_SIZE_];
}

/* Returns the link to the node of `id`, or the empty link where that node belongs. */
SPV_DECODER_INLINE_ uint32_t *spv_decoder_find_link_(const spv_decoder_id_map_ *map, uint32_t id) {
    uint32_t *link = &map->slots[id & ((1u << map->bucket_bits) - 1)];
    uint32_t path = id >> map->bucket_bits;
    for (; *link; path >>= 1) {
        uint32_t *node = spv_decoder_get_node_(map, *link);
        if (node[SPV_DECODER_NODE_ID_] == id) break;
        link = &node[SPV_DECODER_NODE_LINKS_ + (path & 1)];
    }
    return link;
}

SPV_DECODER_INLINE_ uint32_t spv_decoder_get_record_(const spv_decoder_id_map_ *map, uint32_t id) {
    const uint32_t link = *spv_decoder_find_link_(map, id);
    return link ? spv_decoder_get_node_(map, link)[SPV_DECODER_NODE_RECORD_] : 0;
}

/* Records the id at `words[offset]`, where `words` is an instruction. The first record of an id stays. */
static void spv_decoder_insert_record_(spv_decoder *decoder, const uint32_t *words, size_t offset, uint32_t tag,
                                       uint32_t payload) {
    spv_decoder_id_map_ *map = &decoder->ids_;
    uint32_t *link = spv_decoder_find_link_(map, words[offset]), *node;
    if (*link) return;
    if (map->capacity - map->length < SPV_DECODER_NODE_SIZE_) {
        spv_decoder_fail_(decoder, SPV_DECODER_SCRATCH_TOO_SMALL, words);
        return;
    }
    *link = SPV_DECODER_CAST_(uint32_t, map->length / SPV_DECODER_NODE_SIZE_);
    map->length += SPV_DECODER_NODE_SIZE_;
    node = spv_decoder_get_node_(map, *link);
    node[SPV_DECODER_NODE_ID_] = words[offset];
    node[SPV_DECODER_NODE_RECORD_] = tag << 16 | payload;
    node[SPV_DECODER_NODE_LINKS_] = node[SPV_DECODER_NODE_LINKS_ + 1] = 0;
}

SPV_DECODER_NOINLINE_ void spv_decoder_record_import_(spv_decoder *decoder, const uint32_t *words,
                                                      uint32_t word_count) {
    const spv_decoder_import_ *import_entry = spv_decoder_imports_;
    const bool is_non_semantic = spv_decoder_match_string_(words + 2, word_count - 2, "NonSemantic.", true);
    const char first_byte = spv_decoder_get_byte_(words + 2, word_count - 2, 0);
    /* The last entry is an empty prefix, which matches every name. */
    while ((import_entry->name[0] && import_entry->name[0] != first_byte) ||
           !spv_decoder_match_string_(words + 2, word_count - 2, import_entry->name, import_entry->is_prefix != 0)) {
        ++import_entry;
    }
    spv_decoder_insert_record_(decoder, words, 1,
                               is_non_semantic ? SPV_DECODER_TAG_NON_SEMANTIC_SET_ : SPV_DECODER_TAG_SET_,
                               import_entry->set);
}

/* Returns the instruction's context. For OpExtInst, that is the set in the high half and the first step of the extended
** instruction in the low half. For OpSwitch, it is the word count of a literal, or 0 if that is unknown. */
uint32_t spv_decoder_run_hooks_(spv_decoder *decoder, const uint32_t *words, uint32_t step_index) {
    const uint32_t word_count = words[0] >> 16, hooks = spv_decoder_steps_[step_index].hooks;
    spv_decoder_id_map_ *map = &decoder->ids_;
    uint32_t record;
    if (word_count < 3) return 0;
    if ((hooks & SPV_DECODER_HOOK_RESULT_TYPE_) && (map->wide_type_filter >> (words[1] & 63u) & 1u)) {
        record = spv_decoder_get_record_(map, words[1]);
        if (record >> 16 == SPV_DECODER_TAG_TYPE_) {
            /* An unknown instruction that starts with a wide type may or may not define a value of it. */
            spv_decoder_insert_record_(decoder, words, 2, SPV_DECODER_TAG_VALUE_,
                                       step_index == SPV_DECODER_UNKNOWN_STEP_ ? 0 : record & 0xffffu);
        }
    }
    if ((hooks & SPV_DECODER_HOOK_EXT_INST_) && word_count >= 5) {
        record = spv_decoder_get_record_(map, words[3]);
        if (record >> 16 == SPV_DECODER_TAG_NON_SEMANTIC_SET_) return record << 16 | SPV_DECODER_NON_SEMANTIC_STEP_;
        if (record >> 16 != SPV_DECODER_TAG_SET_) return SPV_DECODER_UNKNOWN_STEP_;
        return record << 16 |
               spv_decoder_find_step_(&spv_decoder_tables_[SPV_DECODER_KIND_COUNT + (record & 0xffffu)], words[4]);
    }
    if (hooks & SPV_DECODER_HOOK_SWITCH_) {
        record = spv_decoder_get_record_(map, words[1]);
        return record >> 16 == SPV_DECODER_TAG_VALUE_ ? record & 0xffffu : 1;
    }
    if ((hooks & SPV_DECODER_HOOK_TYPE_INT_) && words[2] > 32) {
        const uint32_t literal_word_count = (words[2] - 1) / 32 + 1;
        map->wide_type_filter |= UINT64_C(1) << (words[1] & 63u);
        spv_decoder_insert_record_(decoder, words, 1, SPV_DECODER_TAG_TYPE_,
                                   literal_word_count < 0xffffu ? literal_word_count : 0xffffu);
    }
    if (hooks & SPV_DECODER_HOOK_IMPORT_) spv_decoder_record_import_(decoder, words, word_count);
    return 0;
}

/* ---- Operands ---- */

static void spv_decoder_push_frame_(spv_decoder_stack_ *stack, uint32_t pending_bits, uint16_t kind,
                                    uint32_t resume_step) {
    size_t index;
    if (!pending_bits && resume_step == SPV_DECODER_RETURN_STEP_) return;
    for (index = SPV_DECODER_STACK_DEPTH_; index > 1; --index) stack->frames[index - 1] = stack->frames[index - 2];
    stack->frames[0].pending_bits = pending_bits;
    stack->frames[0].kind = kind;
    stack->frames[0].resume_step = SPV_DECODER_CAST_(uint16_t, resume_step);
}

/* Clears the lowest bit of `*bits`, which must not be 0, and returns the first step of its parameters. */
static uint32_t spv_decoder_take_lowest_bit_(uint16_t kind, uint32_t *bits) {
    uint32_t index = spv_decoder_tables_[kind].dense_steps.start, rest;
    for (rest = *bits; !(rest & 1); rest >>= 1) ++index;
    *bits &= *bits - 1;
    return spv_decoder_dense_steps_[index];
}

/* Returns the step that follows a finished list of parameters. The stack must not be empty. */
static uint32_t spv_decoder_resume_frame_(spv_decoder_stack_ *stack) {
    const uint32_t resume_step = stack->frames[0].resume_step;
    size_t index;
    if (stack->frames[0].pending_bits) {
        return spv_decoder_take_lowest_bit_(stack->frames[0].kind, &stack->frames[0].pending_bits);
    }
    for (index = 1; index < SPV_DECODER_STACK_DEPTH_; ++index) stack->frames[index - 1] = stack->frames[index];
    stack->frames[SPV_DECODER_STACK_DEPTH_ - 1].kind = 0;
    return resume_step;
}

static uint32_t spv_decoder_enter_mask_(spv_decoder_stack_ *stack, const spv_decoder_step_ *step, uint32_t mask) {
    const spv_decoder_table_ *table = &spv_decoder_tables_[step->kind];
    const uint32_t unknown_bits = mask & ~table->known_bits;
    /* The parameters of bits above an unknown bit have unknown offsets. */
    uint32_t bits = mask & table->parameter_bits & (unknown_bits ^ (unknown_bits - 1));
    uint32_t resume_step = step->next_step, first_step;
    if (unknown_bits) resume_step = SPV_DECODER_UNKNOWN_STEP_;
    if (!bits) return resume_step;
    first_step = spv_decoder_take_lowest_bit_(step->kind, &bits);
    spv_decoder_push_frame_(stack, bits, step->kind, resume_step);
    return first_step;
}

/* Returns the first step of an opcode in OpSpecConstantOp, which omits the result type and the result. */
static uint32_t spv_decoder_find_embedded_step_(uint32_t opcode) {
    uint32_t step_index = spv_decoder_find_opcode_step_(opcode);
    if (spv_decoder_steps_[step_index].hooks > SPV_DECODER_HOOK_RESULT_TYPE_) return SPV_DECODER_UNKNOWN_STEP_;
    while (spv_decoder_steps_[step_index].operand_class <= SPV_DECODER_CLASS_RESULT) {
        step_index = spv_decoder_steps_[step_index].next_step;
    }
    return step_index;
}

SPV_DECODER_INLINE_ spv_decoder_transition_ spv_decoder_make_transition_(uint32_t step, uint32_t next_step,
                                                                         uint32_t word_count, uint32_t status) {
    spv_decoder_transition_ transition;
    transition.step = SPV_DECODER_CAST_(uint16_t, step);
    transition.next_step = SPV_DECODER_CAST_(uint16_t, next_step);
    transition.word_count = SPV_DECODER_CAST_(uint16_t, word_count);
    transition.status = SPV_DECODER_CAST_(uint16_t, status);
    return transition;
}

/* Decodes the operand at `words`, where `word_count` words of the instruction remain. */
spv_decoder_transition_ spv_decoder_run_step_(spv_decoder_stack_ *stack, uint32_t step_index, const uint32_t *words,
                                              uint32_t word_count, uint32_t context) {
    const spv_decoder_step_ *step = &spv_decoder_steps_[step_index];
    uint32_t next_step, operand_word_count = 1;
    while (word_count == 0 || step->action == SPV_DECODER_ACTION_RETURN_) {
        if (step->is_required) return spv_decoder_make_transition_(0, 0, 0, SPV_DECODER_MISSING_OPERAND);
        if (!stack->frames[0].kind || step_index == SPV_DECODER_UNKNOWN_STEP_) {
            return spv_decoder_make_transition_(SPV_DECODER_UNKNOWN_STEP_, SPV_DECODER_UNKNOWN_STEP_, word_count, 0);
        }
        step_index = spv_decoder_resume_frame_(stack);
        step = &spv_decoder_steps_[step_index];
    }
    next_step = step->next_step;
    switch (step->action) {
    case SPV_DECODER_ACTION_STRING_:
        operand_word_count = spv_decoder_measure_string_(words, word_count);
        if (operand_word_count == 0) return spv_decoder_make_transition_(0, 0, 0, SPV_DECODER_UNTERMINATED_STRING);
        break;
    case SPV_DECODER_ACTION_TYPED_NUMBER_:
    case SPV_DECODER_ACTION_UNKNOWN_: operand_word_count = word_count; break;
    case SPV_DECODER_ACTION_VALUE_ENUM_:
        spv_decoder_push_frame_(stack, 0, step->kind, next_step);
        next_step = spv_decoder_find_enumerant_step_(step->kind, words[0]);
        break;
    case SPV_DECODER_ACTION_BIT_ENUM_: next_step = spv_decoder_enter_mask_(stack, step, words[0]); break;
    case SPV_DECODER_ACTION_EXT_INST_NUMBER_: next_step = spv_decoder_select_ext_inst_step_(step, context); break;
    case SPV_DECODER_ACTION_SPEC_CONSTANT_OPCODE_: next_step = spv_decoder_find_embedded_step_(words[0]); break;
    case SPV_DECODER_ACTION_SWITCH_LITERAL_:
        if (context > word_count) return spv_decoder_make_transition_(0, 0, 0, SPV_DECODER_MISSING_OPERAND);
        if (context == 0) {
            return spv_decoder_make_transition_(SPV_DECODER_UNKNOWN_STEP_, SPV_DECODER_UNKNOWN_STEP_, word_count, 0);
        }
        operand_word_count = context;
        break;
    default: break;
    }
    return spv_decoder_make_transition_(step_index, next_step, operand_word_count, 0);
}
