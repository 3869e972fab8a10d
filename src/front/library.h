/* The process's one libclang index. Private to src/front. */
#ifndef CU2HIP_FRONT_LIBRARY_H
#define CU2HIP_FRONT_LIBRARY_H

#include <clang-c/Index.h>

CXIndex libclang_index(void);

#endif
