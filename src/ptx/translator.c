/* What every step of a translation needs. */
#include "ptx/translator.h"

#include "base/buffer.h"

enum { QUOTED_SIZE_LIMIT = 60 };

static void add_on_one_line(Buffer *buffer, Text text) {
    for (size_t i = 0; i < text.size && i < QUOTED_SIZE_LIMIT; i++) {
        if (!is_space(text.data[i]))
            buffer_add_character(buffer, text.data[i]);
        else if (i && !is_space(text.data[i - 1]))
            buffer_add_character(buffer, ' ');
    }
    if (text.size > QUOTED_SIZE_LIMIT)
        buffer_add_string(buffer, "...");
}

const char *ptx_fail(PtxTranslator *translator, const char *format, ...) {
    PtxTranslation *result = translator->result;
    if (result->refusal.subject)
        return NULL;
    Buffer message = {.arena = translator->arena};
    buffer_add_string(&message, "PTX '");
    add_on_one_line(&message, translator->statement->text);
    buffer_add_string(&message, "' ");
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);
    result->message = buffer_string(&message);
    result->refusal.subject = ptx_statement_mnemonic(translator->arena, translator->statement);
    return NULL;
}

bool ptx_use_rule(PtxTranslator *translator, const Rule *rule, const char *subject) {
    PtxTranslation *result = translator->result;
    if (!strcmp(rule->target, "!")) {
        result->refusal = (PtxUse){rule, subject};
        return false;
    }
    for (size_t i = 0; i < result->uses.count; i++)
        if (result->uses.items[i].rule == rule)
            return true;
    ARRAY_PUSH(translator->arena, &result->uses, (PtxUse){rule, subject});
    return true;
}

const char *ptx_argument_mark(Arena *arena, size_t index) {
    return string_format(arena, "%c%zu%c", PTX_ARGUMENT_MARK, index, PTX_ARGUMENT_MARK);
}

const char *ptx_identifier(Arena *arena, const char *prefix, Text name) {
    Buffer identifier = {.arena = arena};
    buffer_add_string(&identifier, prefix);
    for (size_t i = 0; i < name.size; i++)
        if (is_word_character(name.data[i]))
            buffer_add_character(&identifier, name.data[i]);
    return buffer_string(&identifier);
}
