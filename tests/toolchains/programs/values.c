#include <stdio.h>

#include "spirv.h"

#ifndef __cplusplus
/* C99 requires one external definition of an inline function. */
extern inline void SpvHasResultAndType(SpvOp, bool *, bool *);
extern inline const char *SpvDimToString(SpvDim);
#endif

int main(void) {
    bool result, type;
    SpvHasResultAndType(SpvOpLabel, &result, &type);
    printf("%u %d %d %d %d %d %s %d %d\n", SpvMagicNumber, SpvOpLoad, SpvDim3D, SpvMemoryAccessAlignedMask,
           SpvMemoryAccessAlignedShift, SpvOpSDotKHR, SpvDimToString(SpvDim3D), result, type);
}
