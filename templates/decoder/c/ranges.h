/* ---- C++11: range-based `for` ----
**
**   for (const spv_decoder_instruction &instruction : decoder)
**       for (const spv_decoder_operand &operand : instruction) ...
**
** Both are single-pass ranges. Check `decoder.error` after the loop. */

class spv_decoder_instruction_iterator {
public:
    spv_decoder_instruction_iterator() : decoder_(), instruction_(), is_valid_() {}
    explicit spv_decoder_instruction_iterator(spv_decoder &decoder) : decoder_(&decoder), instruction_(), is_valid_() {
        ++*this;
    }
    const spv_decoder_instruction &operator*() const { return instruction_; }
    bool operator!=(const spv_decoder_instruction_iterator &other) const { return is_valid_ != other.is_valid_; }
    spv_decoder_instruction_iterator &operator++() {
        is_valid_ = spv_decoder_next_instruction(decoder_, &instruction_);
        return *this;
    }

private:
    spv_decoder *decoder_;
    spv_decoder_instruction instruction_;
    bool is_valid_;
};

class spv_decoder_operand_iterator {
public:
    spv_decoder_operand_iterator() : operands_(), operand_(), is_valid_() {}
    explicit spv_decoder_operand_iterator(const spv_decoder_instruction &instruction)
        : operands_(spv_decoder_get_operands(&instruction)), operand_(), is_valid_() {
        ++*this;
    }
    const spv_decoder_operand &operator*() const { return operand_; }
    bool operator!=(const spv_decoder_operand_iterator &other) const { return is_valid_ != other.is_valid_; }
    spv_decoder_operand_iterator &operator++() {
        is_valid_ = spv_decoder_next_operand(&operands_, &operand_);
        return *this;
    }

private:
    spv_decoder_operands operands_;
    spv_decoder_operand operand_;
    bool is_valid_;
};

inline spv_decoder_instruction_iterator spv_decoder::begin() { return spv_decoder_instruction_iterator(*this); }
inline spv_decoder_instruction_iterator spv_decoder::end() { return spv_decoder_instruction_iterator(); }

inline spv_decoder_operand_iterator spv_decoder_instruction::begin() const {
    return spv_decoder_operand_iterator(*this);
}
inline spv_decoder_operand_iterator spv_decoder_instruction::end() const { return spv_decoder_operand_iterator(); }
