/* Makes JSON values from our data, and reads fields with their types checked. */
#include "report/json_value.h"

#include "base/encoding.h"

#include <ctype.h>

json_t *json_of_bytes(const char *bytes) {
    json_t *value = bytes ? json_string(bytes) : json_null();
    if (value)
        return value;
    Arena scratch = {0};
    value = json_string(text_as_utf8(&scratch, text_of(bytes ? bytes : "")));
    arena_release(&scratch);
    return value;
}

json_t *json_of_size(size_t value) {
    return json_integer((json_int_t)value);
}

json_t *json_of_strings(const Strings *strings) {
    json_t *array = json_array();
    for (size_t i = 0; i < strings->count; i++)
        json_array_append_new(array, json_of_bytes(strings->items[i]));
    return array;
}

static int add_piece(const char *piece, size_t size, void *output) {
    buffer_add(output, (Text){piece, size});
    return 0;
}

void json_move_to_buffer(Buffer *output, json_t *value, size_t flags) {
    if (json_dump_callback(value, add_piece, output, flags))
        bug("a report could not be written as JSON");
    json_decref(value);
}

const char *percent_encode(Arena *arena, const char *bytes) {
    Buffer encoded = {.arena = arena};
    for (const char *at = bytes; *at; at++) {
        if (is_word_character(*at) || strchr("/.-~", *at))
            buffer_add_character(&encoded, *at);
        else
            buffer_format(&encoded, "%%%02X", (unsigned char)*at);
    }
    return buffer_string(&encoded);
}

const char *percent_decode(Arena *arena, const char *encoded) {
    Buffer bytes = {.arena = arena};
    for (const char *at = encoded; *at; at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            buffer_add_character(&bytes, (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16));
            at += 2;
        } else {
            buffer_add_character(&bytes, *at);
        }
    }
    return buffer_string(&bytes);
}

json_t *json_open_document(Text text, const char *name, const char *kind, json_int_t version, Error *error) {
    json_error_t fault;
    json_t *document = json_loadb(text.size ? text.data : "", text.size, JSON_REJECT_DUPLICATES, &fault);
    if (!document) {
        error_set(error, "%s:%d: not a cu2hip %s: %s", name, fault.line, kind, fault.text);
        return NULL;
    }
    const char *found_kind = json_string_value(json_object_get(document, "kind"));
    json_int_t found_version = json_integer_value(json_object_get(document, "version"));
    if (!found_kind || strcmp(found_kind, kind) != 0 || found_version < 1)
        error_set(error, "%s: not a cu2hip %s", name, kind);
    else if (found_version > version)
        error_set(error, "%s: this %s has version %lld, and needs a newer cu2hip", name, kind, found_version);
    else
        return document;
    json_decref(document);
    return NULL;
}

void json_read_fail(JsonReader *reader, const char *key) {
    if (!reader->bad_field)
        reader->bad_field = key;
}

static const char *copy_string(JsonReader *reader, const json_t *value, const char *key) {
    if (json_is_string(value))
        return text_copy(reader->arena, text_of(json_string_value(value)));
    json_read_fail(reader, key);
    return "";
}

const char *json_read_string(JsonReader *reader, const json_t *object, const char *key) {
    return copy_string(reader, json_object_get(object, key), key);
}

const char *json_read_optional(JsonReader *reader, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return !value || json_is_null(value) ? NULL : copy_string(reader, value, key);
}

size_t json_read_size(JsonReader *reader, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (json_is_integer(value) && json_integer_value(value) >= 0)
        return (size_t)json_integer_value(value);
    json_read_fail(reader, key);
    return 0;
}

bool json_read_bool(JsonReader *reader, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_boolean(value))
        json_read_fail(reader, key);
    return json_is_true(value);
}

const json_t *json_read_array(JsonReader *reader, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (json_is_array(value))
        return value;
    json_read_fail(reader, key);
    return NULL;
}

Strings json_read_strings(JsonReader *reader, const json_t *object, const char *key) {
    const json_t *array = json_read_array(reader, object, key);
    Strings strings = {0};
    for (size_t i = 0; i < json_array_size(array); i++)
        ARRAY_PUSH(reader->arena, &strings, copy_string(reader, json_array_get(array, i), key));
    return strings;
}
