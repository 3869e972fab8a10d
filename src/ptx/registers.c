/* `.reg` declarations and their scopes -> C++ variables. Every variable has a name of its own and is declared
 * before the first instruction, so that scopes need no braces and a branch crosses no declaration. */
#include "base/buffer.h"
#include "ptx/translator.h"

enum { REGISTER_LIMIT = 4096 };

void ptx_open_scope(PtxTranslator *translator) {
    ARRAY_PUSH(translator->arena, &translator->scope.registers, (PtxRegister){0});
}

/* Drops the registers from `first` on, and declares those that this statement made and used. */
static void retire_registers(PtxTranslator *translator, size_t first) {
    for (size_t i = first; i < translator->scope.registers.count; i++) {
        const PtxRegister *retired = &translator->scope.registers.items[i];
        if (i >= translator->inherited_count && retired->is_used)
            ARRAY_PUSH(translator->arena, &translator->declarations,
                       string_format(translator->arena, "%s %s{};", retired->type, retired->variable));
    }
    translator->scope.registers.count = first;
    if (translator->inherited_count > first)
        translator->inherited_count = first;
}

bool ptx_close_scope(PtxTranslator *translator) {
    for (size_t i = translator->scope.registers.count; i--;) {
        if (!translator->scope.registers.items[i].name.size) {
            retire_registers(translator, i);
            return true;
        }
    }
    return ptx_fail(translator, "closes a scope that is not opened in the same block");
}

static bool add_register(PtxTranslator *translator, Text name, PtxType type) {
    Arena *arena = translator->arena;
    if (translator->scope.registers.count >= REGISTER_LIMIT)
        return ptx_fail(translator, "declares more than %d registers", REGISTER_LIMIT);
    const char *prefix = string_format(arena, "cu2hip_r%zu_", translator->scope.variable_count++);
    PtxRegister added = {.name = name, .variable = ptx_identifier(arena, prefix, name), .type = type.spelling};
    ARRAY_PUSH(arena, &translator->scope.registers, added);
    return true;
}

/* "r" is one register, and "r<4>" is r0 to r3. */
static bool declare(PtxTranslator *translator, PtxTokens tokens, PtxType type) {
    size_t count = 0;
    bool is_range = tokens.count == 4 && ptx_token_is(tokens, 1, "<") && ptx_token_is(tokens, 3, ">") &&
                    text_to_size(tokens.items[2].text, &count);
    if ((tokens.count != 1 && !is_range) || tokens.items[0].kind != PTX_NAME)
        return ptx_fail(translator, "is not a list of register names");
    Text name = tokens.items[0].text;
    if (!is_range)
        return add_register(translator, name, type);
    for (size_t i = 0; i < count; i++)
        if (!add_register(translator, text_of(string_format(translator->arena, "%.*s%zu", TEXT_ARGUMENTS(name), i)),
                          type))
            return false;
    return true;
}

bool ptx_declare_registers(PtxTranslator *translator) {
    const PtxStatement *statement = translator->statement;
    PtxType type;
    if (statement->modifiers.count != 1 ||
        !ptx_type_named(translator->arena, translator->request->rules, statement->modifiers.items[0], &type))
        return ptx_fail(translator, "declares registers that are not of one scalar type");
    for (size_t i = 0; i < statement->operands.count; i++)
        if (!declare(translator, statement->operands.items[i], type))
            return false;
    return true;
}

const PtxRegister *ptx_use_register(PtxTranslator *translator, Text name) {
    for (size_t i = translator->scope.registers.count; name.size && i--;) {
        PtxRegister *candidate = &translator->scope.registers.items[i];
        if (text_equal(candidate->name, name)) {
            candidate->is_used = true;
            return candidate;
        }
    }
    return NULL;
}

const char *ptx_finish_registers(PtxTranslator *translator) {
    Buffer lasting = {.arena = translator->arena};
    for (size_t i = translator->inherited_count; i < translator->scope.registers.count; i++) {
        const PtxRegister *open = &translator->scope.registers.items[i];
        if (!open->name.size && !translator->request->can_declare)
            return ptx_fail(translator, "leaves a scope open for later statements, where no variable can be declared");
        /* With no initializer, so that a `case` or a `goto` may pass it. */
        if (open->name.size && translator->request->can_declare)
            buffer_format(&lasting, "%s %s;%s", open->type, open->variable, translator->request->new_line);
    }
    if (!translator->request->can_declare)
        retire_registers(translator, translator->inherited_count);
    return buffer_string(&lasting);
}
