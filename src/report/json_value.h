/* What the formats that are JSON share, over jansson. Private to src/report. */
#ifndef CU2HIP_REPORT_JSON_VALUE_H
#define CU2HIP_REPORT_JSON_VALUE_H

#include "base/array.h"
#include "base/buffer.h"

#include <jansson.h>

/* Any bytes as a JSON string, by text_as_utf8. NULL becomes null. */
json_t *json_of_bytes(const char *bytes);
json_t *json_of_size(size_t value);
json_t *json_of_strings(const Strings *strings);
/* Adds the value as text, with jansson's flags, and frees it. */
void json_move_to_buffer(Buffer *output, json_t *value, size_t flags);

/* Bytes as the path of a URI, and back. */
const char *percent_encode(Arena *arena, const char *bytes);
const char *percent_decode(Arena *arena, const char *encoded);

/* Reads fields into an arena. A field that is missing or wrong reads as empty and is remembered, so that a caller
 * reads them all and checks once. */
typedef struct {
    Arena *arena;
    const char *bad_field;
} JsonReader;

/* Parses a file that cu2hip wrote, and checks its "kind" and "version". The caller frees the result. */
json_t *json_open_document(Text text, const char *name, const char *kind, json_int_t version, Error *error);
void json_read_fail(JsonReader *reader, const char *key);
const char *json_read_string(JsonReader *reader, const json_t *object, const char *key);
/* NULL if the field is null or absent. */
const char *json_read_optional(JsonReader *reader, const json_t *object, const char *key);
size_t json_read_size(JsonReader *reader, const json_t *object, const char *key);
bool json_read_bool(JsonReader *reader, const json_t *object, const char *key);
Strings json_read_strings(JsonReader *reader, const json_t *object, const char *key);
/* May be NULL, which jansson takes for an empty array. */
const json_t *json_read_array(JsonReader *reader, const json_t *object, const char *key);

#endif
