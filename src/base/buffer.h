/* The one string builder: `Buffer buffer = {.arena = arena};`. Its bytes always end in NUL.
 * Appending may move them, so what is appended must not point into the buffer. */
#ifndef CU2HIP_BASE_BUFFER_H
#define CU2HIP_BASE_BUFFER_H

#include "base/text.h"

#include <stdarg.h>

typedef struct {
    Arena *arena;
    char *data;
    size_t size, capacity;
} Buffer;

void buffer_add(Buffer *buffer, Text text);
void buffer_add_string(Buffer *buffer, const char *string);
void buffer_add_character(Buffer *buffer, char character);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
/* Makes room for `size` more bytes and returns it. buffer_set_size then says how much is in use. */
char *buffer_reserve(Buffer *buffer, size_t size);
void buffer_set_size(Buffer *buffer, size_t size);

static inline const char *buffer_string(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

static inline Text buffer_text(const Buffer *buffer) {
    return (Text){buffer_string(buffer), buffer->size};
}

#endif
