/* ---- Modules ---- */

/* Why decoding stopped. */
typedef enum spv_decoder_status {
    SPV_DECODER_OK,
    SPV_DECODER_TRUNCATED_HEADER,
    SPV_DECODER_INVALID_MAGIC_NUMBER,
    SPV_DECODER_INVALID_WORD_COUNT,
    SPV_DECODER_MISSING_OPERAND,
    SPV_DECODER_UNTERMINATED_STRING,
    SPV_DECODER_SCRATCH_TOO_SMALL,
    SPV_DECODER_UNKNOWN_OPERAND /* Only from spv_decoder_visit_ids. */
} spv_decoder_status;

/* `offset` counts words from the start of the module. */
typedef struct spv_decoder_error {
    spv_decoder_status status;
    size_t offset;
} spv_decoder_error;

/* The header of a module, in host byte order. */
typedef struct spv_decoder_header {
    uint32_t version;
    uint32_t generator;
    uint32_t bound; /* As the module claims it: ids are not checked against it. */
    uint32_t schema;
    bool is_byte_swapped; /* True if the module's byte order is not the host's. */
} spv_decoder_header;

/* Private: a hash table in the scratch memory. See spv_decoder_find_link_. */
typedef struct spv_decoder_id_map_ {
    uint32_t *slots;
    size_t capacity;
    size_t length;
    uint32_t bucket_bits;
    uint64_t wide_type_filter; /* Bit `id % 64` is set for each integer type wider than 32 bits. */
} spv_decoder_id_map_;

#ifdef __cplusplus
class spv_decoder_instruction_iterator;
class spv_decoder_operand_iterator;
#endif

/* One pass over a module. In all structs, a member whose name ends in `_` is private. */
typedef struct spv_decoder {
    spv_decoder_header header;
    spv_decoder_error error; /* Check it after the loop: any error ends the iteration over instructions. */
    const uint32_t *words_;
    const uint32_t *next_;
    const uint32_t *end_;
    spv_decoder_id_map_ ids_;
#ifdef __cplusplus
    inline spv_decoder_instruction_iterator begin();
    inline spv_decoder_instruction_iterator end();
#endif
} spv_decoder;

typedef struct spv_decoder_instruction {
    const uint32_t *words; /* In host byte order, from the word that holds the opcode. */
    size_t offset;         /* In words, from the start of the module. */
    uint32_t word_count;
    uint32_t opcode;
    uint32_t step_;
    uint32_t context_;
    spv_decoder *decoder_;
#ifdef __cplusplus
    inline spv_decoder_operand_iterator begin() const;
    inline spv_decoder_operand_iterator end() const;
#endif
} spv_decoder_instruction;

/* The role of an operand. The first three are ids. */
typedef enum spv_decoder_class {
    SPV_DECODER_CLASS_RESULT_TYPE,
    SPV_DECODER_CLASS_RESULT,
    SPV_DECODER_CLASS_ID,
    SPV_DECODER_CLASS_LITERAL, /* A number, string, enumerant or mask. */
    SPV_DECODER_CLASS_UNKNOWN  /* The rest of an instruction that the grammar does not describe. It may contain ids. */
} spv_decoder_class;

/* A pair is two operands, and each parameter of an enumerant is one. */
typedef struct spv_decoder_operand {
    const uint32_t *words; /* In host byte order. */
    uint32_t offset;       /* In words, from the instruction's first word. */
    uint32_t word_count;   /* At least 1. */
    spv_decoder_kind kind;
    spv_decoder_class operand_class;
} spv_decoder_operand;

/* Private: an enumerant or mask whose parameters are being decoded. A frame whose `kind` is 0 is unused. */
typedef struct spv_decoder_frame_ {
    uint32_t pending_bits;
    uint16_t kind;
    uint16_t resume_step;
} spv_decoder_frame_;

/* Private: the top frame is at index 0. */
typedef struct spv_decoder_stack_ {
    spv_decoder_frame_ frames[SPV_DECODER_STACK_DEPTH_];
} spv_decoder_stack_;

/* An iterator over the operands of one instruction. */
typedef struct spv_decoder_operands {
    spv_decoder_instruction instruction_;
    const uint32_t *next_;
    const uint32_t *end_;
    spv_decoder_stack_ stack_;
} spv_decoder_operands;

/* Returns a number of scratch words that suffices for the module: at most 1.5 times `word_count` plus 4, and
** `word_count` more if the module is byte-swapped. */
size_t spv_decoder_get_scratch_word_count(const uint32_t *words, size_t word_count);

/* Starts a pass over a module of either byte order. `scratch` need not be initialized; it and `words` must not overlap,
** and must outlive the decoder and its instructions. Returns false and sets `decoder->error` on failure. */
bool spv_decoder_init(spv_decoder *decoder, const uint32_t *words, size_t word_count, uint32_t *scratch,
                      size_t scratch_word_count);

/* Stores the next instruction. Returns false at the end of the module, and after an error. */
SPV_DECODER_INLINE_ bool spv_decoder_next_instruction(spv_decoder *decoder, spv_decoder_instruction *instruction);

/* Returns an iterator over the operands of `instruction`, which are checked as it advances. */
SPV_DECODER_INLINE_ spv_decoder_operands spv_decoder_get_operands(const spv_decoder_instruction *instruction);

/* Stores the next operand. Returns false at the end of the instruction, and on an error, which the decoder receives. */
SPV_DECODER_INLINE_ bool spv_decoder_next_operand(spv_decoder_operands *operands, spv_decoder_operand *operand);

/* Receives an id in host byte order, and may overwrite it. */
typedef void (*spv_decoder_id_visitor)(void *user_data, uint32_t *id, spv_decoder_class operand_class);

/* Calls `visitor` for each id operand of the module, which keeps its byte order. If the module is malformed or has an
** unknown operand, it returns the error before the first call. */
SPV_DECODER_STATIC_ spv_decoder_error spv_decoder_visit_ids(uint32_t *words, size_t word_count, uint32_t *scratch,
                                                            size_t scratch_word_count, spv_decoder_id_visitor visitor,
                                                            void *user_data);

/* Overwrites the id bound of a module, in the module's byte order. Returns false if the header is invalid. */
bool spv_decoder_set_bound(uint32_t *words, size_t word_count, uint32_t bound);

/* Returns an English description of `status`. */
const char *spv_decoder_describe_status(spv_decoder_status status);

/* ---- Operand values ---- */

SPV_DECODER_INLINE_ bool spv_decoder_is_id(const spv_decoder_operand *operand) {
    return operand->operand_class <= SPV_DECODER_CLASS_ID;
}

/* Copies a string operand as snprintf does: writes at most `buffer_size` bytes, the last of them a NUL, and returns the
** length of the whole string. The bytes are not checked to be UTF-8. */
size_t spv_decoder_read_string(const spv_decoder_operand *operand, char *buffer, size_t buffer_size);

/* These read a number, and return false if the operand's word count does not fit: 1 or 2 for the integers, 1 for a
** float and 2 for a double. The caller chooses by the number's type, which the decoder does not track. */
bool spv_decoder_read_uint64(const spv_decoder_operand *operand, uint64_t *value);
bool spv_decoder_read_int64(const spv_decoder_operand *operand, int64_t *value);
bool spv_decoder_read_float(const spv_decoder_operand *operand, float *value);
bool spv_decoder_read_double(const spv_decoder_operand *operand, double *value);

/* ---- The grammar ---- */

/* An instruction, extended instruction, enumerant or mask bit of the grammar. The functions that take one require that
** it is not NULL. */
typedef struct spv_decoder_symbol spv_decoder_symbol;

typedef enum spv_decoder_quantifier {
    SPV_DECODER_QUANTIFIER_ONE,
    SPV_DECODER_QUANTIFIER_OPTIONAL,
    SPV_DECODER_QUANTIFIER_VARIADIC
} spv_decoder_quantifier;

/* An operand or parameter as the grammar declares it. */
typedef struct spv_decoder_operand_layout {
    uint16_t kind;      /* A spv_decoder_kind. */
    uint8_t quantifier; /* A spv_decoder_quantifier. */
} spv_decoder_operand_layout;

/* How the operands of a kind are stored. */
typedef enum spv_decoder_encoding {
    SPV_DECODER_ENCODING_UNKNOWN,
    SPV_DECODER_ENCODING_ID,
    SPV_DECODER_ENCODING_WORD,
    SPV_DECODER_ENCODING_STRING,
    SPV_DECODER_ENCODING_TYPED_NUMBER,
    SPV_DECODER_ENCODING_EXT_INST_NUMBER,
    SPV_DECODER_ENCODING_SPEC_CONSTANT_OPCODE,
    SPV_DECODER_ENCODING_VALUE_ENUM,
    SPV_DECODER_ENCODING_BIT_ENUM,
    SPV_DECODER_ENCODING_COMPOSITE
} spv_decoder_encoding;

/* These return NULL if the grammar has no such symbol. For a mask, look up one bit at a time. */
const spv_decoder_symbol *spv_decoder_find_opcode(uint32_t opcode);
const spv_decoder_symbol *spv_decoder_find_enumerant(spv_decoder_kind kind, uint32_t value);
const spv_decoder_symbol *spv_decoder_find_ext_inst(spv_decoder_set set, uint32_t number);

/* Returns the set that an OpExtInst calls, and SPV_DECODER_SET_Unknown for any other instruction. */
spv_decoder_set spv_decoder_get_ext_inst_set(const spv_decoder_instruction *instruction);

uint32_t spv_decoder_get_value(const spv_decoder_symbol *symbol);
bool spv_decoder_is_type(const spv_decoder_symbol *symbol);
bool spv_decoder_is_constant(const spv_decoder_symbol *symbol);
bool spv_decoder_is_terminator(const spv_decoder_symbol *symbol);

/* Returns the operands of an instruction, or the parameters of an enumerant, and stores their number in `count`. */
const spv_decoder_operand_layout *spv_decoder_get_layout(const spv_decoder_symbol *symbol, size_t *count);

/* Returns the capabilities of which a module needs one; for a capability, those that it implies. */
const uint32_t *spv_decoder_get_capabilities(const spv_decoder_symbol *symbol, size_t *count);

spv_decoder_encoding spv_decoder_get_encoding(spv_decoder_kind kind);

/* Returns the members of a composite kind. Other kinds have none. */
const spv_decoder_operand_layout *spv_decoder_get_bases(spv_decoder_kind kind, size_t *count);

#ifndef SPV_DECODER_NO_NAMES
/* These take the grammar's names and aliases, such as "OpLoad", and return NULL for any other string. */
const spv_decoder_symbol *spv_decoder_find_opcode_by_name(const char *name);
const spv_decoder_symbol *spv_decoder_find_enumerant_by_name(spv_decoder_kind kind, const char *name);
const spv_decoder_symbol *spv_decoder_find_ext_inst_by_name(spv_decoder_set set, const char *name);

const char *spv_decoder_get_name(const spv_decoder_symbol *symbol);
const char *const *spv_decoder_get_aliases(const spv_decoder_symbol *symbol, size_t *count);

/* Returns the extensions of which any one provides the symbol. */
const char *const *spv_decoder_get_extensions(const spv_decoder_symbol *symbol, size_t *count);

const char *spv_decoder_get_kind_name(spv_decoder_kind kind);

/* Returns the part of the set's file name between "extinst." and ".grammar.json". */
const char *spv_decoder_get_set_name(spv_decoder_set set);
#endif
