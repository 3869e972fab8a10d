/* Finds the CUDA toolkit's headers. cu2hip only reads them, and works without. */
#ifndef CU2HIP_FRONT_TOOLKIT_H
#define CU2HIP_FRONT_TOOLKIT_H

#include "base/settings.h"

/* The include folder under --cuda-path, CUDA_HOME, CUDA_PATH, beside an nvcc on the path or in a usual place; or NULL.
 */
const char *toolkit_include_folder(Arena *arena, const Settings *settings);

#endif
