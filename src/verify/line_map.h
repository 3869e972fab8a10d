/* Which line of a CUDA file a line of its port came from. */
#ifndef CU2HIP_VERIFY_LINE_MAP_H
#define CU2HIP_VERIFY_LINE_MAP_H

#include "base/text.h"

/* Lines count from 1. Returns 0 for a line that was added, by the port or by a person. */
size_t line_map_to_cuda(Arena *arena, Text cuda, Text hip, size_t hip_line);

#endif
