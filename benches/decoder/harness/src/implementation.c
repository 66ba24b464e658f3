#define SPV_DECODER_IMPLEMENTATION
#include "spirv_decoder.h"
