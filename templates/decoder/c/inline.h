/* ---- Private: the inlined part of the decoder ----
**
** Operand layouts are compiled to a state machine. A step decodes one operand and names the next step. The functions
** below run the frequent steps, and call the implementation for the others. They pass it copies and never the
** address of an iterator, so that the compiler can keep the iterator in registers. */

enum {
    SPV_DECODER_ACTION_WORD_,
    SPV_DECODER_ACTION_STRING_,
    SPV_DECODER_ACTION_TYPED_NUMBER_,
    SPV_DECODER_ACTION_VALUE_ENUM_,
    SPV_DECODER_ACTION_BIT_ENUM_,
    SPV_DECODER_ACTION_EXT_INST_NUMBER_,
    SPV_DECODER_ACTION_SPEC_CONSTANT_OPCODE_,
    SPV_DECODER_ACTION_SWITCH_LITERAL_,
    SPV_DECODER_ACTION_RETURN_,
    SPV_DECODER_ACTION_UNKNOWN_
};

/* Bits in an instruction's first step: how the instruction reads or changes the id map. */
enum {
    SPV_DECODER_HOOK_RESULT_TYPE_ = 1,
    SPV_DECODER_HOOK_TYPE_INT_ = 2,
    SPV_DECODER_HOOK_IMPORT_ = 4,
    SPV_DECODER_HOOK_EXT_INST_ = 8,
    SPV_DECODER_HOOK_SWITCH_ = 16
};

enum { SPV_DECODER_RETURN_STEP_, SPV_DECODER_UNKNOWN_STEP_ };

/* Replaces a first step: the operands are those of the core grammar, which are ids. */
#define SPV_DECODER_NON_SEMANTIC_STEP_ 0xffffu

typedef struct spv_decoder_step_ {
    uint16_t kind;
    uint16_t next_step;
    uint8_t operand_class;
    uint8_t action;
    uint8_t is_required;
    uint8_t hooks;
} spv_decoder_step_;

/* The result of one step. A `word_count` of 0 ends the iteration with `status`. */
typedef struct spv_decoder_transition_ {
    uint16_t step;
    uint16_t next_step;
    uint16_t word_count;
    uint16_t status;
} spv_decoder_transition_;

extern const spv_decoder_step_ spv_decoder_steps_[];
extern const uint16_t spv_decoder_dense_steps_[];

uint32_t spv_decoder_find_opcode_step_(uint32_t opcode);
uint32_t spv_decoder_find_enumerant_step_(uint32_t kind, uint32_t value);
uint32_t spv_decoder_run_hooks_(spv_decoder *decoder, const uint32_t *words, uint32_t step_index);
void spv_decoder_fail_(spv_decoder *decoder, uint32_t status, const uint32_t *word);
spv_decoder_transition_ spv_decoder_run_step_(spv_decoder_stack_ *stack, uint32_t step_index, const uint32_t *words,
                                              uint32_t word_count, uint32_t context);

/* Returns the word count of the string at `words`, or 0 if none of the `word_count` words contains a NUL. */
SPV_DECODER_INLINE_ uint32_t spv_decoder_measure_string_(const uint32_t *words, uint32_t word_count) {
    uint32_t index;
    for (index = 0; index < word_count; ++index) {
        if ((words[index] - 0x01010101u) & ~words[index] & 0x80808080u) return index + 1;
    }
    return 0;
}

SPV_DECODER_INLINE_ uint32_t spv_decoder_select_ext_inst_step_(const spv_decoder_step_ *step, uint32_t context) {
    return (context & 0xffffu) == SPV_DECODER_NON_SEMANTIC_STEP_ ? step->next_step : context & 0xffffu;
}

SPV_DECODER_INLINE_ bool spv_decoder_next_instruction(spv_decoder *decoder, spv_decoder_instruction *instruction) {
    const uint32_t *words = decoder->next_;
    size_t remaining_count;
    uint32_t word_count, opcode, step_index, hooks, context = 0;
    if (SPV_DECODER_UNLIKELY_(words == decoder->end_)) return false;
    remaining_count = SPV_DECODER_CAST_(size_t, decoder->end_ - words);
    word_count = words[0] >> 16;
    opcode = words[0] & 0xffffu;
    if (SPV_DECODER_UNLIKELY_(word_count == 0 || word_count > remaining_count)) {
        spv_decoder_fail_(decoder, SPV_DECODER_INVALID_WORD_COUNT, words);
        return false;
    }
    step_index = SPV_DECODER_UNLIKELY_(opcode >= SPV_DECODER_DENSE_OPCODE_COUNT_)
                     ? spv_decoder_find_opcode_step_(opcode)
                     : spv_decoder_dense_steps_[opcode];
    hooks = spv_decoder_steps_[step_index].hooks;
    if (decoder->ids_.wide_type_filter) {
        /* Adds 1 to the RESULT_TYPE bit, without a branch, if the result type may be a wide integer. */
        hooks += hooks & (decoder->ids_.wide_type_filter >> (words[word_count > 1] & 63u)) & 1u;
    }
    if (SPV_DECODER_UNLIKELY_(hooks > SPV_DECODER_HOOK_RESULT_TYPE_)) {
        context = spv_decoder_run_hooks_(decoder, words, step_index);
        if (decoder->error.status != SPV_DECODER_OK) return false;
    }
    decoder->next_ = words + word_count;
    instruction->words = words;
    instruction->offset = SPV_DECODER_CAST_(size_t, words - decoder->words_);
    instruction->word_count = word_count;
    instruction->opcode = opcode;
    instruction->step_ = step_index;
    instruction->context_ = context;
    instruction->decoder_ = decoder;
    return true;
}

SPV_DECODER_INLINE_ spv_decoder_operands spv_decoder_get_operands(const spv_decoder_instruction *instruction) {
    const spv_decoder_stack_ empty_stack = {{{0, 0, 0}}};
    spv_decoder_operands operands;
    operands.instruction_ = *instruction;
    operands.next_ = instruction->words + 1;
    operands.end_ = instruction->words + instruction->word_count;
    operands.stack_ = empty_stack;
    return operands;
}

SPV_DECODER_INLINE_ bool spv_decoder_next_operand(spv_decoder_operands *operands, spv_decoder_operand *operand) {
    spv_decoder_instruction *instruction = &operands->instruction_;
    const spv_decoder_step_ *step = &spv_decoder_steps_[instruction->step_];
    const uint32_t *words = operands->next_;
    const uint32_t remaining_count = SPV_DECODER_CAST_(uint32_t, operands->end_ - words);
    uint32_t word_count = 0, next_step = step->next_step;
    if (words == operands->end_) {
        if (!SPV_DECODER_UNLIKELY_(step->is_required | operands->stack_.frames[0].kind)) return false;
    } else if (!SPV_DECODER_UNLIKELY_(step->action != SPV_DECODER_ACTION_WORD_)) {
        word_count = 1;
    } else if (step->action == SPV_DECODER_ACTION_VALUE_ENUM_ && next_step == SPV_DECODER_RETURN_STEP_) {
        word_count = 1;
        next_step = spv_decoder_find_enumerant_step_(step->kind, words[0]);
    } else if (step->action == SPV_DECODER_ACTION_STRING_) {
        word_count = spv_decoder_measure_string_(words, remaining_count);
    } else if (step->action == SPV_DECODER_ACTION_TYPED_NUMBER_) {
        word_count = remaining_count;
    } else if (step->action == SPV_DECODER_ACTION_EXT_INST_NUMBER_) {
        word_count = 1;
        next_step = spv_decoder_select_ext_inst_step_(step, instruction->context_);
    }
    if (word_count == 0) {
        spv_decoder_stack_ stack = operands->stack_;
        const spv_decoder_transition_ transition =
            spv_decoder_run_step_(&stack, instruction->step_, words, remaining_count, instruction->context_);
        if (transition.word_count == 0) {
            if (transition.status != SPV_DECODER_OK) spv_decoder_fail_(instruction->decoder_, transition.status, words);
            return false;
        }
        operands->stack_ = stack;
        step = &spv_decoder_steps_[transition.step];
        word_count = transition.word_count;
        next_step = transition.next_step;
    }
    operand->words = words;
    operand->offset = SPV_DECODER_CAST_(uint32_t, words - instruction->words);
    operand->word_count = word_count;
    operand->kind = SPV_DECODER_CAST_(spv_decoder_kind, step->kind);
    operand->operand_class = SPV_DECODER_CAST_(spv_decoder_class, step->operand_class);
    operands->next_ = words + word_count;
    instruction->step_ = next_step;
    return true;
}

SPV_DECODER_INLINE_ uint32_t spv_decoder_swap_bytes_(uint32_t word) {
    return word << 24 | (word & 0xff00u) << 8 | (word >> 8 & 0xff00u) | word >> 24;
}

/* Defined here so that only its callers compile it, and so that they can inline `visitor`. */
SPV_DECODER_STATIC_ spv_decoder_error spv_decoder_visit_ids(uint32_t *words, size_t word_count, uint32_t *scratch,
                                                            size_t scratch_word_count, spv_decoder_id_visitor visitor,
                                                            void *user_data) {
    spv_decoder decoder;
    spv_decoder_instruction instruction;
    spv_decoder_operand operand;
    int pass;
    /* Pass 0 only validates. In pass 1, the decoder has read an instruction's ids before the visitor changes them. */
    for (pass = 0; pass < 2; ++pass) {
        spv_decoder_init(&decoder, words, word_count, scratch, scratch_word_count);
        while (spv_decoder_next_instruction(&decoder, &instruction)) {
            spv_decoder_operands operands = spv_decoder_get_operands(&instruction);
            while (spv_decoder_next_operand(&operands, &operand)) {
                if (operand.operand_class == SPV_DECODER_CLASS_UNKNOWN) {
                    spv_decoder_fail_(&decoder, SPV_DECODER_UNKNOWN_OPERAND, operand.words);
                } else if (pass == 1 && spv_decoder_is_id(&operand)) {
                    uint32_t id = operand.words[0];
                    visitor(user_data, &id, operand.operand_class);
                    words[instruction.offset + operand.offset] =
                        decoder.header.is_byte_swapped ? spv_decoder_swap_bytes_(id) : id;
                }
            }
        }
        if (decoder.error.status != SPV_DECODER_OK) break;
    }
    return decoder.error;
}
