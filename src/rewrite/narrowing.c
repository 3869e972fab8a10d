/* nvcc lets `dim3{n, n}` and `size_t sizes[] = {n}` narrow an int, and clang does not. A cast could name the wrong
 * type in a template or a macro, so a file that narrows includes a header that makes clang as lenient as nvcc. */
#include "front/shape.h"
#include "rewrite/passes.h"
#include "rewrite/questions.h"
#include "rewrite/values.h"

static bool is_initializer(const Token *open) {
    const Token *before = open->previous;
    if (!token_is(open, "{") || !open->partner || open->partner == open->next ||
        token_is_one_of(open->partner->previous, "; }"))
        return false;
    return token_is_one_of(before, "= ( , ] > return") ||
           (token_is(before, "{") && token_is_one_of(open->partner->next, ", }")) ||
           (before->kind == TOKEN_WORD && brace_kind(open, NULL) == BRACE_BLOCK);
}

/* Literals of the right kind are the common case, and need no parse. */
static bool may_narrow(Unit *unit, const Token *open) {
    for (const Token *token = open->next; token->kind != TOKEN_END && token < open->partner; token = token->next)
        if (token->kind == TOKEN_WORD ? !token_is_one_of(token, "NULL nullptr") && !unit_edit(unit, token)->rule &&
                                            !value_of_name(unit, token).known
                                      : token->kind == TOKEN_NUMBER && token->text.size == strlen("0xffffffff") &&
                                            text_starts_with(token->text, "0x"))
            return true;
    return false;
}

static bool initializes_dim3(const Token *open) {
    const Token *before = token_is(open->previous, "=") ? open->previous->previous : open->previous;
    return token_is(before, "dim3") || token_is(before->previous, "dim3");
}

void check_narrowing(Unit *unit) {
    if (!unit->is_device_code || unit->is_hip)
        return;
    const Token *first = NULL;
    bool is_certain = false;
    FOR_EACH_TOKEN(open, unit) {
        if (open->kind != TOKEN_PUNCTUATOR || !unit_is_code(unit, open) || !is_initializer(open) ||
            !may_narrow(unit, open))
            continue;
        first = first ? first : open;
        is_certain |= initializes_dim3(open);
    }
    /* Sizes mostly come from headers that the quick parse does not read, so dim3 is not worth a question. */
    if (first && (is_certain || question_has_narrowing(unit) == ANSWER_YES))
        unit_need(unit, "cu2hip/narrowing.h", first);
}
