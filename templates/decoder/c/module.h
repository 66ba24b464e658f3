/* ---- Modules ---- */

enum { SPV_DECODER_BOUND_OFFSET_ = 3, SPV_DECODER_HEADER_WORD_COUNT_ = 5 };

static bool spv_decoder_is_byte_swapped_(const uint32_t *words, size_t word_count) {
    return word_count > 0 && words[0] != SPV_DECODER_MAGIC_NUMBER &&
           spv_decoder_swap_bytes_(words[0]) == SPV_DECODER_MAGIC_NUMBER;
}

static spv_decoder_status spv_decoder_check_header_(const uint32_t *words, size_t word_count) {
    if (word_count < SPV_DECODER_HEADER_WORD_COUNT_) return SPV_DECODER_TRUNCATED_HEADER;
    if (words[0] == SPV_DECODER_MAGIC_NUMBER || spv_decoder_is_byte_swapped_(words, word_count)) return SPV_DECODER_OK;
    return SPV_DECODER_INVALID_MAGIC_NUMBER;
}

/* Keeps the first error, and ends the iteration over instructions. */
void spv_decoder_fail_(spv_decoder *decoder, uint32_t status, const uint32_t *word) {
    decoder->next_ = decoder->end_;
    if (decoder->error.status != SPV_DECODER_OK) return;
    decoder->error.status = SPV_DECODER_CAST_(spv_decoder_status, status);
    decoder->error.offset = SPV_DECODER_CAST_(size_t, word - decoder->words_);
}

size_t spv_decoder_get_scratch_word_count(const uint32_t *words, size_t word_count) {
    /* The copy, the buckets, and a node for each instruction of at least 3 words. */
    return (spv_decoder_is_byte_swapped_(words, word_count) ? word_count : 0) + word_count / 8 +
           (word_count / 3 + 1) * SPV_DECODER_NODE_SIZE_;
}

bool spv_decoder_init(spv_decoder *decoder, const uint32_t *words, size_t word_count, uint32_t *scratch,
                      size_t scratch_word_count) {
    const bool is_byte_swapped = spv_decoder_is_byte_swapped_(words, word_count);
    const size_t copy_word_count = is_byte_swapped ? word_count : 0;
    spv_decoder_id_map_ *map = &decoder->ids_;
    size_t index, bucket_limit;
    memset(decoder, 0, sizeof *decoder);
    decoder->error.status = spv_decoder_check_header_(words, word_count);
    if (decoder->error.status == SPV_DECODER_OK && scratch_word_count < copy_word_count + SPV_DECODER_NODE_SIZE_) {
        decoder->error.status = SPV_DECODER_SCRATCH_TOO_SMALL;
    }
    if (decoder->error.status != SPV_DECODER_OK) return false;

    for (index = 0; index < copy_word_count; ++index) scratch[index] = spv_decoder_swap_bytes_(words[index]);
    if (is_byte_swapped) words = scratch;
    decoder->header.version = words[1];
    decoder->header.generator = words[2];
    decoder->header.bound = words[SPV_DECODER_BOUND_OFFSET_];
    decoder->header.schema = words[4];
    decoder->header.is_byte_swapped = is_byte_swapped;
    decoder->words_ = words;
    decoder->next_ = words + SPV_DECODER_HEADER_WORD_COUNT_;
    decoder->end_ = words + word_count;

    map->slots = scratch + copy_word_count;
    map->capacity = scratch_word_count - copy_word_count;
    if (map->capacity > UINT32_MAX) map->capacity = UINT32_MAX;
    bucket_limit = (word_count < map->capacity ? word_count : map->capacity) / 8;
    map->bucket_bits = 2;
    for (map->length = SPV_DECODER_NODE_SIZE_; map->length * 2 <= bucket_limit; map->length *= 2) ++map->bucket_bits;
    memset(map->slots, 0, map->length * sizeof *map->slots);
    return true;
}

bool spv_decoder_set_bound(uint32_t *words, size_t word_count, uint32_t bound) {
    if (spv_decoder_check_header_(words, word_count) != SPV_DECODER_OK) return false;
    if (spv_decoder_is_byte_swapped_(words, word_count)) bound = spv_decoder_swap_bytes_(bound);
    words[SPV_DECODER_BOUND_OFFSET_] = bound;
    return true;
}

const char *spv_decoder_describe_status(spv_decoder_status status) {
    switch (status) {
    case SPV_DECODER_OK: return "no error";
    case SPV_DECODER_TRUNCATED_HEADER: return "the module is shorter than its 5-word header";
    case SPV_DECODER_INVALID_MAGIC_NUMBER: return "the first word is not the magic number";
    case SPV_DECODER_INVALID_WORD_COUNT: return "the instruction's word count is 0 or exceeds the module";
    case SPV_DECODER_MISSING_OPERAND: return "a required operand is missing or truncated";
    case SPV_DECODER_UNTERMINATED_STRING: return "the string has no NUL terminator";
    case SPV_DECODER_SCRATCH_TOO_SMALL: return "the scratch memory is too small";
    case SPV_DECODER_UNKNOWN_OPERAND: return "the grammar does not describe this operand, which may contain ids";
    }
    return "invalid status";
}

/* ---- Operand values ---- */

size_t spv_decoder_read_string(const spv_decoder_operand *operand, char *buffer, size_t buffer_size) {
    size_t length;
    for (length = 0;; ++length) {
        const char byte = spv_decoder_get_byte_(operand->words, operand->word_count, length);
        if (length < buffer_size) buffer[length] = byte;
        if (!byte) break;
    }
    if (buffer_size > 0 && length >= buffer_size) buffer[buffer_size - 1] = 0;
    return length;
}

bool spv_decoder_read_uint64(const spv_decoder_operand *operand, uint64_t *value) {
    if (operand->word_count > 2) return false;
    *value = operand->word_count == 2 ? operand->words[1] : 0;
    *value = *value << 32 | operand->words[0];
    return true;
}

bool spv_decoder_read_int64(const spv_decoder_operand *operand, int64_t *value) {
    uint64_t bits;
    if (!spv_decoder_read_uint64(operand, &bits)) return false;
    if (operand->word_count == 1 && bits >> 31) bits |= UINT64_C(0xffffffff00000000);
    memcpy(value, &bits, sizeof *value);
    return true;
}

bool spv_decoder_read_float(const spv_decoder_operand *operand, float *value) {
    if (operand->word_count != 1) return false;
    memcpy(value, operand->words, sizeof *value);
    return true;
}

bool spv_decoder_read_double(const spv_decoder_operand *operand, double *value) {
    uint64_t bits;
    if (operand->word_count != 2 || !spv_decoder_read_uint64(operand, &bits)) return false;
    memcpy(value, &bits, sizeof *value);
    return true;
}
