/* A file's bytes -> text that passes can read, and back again in the same form.
 * UTF-16 becomes UTF-8, and a byte order mark is taken off. All else stays: Latin-1 and CRLF too. */
#ifndef CU2HIP_BASE_ENCODING_H
#define CU2HIP_BASE_ENCODING_H

#include "base/text.h"

typedef enum { ENCODING_BYTES, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } Encoding;

typedef struct {
    Text text;
    Encoding encoding;
    bool has_byte_order_mark;
} Decoded;

/* False for binary data and for broken UTF-16. */
bool encoding_decode(Arena *arena, Text bytes, Decoded *decoded);
/* The bytes for `text`, in the form that `original` was saved in. */
Text encoding_encode(Arena *arena, const Decoded *original, Text text);

/* A valid UTF-8 string for reports. A byte that is not UTF-8 is read as Latin-1, and NUL as a space. */
const char *text_as_utf8(Arena *arena, Text text);
/* How many characters text_as_utf8 would give. */
size_t text_character_count(Text text);

#endif
