#include "source/latest_version_glsl_std_450_header.h"
#include "source/latest_version_opencl_std_header.h"
#include "source/latest_version_spirv_header.h"
#include "spirv/unified1/AcmeDebug.h"

static_assert(static_cast<unsigned>(spv::Op::OpWaveShuffleACME) == 61000, "the overlay is merged");
static_assert(AcmeDebugTrace == 7, "the private set has a header");
static_assert(GLSLstd450Sin == 13 && OpenCLLIB::Fma == 26, "the hand-written headers are copied");
