#include <stdio.h>

#include "spirv.h"

int main(void) { printf("%d\n", SpvOpWaveShuffleACME); }
