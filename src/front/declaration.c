/* Recognises `TYPE name`, and the other ways to introduce a name. */
#include "front/declaration.h"

#include "front/shape.h"

enum { TYPE_REACH = 48, SCOPE_REACH = 64 };

typedef struct {
    uint32_t first, last;
    bool examined;
    DeclarationList list;
    Indices outer; /* For each declaration, 1 + the index of the last earlier one that outlasts it, or 0. */
} Word;

static bool is_specifier(const Token *token) {
    return token_is_one_of(token, "const volatile static extern inline constexpr typedef register mutable virtual "
                                  "explicit friend struct class union enum typename template thread_local restrict") ||
           (text_starts_with(token->text, "__") && text_ends_with(token->text, "__")) || token_is(token, "__restrict");
}

static bool is_attribute(const Token *word) {
    return token_is_one_of(word, "alignas decltype __declspec") || is_specifier(word) ||
           (word->kind == TOKEN_WORD && text_ends_with(word->text, "LAUNCH_BOUNDS"));
}

static bool opens_parameters(const Token *open) {
    if (!open || !token_is(open, "(") || !open->partner || token_is_one_of(open->previous, "if while switch for"))
        return false;
    return function_body(open->partner) || !enclosing_function_body(open);
}

static bool is_macro_head(const Syntax *syntax, const Token *token) {
    const Directive *directive = syntax_directive_of(syntax, token);
    return directive && directive->kind == DIRECTIVE_DEFINE && token->next == directive_macro_body(directive);
}

/* The type before a declarator's name, if the words there can be nothing else. */
static Span type_before(const Syntax *syntax, const Token *name) {
    const Token *token = name->previous;
    const Token *first = name;
    bool has_type = false;
    bool is_certain = false;
    bool has_operator = false;
    for (int step = 0; step < TYPE_REACH && !is_macro_head(syntax, token); step++, token = first->previous) {
        const Token *open = template_open(token);
        if (open || token_is_one_of(token, "* & &&")) {
            if (has_type && !open)
                return (Span){0};
            has_operator = true;
            first = open ? open : token;
        } else if (token_is(token, ")") && token->partner && is_attribute(token->partner->previous)) {
            first = token->partner->previous;
            has_type |= token_is(first, "decltype");
        } else if (token->kind == TOKEN_WORD) {
            if (token_is_statement_word(token) || token_is_one_of(token, "operator using namespace"))
                return (Span){0};
            is_certain |= is_specifier(token) || token_is_builtin_type(token);
            has_type |= !is_specifier(token);
            first = token;
        } else if (token_is(token, "::") || (token->kind == TOKEN_STRING && token_is(token->previous, "extern"))) {
            first = token;
        } else {
            break;
        }
    }
    if (!has_type || token_is(name->previous, "::"))
        return (Span){0};
    if (has_operator && !is_certain) {
        /* `a * b` is a product, unless it starts a statement or is a parameter. */
        bool is_statement = (token->kind == TOKEN_END || token_is_one_of(token, "; { }")) &&
                            (token_is_one_of(name->next, "; = [") ||
                             (token_is_one_of(name->next, "( ,") &&
                              (!token_is(token, "{") || !token_is_one_of(token->previous, "= { ,"))));
        if (!is_statement && !(token_is_one_of(token, "( ,") && name->parent && function_body(name->parent->partner) &&
                               opens_parameters(name->parent)))
            return (Span){0};
    }
    return (Span){first, name->previous};
}

/* The type of `b` in `int a = 1, *b;`. */
static Span type_before_comma(const Syntax *syntax, const Token *name) {
    const Token *comma = name->previous;
    while (token_is_one_of(comma, "* &"))
        comma = comma->previous;
    if (!token_is(comma, ",") || (name->parent && !token_is(name->parent, "{")) ||
        !(token_is_one_of(name->next, ", ; = [") ||
          (token_is_one_of(name->next, "( {") && enclosing_function_body(name))))
        return (Span){0};
    for (const Token *token = statement_start(comma); token < comma && token->kind != TOKEN_END;
         token = token_after(token)) {
        const Token *close = template_close(token);
        if (close && close > comma)
            break;
        if (close)
            token = close;
        else if (token->kind == TOKEN_WORD && token_is_one_of(token->next, ", = [ ( {"))
            return type_before(syntax, token);
    }
    return (Span){0};
}

static size_t group_end(const Syntax *syntax, const Token *open) {
    return open && open->partner ? open->partner->end : syntax->source.size;
}

/* Where the statement or function that starts at `token` ends. */
static size_t statement_end(const Syntax *syntax, const Token *token) {
    for (int step = 0; step < SCOPE_REACH && token->next->kind != TOKEN_END && !token_is_one_of(token, "; { }"); step++)
        token = token_after(token)->kind == TOKEN_END ? token->next : token_after(token);
    return token_is(token, "{") ? group_end(syntax, token) : token->end;
}

static void set_scope(const Syntax *syntax, Declaration *declaration, const Token *open) {
    const Directive *directive = syntax_directive_of(syntax, declaration->name);
    declaration->begin = declaration->name->begin;
    declaration->end = group_end(syntax, open);
    if (open && !token_is(open, "{")) {
        const Token *body = function_body(open->partner);
        if (body)
            declaration->end = group_end(syntax, body);
        else if (open->partner && token_is_one_of(open->previous, "for if while"))
            declaration->end = statement_end(syntax, open->partner);
    } else {
        BraceKind kind = open ? brace_kind(open, &declaration->owner) : BRACE_NAMESPACE;
        if (kind == BRACE_CLASS) {
            declaration->scope = SCOPE_CLASS;
            declaration->begin = open->begin;
        } else if (kind == BRACE_NAMESPACE && !directive) {
            declaration->scope = SCOPE_GLOBAL;
            declaration->end = syntax->source.size;
        }
    }
    if (directive && (declaration->end > directive->end || declaration->end < declaration->begin))
        declaration->end = directive->end;
}

static bool is_template_parameter(const Token *word) {
    const Token *first = statement_start(word);
    const Token *close = token_is(first, "template") ? template_close(first->next) : NULL;
    return close && word < close;
}

static bool read_macro_name(const Syntax *syntax, const Directive *directive, Declaration *declaration) {
    const Token *word = declaration->name;
    const Token *body = directive_macro_body(directive);
    if (word == directive->name->next)
        *declaration =
            (Declaration){DECLARES_MACRO, SCOPE_GLOBAL, word, .begin = word->begin, .end = syntax->source.size};
    else if (body->kind == TOKEN_END || word < body)
        *declaration = (Declaration){DECLARES_VARIABLE, SCOPE_LOCAL, word, .begin = word->begin, .end = directive->end};
    else
        return false;
    return true;
}

static bool is_scoped_enum(const Token *open) {
    return span_has((Span){statement_start(open), open}, "class struct");
}

static void read_declarator(const Syntax *syntax, Declaration *declaration) {
    const Token *word = declaration->name;
    if (token_is(word->previous, "}") && word->previous->partner && token_is_one_of(word->next, "; ,")) {
        const Token *first = statement_start(word->previous->partner);
        if (token_is(first, "typedef"))
            declaration->kind = DECLARES_TYPE;
        return;
    }
    if (!token_is_one_of(word->next, "= ; , ) [ ( { : >") || is_specifier(word))
        return;
    declaration->type = type_before(syntax, word);
    if (!declaration->type.first)
        declaration->type = type_before_comma(syntax, word);
    if (!declaration->type.first || (token_is(word->next, ">") && !is_template_parameter(word)))
        return;
    declaration->kind = span_has(declaration->type, "typedef") ? DECLARES_ALIAS : DECLARES_VARIABLE;
    if (token_is(word->next, "(") && declaration->kind == DECLARES_VARIABLE) {
        declaration->body = function_body(word->next->partner);
        if (declaration->body || (!word->directive && !enclosing_function_body(word)))
            declaration->kind = DECLARES_FUNCTION;
        else if (!token_is_one_of(token_after(word->next), "; ,") || span_has(declaration->type, "extern") ||
                 (declaration->type.first == declaration->type.last && !token_is(word->previous, ",")))
            declaration->kind = DECLARES_NOTHING; /* As likely a call after a macro: `UNROLL f(x);`. */
    }
}

static bool names_new_type(const Token *word) {
    const Token *name = NULL;
    if (token_is(word->next, "{"))
        return brace_kind(word->next, &name) != BRACE_BLOCK && name == word;
    if (token_is_one_of(word->next, ": final"))
        return token_is_one_of(word->previous, "struct class enum");
    return token_is_one_of(word->previous, "typename class") && token_is_one_of(word->next, ", > =") &&
           is_template_parameter(word);
}

Declaration declaration_at(const Syntax *syntax, const Token *word) {
    Declaration declaration = {.name = word};
    const Directive *directive = syntax_directive_of(syntax, word);
    if (word->kind != TOKEN_WORD || (directive && (directive->kind != DIRECTIVE_DEFINE || word == directive->name ||
                                                   read_macro_name(syntax, directive, &declaration))))
        return declaration;
    const Token *open = word->parent;
    if (names_new_type(word)) {
        declaration.kind = DECLARES_TYPE;
    } else if (token_is(word->previous, "using") && token_is(word->next, "=")) {
        declaration.kind = DECLARES_ALIAS;
        declaration.type = expression_after(word->next);
    } else if (open && token_is(open, "{") && token_is_one_of(word->previous, "{ ,") &&
               token_is_one_of(word->next, ", = }") && brace_kind(open, NULL) == BRACE_ENUM) {
        declaration.kind = DECLARES_VARIABLE;
        if (is_scoped_enum(open)) {
            declaration.begin = word->begin;
            declaration.end = group_end(syntax, open);
            return declaration;
        }
        open = open->parent;
    } else {
        read_declarator(syntax, &declaration);
    }
    if (declaration.kind == DECLARES_NOTHING)
        return declaration;
    if (token_is_one_of(word->next, ", > =") && is_template_parameter(word)) {
        declaration.begin = word->begin;
        declaration.end = statement_end(syntax, word);
    } else {
        set_scope(syntax, &declaration, open);
    }
    return declaration;
}

Declarations declarations_of(Arena *arena, const Syntax *syntax) {
    Declarations declarations = {arena, syntax, {.arena = arena}, ARENA_ARRAY(arena, uint32_t, syntax->token_count)};
    for (uint32_t i = 0; i < syntax->token_count; i++) {
        if (syntax->tokens[i].kind != TOKEN_WORD)
            continue;
        Word *word = map_get(&declarations.words, syntax->tokens[i].text);
        if (word) {
            declarations.next_same[word->last] = i;
        } else {
            word = ARENA_NEW(arena, Word);
            word->first = i;
            map_put(&declarations.words, syntax->tokens[i].text, word);
        }
        word->last = i;
    }
    return declarations;
}

const Token *declarations_first_use(const Declarations *declarations, Text name) {
    const Word *word = map_get(&declarations->words, name);
    return word ? &declarations->syntax->tokens[word->first] : NULL;
}

bool declarations_use_any(const Declarations *declarations, Text words, char separator) {
    for (Text word; text_split(&words, separator, &word);)
        if (declarations_first_use(declarations, word))
            return true;
    return false;
}

const Token *declarations_next_use(const Declarations *declarations, const Token *word) {
    uint32_t next = declarations->next_same[word - declarations->syntax->tokens];
    return next ? &declarations->syntax->tokens[next] : NULL;
}

static const Word *examine(Declarations *declarations, Text name) {
    static const Word absent;
    Word *word = map_get(&declarations->words, name);
    if (!word || word->examined)
        return word ? word : &absent;
    word->examined = true;
    FOR_EACH_USE(use, declarations, name) {
        Declaration declaration = declaration_at(declarations->syntax, use);
        if (declaration.kind == DECLARES_NOTHING)
            continue;
        size_t outer = word->list.count;
        while (outer && word->list.items[outer - 1].end <= declaration.end)
            outer = word->outer.items[outer - 1];
        ARRAY_PUSH(declarations->arena, &word->list, declaration);
        ARRAY_PUSH(declarations->arena, &word->outer, outer);
    }
    return word;
}

const DeclarationList *declarations_named(Declarations *declarations, Text name) {
    return &examine(declarations, name)->list;
}

/* Whether the word stands in a function that is defined as `Owner::name(...)`. */
static bool is_in_method_of(const Token *word, const Token *owner) {
    const Token *body = enclosing_function_body(word);
    if (!body && word->parent)
        body = function_body(word->parent->partner);
    const Token *end = body ? body : word;
    for (const Token *token = statement_start(end); token < end && token->kind != TOKEN_END; token = token_after(token))
        if (text_equal(token->text, owner->text) && token_is_one_of(token->next, ":: <"))
            return true;
    return false;
}

const Declaration *declarations_find(Declarations *declarations, const Token *word) {
    const Word *entry = examine(declarations, word->text);
    const Declaration *items = entry->list.items;
    size_t after = 0;
    for (size_t high = entry->list.count; after < high;) {
        size_t middle = (after + high) / 2;
        if (items[middle].name <= word)
            after = middle + 1;
        else
            high = middle;
    }
    size_t visible = after;
    while (visible && items[visible - 1].end <= word->begin)
        visible = entry->outer.items[visible - 1];
    if (visible && items[visible - 1].scope != SCOPE_GLOBAL)
        return &items[visible - 1];
    /* A member is visible before its declaration, and in methods that are defined outside the class. */
    for (size_t i = after > SCOPE_REACH ? after - SCOPE_REACH : 0; i < entry->list.count && i < after + SCOPE_REACH;
         i++)
        if (items[i].scope == SCOPE_CLASS && ((items[i].begin <= word->begin && word->begin < items[i].end) ||
                                              (items[i].owner && is_in_method_of(word, items[i].owner))))
            return &items[i];
    return visible ? &items[visible - 1] : NULL;
}
