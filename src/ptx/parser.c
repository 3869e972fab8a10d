/* PTX tokens -> statements. */
#include "ptx/parser.h"

#include "base/buffer.h"

static bool is_name(PtxTokens tokens, size_t index) {
    return index < tokens.count && tokens.items[index].kind == PTX_NAME;
}

static void add_modifiers(Arena *arena, PtxStatement *statement, Text dotted) {
    for (Text part; text_split(&dotted, '.', &part);)
        if (part.size)
            ARRAY_PUSH(arena, &statement->modifiers, part);
}

static PtxStatement parse_instruction(Arena *arena, PtxTokens tokens) {
    PtxStatement statement = {.kind = PTX_MALFORMED, .text = ptx_tokens_text(tokens)};
    size_t at = ptx_token_is(tokens, 0, "@") ? 2 + (size_t)ptx_token_is(tokens, 1, "!") : 0;
    if (!is_name(tokens, at))
        return statement;
    if (at)
        statement.guard = ptx_tokens_slice(tokens, 1, at);
    Text mnemonic = tokens.items[at++].text;
    size_t dot = text_find(mnemonic, 1, ".");
    statement.kind = PTX_INSTRUCTION;
    statement.name = dot == NOT_FOUND ? mnemonic : text_slice(mnemonic, 0, dot);
    add_modifiers(arena, &statement, text_from(mnemonic, statement.name.size));
    while (is_name(tokens, at) && text_starts_with(tokens.items[at].text, "."))
        add_modifiers(arena, &statement, tokens.items[at++].text);
    statement.operands = ptx_tokens_split(arena, ptx_tokens_slice(tokens, at, tokens.count), ",");
    return statement;
}

PtxStatements ptx_parse(Arena *arena, Text text) {
    PtxTokens tokens = ptx_lex(arena, text);
    PtxStatements statements = {0};
    for (size_t at = 0; at < tokens.count; at++) {
        Text first = tokens.items[at].text;
        if (text_is_one_of(first, "{ }")) {
            PtxStatementKind kind = text_is(first, "{") ? PTX_OPEN_SCOPE : PTX_CLOSE_SCOPE;
            ARRAY_PUSH(arena, &statements, (PtxStatement){.kind = kind, .text = first});
        } else if (is_name(tokens, at) && ptx_token_is(tokens, at + 1, ":")) {
            ARRAY_PUSH(arena, &statements, (PtxStatement){.kind = PTX_LABEL, .text = first, .name = first});
            at++;
        } else if (!text_is(first, ";")) {
            size_t begin = at;
            while (at < tokens.count && !ptx_token_is(tokens, at, ";"))
                at++;
            PtxStatement statement = parse_instruction(arena, ptx_tokens_slice(tokens, begin, at));
            ARRAY_PUSH(arena, &statements, statement);
        }
    }
    return statements;
}

const char *ptx_statement_mnemonic(Arena *arena, const PtxStatement *statement) {
    Buffer mnemonic = {.arena = arena};
    buffer_add(&mnemonic, statement->name);
    for (size_t i = 0; i < statement->modifiers.count; i++)
        buffer_format(&mnemonic, ".%.*s", TEXT_ARGUMENTS(statement->modifiers.items[i]));
    return buffer_string(&mnemonic);
}
