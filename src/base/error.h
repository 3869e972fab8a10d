/* Failures travel up in an Error, and only the command line prints them. Our own bugs abort. */
#ifndef CU2HIP_BASE_ERROR_H
#define CU2HIP_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    char message[1024]; /* Names the file and the cause; no final full stop or newline. */
} Error;

/* Both return false, so that a caller can `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
/* Appends ": " and the description of errno, which keeps its value. */
bool error_set_errno(Error *error, const char *format, ...) PRINTF_LIKE(2);

_Noreturn void bug(const char *format, ...) PRINTF_LIKE(1);

#endif
