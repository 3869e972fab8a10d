/* Counts rows by library, and writes rows back in the form of a table. */
#include "cli/rule_listing.h"

#include "report/output.h"
#include "rules/apply.h"

typedef struct {
    const Library *library;
    size_t translated, same, unsupported;
} Coverage;

typedef ARRAY(Coverage) Coverages;

RuleList all_rules(Arena *arena, Rules *rules) {
    RuleList all = {0};
    for (RuleSpace space = 0; space < SPACE_COUNT; space++) {
        RuleList rows = rules_in_space(rules, space);
        for (size_t i = 0; i < rows.count; i++)
            ARRAY_PUSH(arena, &all, rows.items[i]);
    }
    return all;
}

static Coverage *coverage_of(Arena *arena, Coverages *coverages, const Library *library) {
    for (size_t i = 0; i < coverages->count; i++)
        if (coverages->items[i].library == library)
            return &coverages->items[i];
    ARRAY_PUSH(arena, coverages, (Coverage){.library = library});
    return &ARRAY_LAST(coverages);
}

static int compare_coverages(const void *left, const void *right) {
    return strcasecmp(((const Coverage *)left)->library->name, ((const Coverage *)right)->library->name);
}

/* A name counts once, by the row that a port with these settings would take first. */
static Coverages count_names(Arena *arena, Rules *rules, const Settings *settings) {
    Coverages coverages = {0};
    RuleList rows = all_rules(arena, rules);
    for (size_t i = 0; i < rows.count; i++) {
        const Rule *rule = rows.items[i];
        if (!rule->library || rule_kinds[rule->kind].space != SPACE_NAME ||
            rule != rule_choose(rules_find(rules, SPACE_NAME, text_of(rule->name)), settings))
            continue;
        Coverage *coverage = coverage_of(arena, &coverages, rule->library);
        if (rule->kind == RULE_UNSUPPORTED || rule_is_too_new(rule, settings))
            coverage->unsupported++;
        else if (rule->kind == RULE_KEEP)
            coverage->same++;
        else
            coverage->translated++;
    }
    ARRAY_SORT(&coverages, compare_coverages);
    return coverages;
}

static void add_coverage(Buffer *output, const char *name, const char *rocm, const Coverage *coverage) {
    output_harmless(output, string_format(output->arena, "%-26s %10zu %6zu %12zu%s%s", name, coverage->translated,
                                          coverage->same, coverage->unsupported, rocm ? "  " : "", rocm ? rocm : ""));
    buffer_add_character(output, '\n');
}

void list_coverage(Buffer *output, Rules *rules, const Settings *settings) {
    Coverages coverages = count_names(output->arena, rules, settings);
    Coverage total = {0};
    buffer_format(output, "%-26s %10s %6s %12s  in ROCm %u.%u\n", "library", "translated", "same", "unsupported",
                  settings->rocm.major, settings->rocm.minor);
    for (size_t i = 0; i < coverages.count; i++) {
        const Coverage *coverage = &coverages.items[i];
        add_coverage(output, coverage->library->name, attributes_get(&coverage->library->attributes, "rocm"), coverage);
        total.translated += coverage->translated;
        total.same += coverage->same;
        total.unsupported += coverage->unsupported;
    }
    add_coverage(output, "all", NULL, &total);
    buffer_add_string(output,
                      "\nThe figures count names; one that ends in * counts once. `cu2hip rules WORD` lists rows.\n");
}

static bool rule_mentions(const Rule *rule, const char *word) {
    return !strcmp(rule_kinds[rule->kind].word, word) || strcasestr(rule->name, word) ||
           (rule->target && strcasestr(rule->target, word)) || (rule->library && strcasestr(rule->library->name, word));
}

static bool rule_mentions_all(const Rule *rule, const Strings *words) {
    for (size_t i = 0; i < words->count; i++)
        if (!rule_mentions(rule, words->items[i]))
            return false;
    return true;
}

static void add_word(Buffer *line, const char *before, const char *word) {
    bool looks_like_attribute = word[strspn(word, "abcdefghijklmnopqrstuvwxyz")] == '=';
    bool quoted = !*word || *word == '#' || strpbrk(word, " \t\"") || looks_like_attribute;
    buffer_format(line, "%s%s", before, quoted ? "\"" : "");
    for (const char *at = word; *at; at++) {
        if (quoted && (*at == '"' || *at == '\\'))
            buffer_add_character(line, '\\');
        buffer_add_character(line, *at);
    }
    buffer_add_string(line, quoted ? "\"" : "");
}

static void add_line(Buffer *output, const char *kind, const char *name, const char *target,
                     const Attributes *attributes) {
    Buffer line = {.arena = output->arena};
    add_word(&line, "", kind);
    add_word(&line, " ", name);
    if (target)
        add_word(&line, " ", target);
    /* Only the values that hold: a later one wins, and an empty one cancels. */
    for (size_t i = 0; i < attributes->count; i++) {
        const Attribute *attribute = &attributes->items[i];
        if (attributes_get(attributes, attribute->key) == attribute->value)
            add_word(&line, string_format(output->arena, " %s=", attribute->key), attribute->value);
    }
    output_harmless(output, buffer_string(&line));
    buffer_add_character(output, '\n');
}

static void add_library(Buffer *output, const RuleList *rows, const Library *library) {
    if (library) {
        buffer_add_character(output, '\n');
        add_line(output, "library", library->name, NULL, &library->attributes);
    }
    for (size_t i = 0; i < rows->count; i++) {
        const Rule *rule = rows->items[i];
        if (rule->library == library)
            add_line(output, rule_kinds[rule->kind].word, rule->name, rule->target, &rule->attributes);
    }
}

size_t list_matching_rules(Buffer *output, Rules *rules, const Strings *words) {
    RuleList rows = all_rules(output->arena, rules);
    RuleList matches = {0};
    Strings libraries = {0};
    for (size_t i = 0; i < rows.count; i++) {
        if (!rule_mentions_all(rows.items[i], words))
            continue;
        ARRAY_PUSH(output->arena, &matches, rows.items[i]);
        if (rows.items[i]->library)
            strings_add_once(output->arena, &libraries, rows.items[i]->library->name);
    }
    if (!matches.count)
        return 0;
    buffer_add_string(output, "cu2hip-rules 1\n");
    add_library(output, &matches, NULL); /* First, since no line ends a library. */
    for (size_t i = 0; i < libraries.count; i++)
        add_library(output, &matches, rules_library(rules, libraries.items[i]));
    return matches.count;
}
