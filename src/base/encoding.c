/* Recognises byte order marks and UTF-16, and converts with iconv. */
#include "base/encoding.h"

#include "base/buffer.h"

#include <iconv.h>
#include <stdint.h>

static const struct {
    const char *name, *mark;
} encodings[] = {
    [ENCODING_BYTES] = {"UTF-8", "\xEF\xBB\xBF"},
    [ENCODING_UTF16_LITTLE] = {"UTF-16LE", "\xFF\xFE"},
    [ENCODING_UTF16_BIG] = {"UTF-16BE", "\xFE\xFF"},
};

static bool convert(Buffer *output, Encoding to, Encoding from, Text input) {
    iconv_t converter = iconv_open(encodings[to].name, encodings[from].name);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 2 * input.size + 4;
    char *source = (char *)input.data;
    char *target = buffer_reserve(output, room);
    bool whole = iconv(converter, &source, &input.size, &target, &room) != (size_t)-1;
    iconv_close(converter);
    buffer_set_size(output, (size_t)(target - output->data));
    return whole;
}

/* Source code starts with ASCII, so UTF-16 with no mark shows in its first two characters. */
static Encoding guess_unmarked(Text bytes) {
    if (bytes.size < 4 || bytes.size % 2)
        return ENCODING_BYTES;
    const char *start = bytes.data;
    if (start[0] && !start[1] && start[2] && !start[3])
        return ENCODING_UTF16_LITTLE;
    return !start[0] && start[1] && !start[2] && start[3] ? ENCODING_UTF16_BIG : ENCODING_BYTES;
}

/* Compilers skip a stray NUL, so only a run of them, or many, means binary data. */
static bool is_binary(Text text) {
    size_t count = 0;
    for (const char *at = text.data, *end = at + text.size; (at = memchr(at, 0, (size_t)(end - at))); at++)
        if (++count > 8 || (at + 1 < end && !at[1]))
            return true;
    return false;
}

bool encoding_decode(Arena *arena, Text bytes, Decoded *decoded) {
    *decoded = (Decoded){.text = text_from(bytes, 0), .encoding = guess_unmarked(bytes)};
    for (Encoding encoding = ENCODING_BYTES; encoding <= ENCODING_UTF16_BIG; encoding++)
        if (text_starts_with(bytes, encodings[encoding].mark))
            *decoded = (Decoded){text_from(bytes, strlen(encodings[encoding].mark)), encoding, true};
    if (decoded->encoding != ENCODING_BYTES) {
        Buffer utf8 = {.arena = arena};
        if (!convert(&utf8, ENCODING_BYTES, decoded->encoding, decoded->text))
            return false;
        decoded->text = buffer_text(&utf8);
    }
    return !is_binary(decoded->text);
}

Text encoding_encode(Arena *arena, const Decoded *original, Text text) {
    if (original->encoding == ENCODING_BYTES && !original->has_byte_order_mark)
        return text;
    Buffer bytes = {.arena = arena};
    if (original->has_byte_order_mark)
        buffer_add_string(&bytes, encodings[original->encoding].mark);
    if (original->encoding == ENCODING_BYTES)
        buffer_add(&bytes, text);
    else if (!convert(&bytes, original->encoding, ENCODING_BYTES, text))
        bug("an edit split a UTF-8 character");
    return buffer_text(&bytes);
}

/* The size of the UTF-8 character at `at`, or 0 if there is none. */
static size_t utf8_size(Text text, size_t at) {
    const unsigned char *bytes = (const unsigned char *)text.data + at;
    if (bytes[0] < 0x80)
        return 1;
    size_t size = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || size > text.size - at)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool overlong = code < (size == 4 ? 0x10000U : size == 3 ? 0x800U : 0x80U);
    return overlong || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? 0 : size;
}

const char *text_as_utf8(Arena *arena, Text text) {
    Buffer utf8 = {.arena = arena};
    size_t copied = 0;
    for (size_t at = 0; at < text.size;) {
        unsigned char byte = (unsigned char)text.data[at];
        size_t size = byte ? utf8_size(text, at) : 0;
        if (!size) {
            char latin1[] = {(char)(0xC0 | byte >> 6), (char)(0x80 | (byte & 0x3F)), '\0'};
            buffer_add(&utf8, text_slice(text, copied, at));
            buffer_add_string(&utf8, byte ? latin1 : " ");
            copied = at + 1;
        }
        at += size ? size : 1;
    }
    buffer_add(&utf8, text_from(text, copied));
    return buffer_string(&utf8);
}

size_t text_character_count(Text text) {
    size_t count = 0;
    for (size_t at = 0; at < text.size; count++) {
        size_t size = utf8_size(text, at);
        at += size ? size : 1;
    }
    return count;
}
