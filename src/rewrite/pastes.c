/* A macro that pastes a CUDA name together hides it from the rules. The fixed piece is renamed if every use in the
 * file shows that this is right; otherwise the paste is reported.
 *
 *     #define CALL(f) cuda##f   with   CALL(Malloc)   ->  #define CALL(f) hip##f */
#include "rewrite/arguments.h"
#include "rewrite/passes.h"
#include "rules/apply.h"

typedef struct {
    const Directive *macro;
    Span pieces;
    const Token *fixed; /* The first piece, which names the library. */
} Paste;

typedef struct {
    size_t uses, cuda_uses;
    const char *replacement; /* For the fixed piece, if all uses agree. */
    bool disagree;
} Evidence;

static size_t parameter_index(const Directive *macro, const Token *word) {
    const Token *open = macro->name->next->next;
    size_t index = 0;
    for (const Token *token = open; token->kind != TOKEN_END && token < directive_macro_body(macro);
         token = token->next) {
        if (text_equal(token->text, word->text))
            return index;
        index += token_is(token, ",");
    }
    return NOT_FOUND;
}

/* The name that one use of the macro makes, or NULL if another macro supplies a piece. */
static const char *pasted_name(Unit *unit, const Paste *paste, const Arguments *arguments) {
    Buffer name = {.arena = unit->arena};
    for (const Token *piece = paste->pieces.first; piece <= paste->pieces.last; piece += 2) {
        size_t index = parameter_index(paste->macro, piece);
        const Token *word = index == NOT_FOUND         ? piece
                            : index < arguments->count ? arguments->items[index].first
                                                       : NULL;
        const Directive *around = word && word != piece ? syntax_directive_of(&unit->syntax, word) : NULL;
        if (around && around->kind == DIRECTIVE_DEFINE && parameter_index(around, word) != NOT_FOUND)
            return NULL;
        buffer_add(&name, word ? word->text : text_of(""));
    }
    return buffer_string(&name);
}

static void weigh_use(Unit *unit, const Paste *paste, const char *name, Evidence *evidence) {
    const Rule *rule = name ? rule_choose(rules_find(unit->rules, SPACE_NAME, text_of(name)), unit->settings) : NULL;
    evidence->uses++;
    evidence->cuda_uses += !name || (rule && rule->kind != RULE_KEEP);
    const char *ending = name ? name + paste->fixed->text.size : "";
    if (!rule || (rule->kind != RULE_RENAME && rule->kind != RULE_HELPER) || rule_attribute(rule, "finding") ||
        !text_ends_with(text_of(rule->target), ending)) {
        evidence->disagree = true;
        return;
    }
    const char *start = text_copy(unit->arena, (Text){rule->target, strlen(rule->target) - strlen(ending)});
    evidence->disagree |= evidence->replacement && strcmp(evidence->replacement, start) != 0;
    evidence->replacement = start;
    unit_use_rule(unit, rule, name, paste->fixed, paste->fixed);
    unit_need(unit, RUNTIME_HEADER, paste->fixed);
}

static void rewrite_paste(Unit *unit, const Paste *paste) {
    const Token *macro_name = paste->macro->name->next;
    Evidence evidence = {0};
    for (const Token *use = declarations_first_use(&unit->declarations, macro_name->text); use;
         use = declarations_next_use(&unit->declarations, use)) {
        Arguments arguments;
        if (!token_is(use->previous, "define") && token_is(use->next, "(") &&
            arguments_read(unit->arena, use->next, &arguments))
            weigh_use(unit, paste, pasted_name(unit, paste, &arguments), &evidence);
    }
    if (evidence.uses && !evidence.cuda_uses)
        return;
    bool is_renamed = evidence.uses && !evidence.disagree;
    if (is_renamed)
        unit_replace(unit, paste->fixed, paste->fixed, evidence.replacement);
    Finding *finding =
        UNIT_REPORT(unit, "pasted-name", paste->fixed, "a name is pasted together from '%.*s'%s",
                    TEXT_ARGUMENTS(paste->fixed->text),
                    is_renamed ? "; it was renamed to fit every use in this file" : ", so it cannot be translated");
    finding->subject = text_copy(unit->arena, paste->fixed->text);
    if (is_renamed) {
        finding->severity = SEVERITY_NOTE;
        finding->help = "Check any uses of the macro in other files.";
    } else if (!evidence.uses && unit->kind != SOURCE_HEADER) {
        finding->severity = SEVERITY_WARNING;
    }
}

/* Whether the piece is a library's prefix, or starts a name in the rules as "cudaMemcpy" does. */
static bool starts_cuda_name(Unit *unit, const Token *piece) {
    return unit_fact_lists(unit, "paste-prefixes", piece) ||
           (unit_fact_starts(unit, "toolkit-prefixes", piece->text) && piece->text.size > 4 &&
            rules_have_name_starting(unit->rules, piece->text));
}

void rewrite_pastes(Unit *unit) {
    FOR_EACH_TOKEN(first, unit) {
        const Directive *macro = syntax_directive_of(&unit->syntax, first);
        if (!macro || macro->kind != DIRECTIVE_DEFINE || first->kind != TOKEN_WORD || !token_is(first->next, "##") ||
            token_is(first->previous, "##") || parameter_index(macro, first) != NOT_FOUND ||
            !starts_cuda_name(unit, first))
            continue;
        Paste paste = {macro, {first, first}, first};
        while (token_is(paste.pieces.last->next, "##") && paste.pieces.last->next != macro->last)
            paste.pieces.last += 2;
        rewrite_paste(unit, &paste);
    }
}
