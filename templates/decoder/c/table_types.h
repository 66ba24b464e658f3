/* A slice of one of the arrays below. */
typedef struct spv_decoder_range_ {
    spv_decoder_index_ start;
    spv_decoder_index_ count;
} spv_decoder_range_;

enum { SPV_DECODER_FLAG_TYPE_ = 1, SPV_DECODER_FLAG_CONSTANT_ = 2, SPV_DECODER_FLAG_TERMINATOR_ = 4 };

struct spv_decoder_symbol {
    uint32_t value;
    uint16_t first_step;
    uint16_t flags;
    spv_decoder_index_ layout; /* This and the next two index spv_decoder_ranges_. */
    spv_decoder_index_ capabilities;
    spv_decoder_index_ extensions;
    spv_decoder_index_ first_name; /* Its names end where those of the next symbol start. */
};

/* The symbols of a kind, a set or the core instructions, sorted by value. */
typedef struct spv_decoder_table_ {
    spv_decoder_range_ symbols;
    spv_decoder_range_ dense_steps; /* The first step of each small value, or of each bit of a mask. */
    uint32_t known_bits;
    uint32_t parameter_bits;
    spv_decoder_index_ bases; /* Indexes spv_decoder_ranges_. */
    uint8_t encoding;
} spv_decoder_table_;

typedef struct spv_decoder_import_ {
    const char *name;
    uint16_t set;
    uint8_t is_prefix;
} spv_decoder_import_;

/* Within the names of each table, these are sorted by name. */
typedef struct spv_decoder_sorted_name_ {
    spv_decoder_index_ name;
    spv_decoder_index_ symbol;
} spv_decoder_sorted_name_;
