/* Makes the unbounded and non-reentrant libc calls fail to compile. The Makefile includes it in every file. */
#ifndef CU2HIP_BASE_BANNED_H
#define CU2HIP_BASE_BANNED_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef sprintf
#undef vsprintf
#pragma GCC poison strcpy strcat strncpy strncat strtok sprintf vsprintf atoi atol

#endif
