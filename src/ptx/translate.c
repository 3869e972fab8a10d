/* The statements of a template -> C++ round the operand expressions, each of which is evaluated once.
 *
 * One instruction that names its arguments once each, in order, becomes an expression:
 *     cu2hip_ptx_set(n, cu2hip_ptx_popc(cu2hip_ptx_as<uint32_t>(x)))
 * Anything else binds the arguments first. Inputs are copied, as they are into PTX's registers:
 *     do { auto &&cu2hip_0 = n; auto cu2hip_1 = x; ... } while (0) */
#include "base/buffer.h"
#include "ptx/translator.h"

static void add_line(PtxTranslator *translator, const char *line) {
    ARRAY_PUSH(translator->arena, &translator->lines, line);
}

/* Two labels of one name would need PTX's scopes to tell them apart. */
static bool collect_labels(PtxTranslator *translator, const PtxStatements *statements) {
    Strings identifiers = {0};
    for (size_t i = 0; i < statements->count; i++) {
        translator->statement = &statements->items[i];
        if (translator->statement->kind != PTX_LABEL)
            continue;
        Text name = translator->statement->name;
        const char *identifier = ptx_identifier(translator->arena, "cu2hip_label_", name);
        if (!strings_add_once(translator->arena, &identifiers, identifier))
            return ptx_fail(translator, "is a label that the statement has twice");
        ARRAY_PUSH(translator->arena, &translator->labels, text_copy(translator->arena, name));
    }
    return true;
}

static bool translate_statement(PtxTranslator *translator) {
    const PtxStatement *statement = translator->statement;
    switch (statement->kind) {
    case PTX_OPEN_SCOPE:
        ptx_open_scope(translator);
        return true;
    case PTX_CLOSE_SCOPE:
        return ptx_close_scope(translator);
    case PTX_LABEL:
        add_line(translator, string_format(translator->arena, "%s:;",
                                           ptx_identifier(translator->arena, "cu2hip_label_", statement->name)));
        return true;
    case PTX_MALFORMED:
        return ptx_fail(translator, "cannot be read as an instruction");
    case PTX_INSTRUCTION:
        break;
    }
    if (text_is(statement->name, ".reg"))
        return ptx_declare_registers(translator);
    if (text_is(statement->name, ".pragma"))
        return true;
    const char *code = ptx_instruction(translator);
    if (code)
        add_line(translator, code);
    return code;
}

/* Takes the code before the next argument off `rest`. The index is NOT_FOUND after the last argument. */
static Text next_piece(Text *rest, size_t *index) {
    Text piece = {"", 0}, number;
    text_split(rest, PTX_ARGUMENT_MARK, &piece);
    if (!text_split(rest, PTX_ARGUMENT_MARK, &number) || !text_to_size(number, index))
        *index = NOT_FOUND;
    return piece;
}

static bool write_expression(PtxTranslator *translator, Strings *pieces) {
    size_t count = translator->request->arguments.count;
    if (translator->lines.count > 1 || translator->declarations.count || translator->labels.count)
        return false;
    Text rest = text_of(translator->lines.count ? translator->lines.items[0] : "static_cast<void>(0);");
    if (text_starts_with(rest, "{") || text_starts_with(rest, "if ("))
        return false;
    rest.size--;
    for (size_t expected = 0, index; expected <= count; expected++) {
        ARRAY_PUSH(translator->arena, pieces, text_copy(translator->arena, next_piece(&rest, &index)));
        if (index != (expected < count ? expected : NOT_FOUND))
            return false;
    }
    return true;
}

static void write_lines(const PtxTranslator *translator, const Strings *lines, Buffer *code, bool *is_used) {
    for (size_t i = 0; i < lines->count; i++) {
        buffer_format(code, "%s" PTX_INDENT, translator->request->new_line);
        Text rest = text_of(lines->items[i]);
        for (size_t index; rest.size;) {
            buffer_add(code, next_piece(&rest, &index));
            if (index < translator->request->arguments.count) {
                buffer_format(code, "cu2hip_%zu", index);
                is_used[index] = true;
            }
        }
    }
}

static void write_block(PtxTranslator *translator, Strings *pieces) {
    Arena *arena = translator->arena;
    const PtxRequest *request = translator->request;
    bool *is_used = ARENA_ARRAY(arena, bool, request->arguments.count + 1);
    Buffer body = {.arena = arena}, piece = {.arena = arena};
    write_lines(translator, &translator->declarations, &body, is_used);
    write_lines(translator, &translator->lines, &body, is_used);
    buffer_add_string(&piece, "do {");
    for (size_t i = 0; i < translator->labels.count; i++)
        buffer_format(&piece, "%s" PTX_INDENT "__label__ %s;", request->new_line,
                      ptx_identifier(arena, "cu2hip_label_", text_of(translator->labels.items[i])));
    for (size_t i = 0; i < request->arguments.count; i++) {
        buffer_format(&piece, "%s" PTX_INDENT, request->new_line);
        if (is_used[i])
            buffer_format(&piece, "auto %scu2hip_%zu = ", request->arguments.items[i].is_output ? "&&" : "", i);
        else
            buffer_add_string(&piece, "static_cast<void>(");
        ARRAY_PUSH(arena, pieces, buffer_string(&piece));
        piece = (Buffer){.arena = arena};
        buffer_add_string(&piece, is_used[i] ? ";" : ");");
    }
    buffer_format(&piece, "%s%s} while (0)", buffer_string(&body), request->new_line);
    ARRAY_PUSH(arena, pieces, buffer_string(&piece));
}

static void copy_tied_inputs(PtxTranslator *translator) {
    Arena *arena = translator->arena;
    const PtxArguments *arguments = &translator->request->arguments;
    for (size_t i = 0; i < arguments->count; i++)
        if (arguments->items[i].tied_to != NOT_FOUND)
            add_line(translator,
                     string_format(arena, "cu2hip_ptx_set(%s, %s);",
                                   ptx_argument_mark(arena, arguments->items[i].tied_to), ptx_argument_mark(arena, i)));
}

bool ptx_translate(const PtxRequest *request, PtxTranslation *translation) {
    Arena *arena = request->arena;
    *translation = (PtxTranslation){0};
    PtxTranslator translator = {.request = request,
                                .arena = arena,
                                .result = translation,
                                .scope = {.variable_count = request->scope->variable_count},
                                .inherited_count = request->scope->registers.count};
    for (size_t i = 0; i < translator.inherited_count; i++)
        ARRAY_PUSH(arena, &translator.scope.registers, request->scope->registers.items[i]);
    PtxStatements statements = ptx_parse(arena, request->text);
    if (!collect_labels(&translator, &statements))
        return false;
    copy_tied_inputs(&translator);
    if (request->is_barrier)
        add_line(&translator, "cu2hip_ptx_compiler_barrier();");
    for (size_t i = 0; i < statements.count; i++) {
        translator.statement = &statements.items[i];
        if (!translate_statement(&translator))
            return false;
    }
    const char *lasting = ptx_finish_registers(&translator);
    if (!lasting)
        return false;
    Strings pieces = {0};
    if (!write_expression(&translator, &pieces)) {
        pieces.count = 0;
        write_block(&translator, &pieces);
    }
    pieces.items[0] = string_format(arena, "%s%s", lasting, pieces.items[0]);
    translation->pieces = pieces;
    if (!translator.scope.registers.count && !request->scope->registers.count && !*lasting)
        translator.scope.variable_count = request->scope->variable_count;
    *request->scope = translator.scope;
    return true;
}
