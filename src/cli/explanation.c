/* Finding pages and rule rows -> plain text. */
#include "cli/explanation.h"

#include "cli/rule_listing.h"
#include "report/output.h"
#include "rules/apply.h"
#include "rules/catalog.h"

enum { SUGGESTIONS = 3 };

/* How an attribute reads, round its value. */
static const struct {
    const char *key, *before, *after;
} attribute_phrases[] = {
    {"args", "in a call with ", " argument(s)"},
    {"defined", "becomes ", " where it is only tested for presence"},
    {"since", "from ROCm ", " on"},
    {"until", "before ROCm ", ""},
    {"warp", "with ", " warps"},
    {"needs", "includes ", ""},
    {"lanes", "", " lanes in a wavefront"},
    {"shared", "", " bytes of shared memory"},
    {"message", "it ", ""},
    {"arch", "on ", ""},
    {"finding", "reported as ", ""},
    {"advice", "help: ", ""},
};

void explain_all_findings(Buffer *output) {
    Strings ids = catalog_ids(output->arena);
    for (size_t i = 0; i < ids.count; i++) {
        FindingPage page;
        catalog_find(ids.items[i], &page);
        buffer_format(output, "%-26s %-8s %.*s\n", ids.items[i], severity_name(page.severity),
                      TEXT_ARGUMENTS(page.title));
    }
}

/* Fenced examples become indented ones. */
static void explain_finding(Buffer *output, const char *id, const FindingPage *page) {
    buffer_format(output, "%s (%s): %.*s\n\n", id, severity_name(page->severity), TEXT_ARGUMENTS(page->title));
    bool in_example = false;
    for (Text rest = page->body, line; text_next_line(&rest, &line);) {
        if (text_starts_with(line, "```"))
            in_example = !in_example;
        else
            buffer_format(output, "%s%.*s\n", in_example && line.size ? "    " : "", TEXT_ARGUMENTS(line));
    }
    buffer_format(output, "\nhelp: %.*s\n", TEXT_ARGUMENTS(page->help));
}

static const char *outcome_of(Arena *arena, const Rule *rule) {
    if (rule->kind == RULE_UNSUPPORTED || (rule->target && !strcmp(rule->target, "!")))
        return "is not translated: it stays, and is reported";
    if (rule->kind == RULE_KEEP || (rule->target && !strcmp(rule->target, rule->name)))
        return "stays as it is";
    if (rule->kind == RULE_GPU)
        return "is a target for --arch";
    if (rule->kind == RULE_FACT)
        return string_format(arena, "lists %s", rule->target);
    if (!rule->target)
        return "is reported where it occurs";
    return !strcmp(rule->target, "-") ? "is dropped" : string_format(arena, "becomes %s", rule->target);
}

static void add_detail(Buffer *output, const char *before, const char *value, const char *after) {
    if (!value)
        return;
    output_harmless(output, string_format(output->arena, "    %s%s%s", before, value, after));
    buffer_add_character(output, '\n');
}

static void explain_rule(Buffer *output, const Rule *rule, const Settings *settings) {
    Arena *arena = output->arena;
    output_harmless(output, string_format(arena, "%s %s", rule->name, outcome_of(arena, rule)));
    buffer_add_character(output, '\n');
    for (size_t i = 0; i < COUNT_OF(attribute_phrases); i++)
        add_detail(output, attribute_phrases[i].before, rule_attribute(rule, attribute_phrases[i].key),
                   attribute_phrases[i].after);
    if (!rule_holds(rule, settings))
        buffer_format(output, "    does not hold for --rocm %u.%u --warp %s\n", settings->rocm.major,
                      settings->rocm.minor, settings->native_warps ? "native" : "32");
    if (rule_attribute_has(rule, "checked", "no"))
        buffer_add_string(output, "    not checked against ROCm's headers\n");
    if (rule->library) {
        add_detail(output, "library: ", rule->library->name, "");
        add_detail(output, "link with ", attributes_get(&rule->library->attributes, "link"), "");
    }
    add_detail(output, "from ", string_format(arena, "%s:%zu", rule->file, rule->line), "");
}

static RuleList rules_named(Arena *arena, Rules *rules, const char *word) {
    RuleList found = {0};
    for (RuleSpace space = 0; space < SPACE_COUNT; space++)
        for (const Rule *rule = rules_find(rules, space, text_of(word)); rule; rule = rule->next)
            if (strcmp(rule->name, "*") != 0)
                ARRAY_PUSH(arena, &found, rule);
    return found;
}

/* The rows that give the word, or whose name is the word with a namespace or a type before it. */
static RuleList rules_related(Arena *arena, const RuleList *all, const char *word) {
    const char *as_member = string_format(arena, ".%s", word);
    const char *as_qualified = string_format(arena, "::%s", word);
    RuleList found = {0};
    for (size_t i = 0; i < all->count; i++) {
        const Rule *rule = all->items[i];
        if ((rule->target && strlen(word) > 1 && !strcmp(rule->target, word)) ||
            text_ends_with(text_of(rule->name), as_qualified) ||
            (rule->kind == RULE_MEMBER && text_ends_with(text_of(rule->name), as_member)))
            ARRAY_PUSH(arena, &found, rule);
    }
    return found;
}

/* The ids and names that are nearest, if any is near. */
static Strings suggestions_for(Arena *arena, const RuleList *all, const char *word) {
    Strings candidates = catalog_ids(arena);
    for (size_t i = 0; i < all->count; i++)
        ARRAY_PUSH(arena, &candidates, all->items[i]->name);
    Text wanted = text_of(word);
    Strings nearest = {0};
    size_t least = wanted.size / 4 + 1;
    for (size_t i = 0; i < candidates.count; i++) {
        Text candidate = text_of(candidates.items[i]);
        if (candidate.size > wanted.size + least || wanted.size > candidate.size + least)
            continue;
        size_t distance = text_is_ignoring_case(candidate, word) ? 0 : text_distance(wanted, candidate);
        if (distance < least) {
            least = distance;
            nearest.count = 0;
        }
        if (distance == least && nearest.count < SUGGESTIONS)
            strings_add_once(arena, &nearest, candidates.items[i]);
    }
    return nearest;
}

static bool refuse(Arena *arena, const RuleList *all, const char *word, Error *error) {
    Strings nearest = suggestions_for(arena, all, word);
    Buffer hint = {.arena = arena};
    for (size_t i = 0; i < nearest.count; i++)
        buffer_format(&hint, "%s'%s'%s", i ? " or " : "did you mean ", nearest.items[i],
                      i + 1 < nearest.count ? "" : "?");
    return error_set(error, "'%s' is not the id of a finding, and no rule names it; %s", word,
                     nearest.count ? buffer_string(&hint) : "`cu2hip rules WORD` searches for a part of a name");
}

bool explain_word(Buffer *output, Rules *rules, const Settings *settings, const char *word, Error *error) {
    FindingPage page;
    if (catalog_find(word, &page)) {
        explain_finding(output, word, &page);
        return true;
    }
    RuleList found = rules_named(output->arena, rules, word);
    if (!found.count && *word == '-')
        found = rules_named(output->arena, rules, string_format(output->arena, "%s=", word));
    if (!found.count) {
        RuleList all = all_rules(output->arena, rules);
        found = rules_related(output->arena, &all, word);
        if (!found.count)
            return refuse(output->arena, &all, word, error);
    }
    for (size_t i = 0; i < found.count; i++)
        explain_rule(output, found.items[i], settings);
    return true;
}
