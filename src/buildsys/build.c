/* Look-ups and edits that all kinds of build file share. */
#include "buildsys/build.h"

#include "base/buffer.h"
#include "base/lines.h"
#include "rules/apply.h"

#include <fnmatch.h>

Span span_unquoted(Text source, Span span) {
    Text text = span_text(source, span);
    if (text.size < 2 || (text.data[0] != '"' && text.data[0] != '\''))
        return span;
    bool encloses = memchr(text.data + 1, text.data[0], text.size - 1) == text.data + text.size - 1;
    return encloses ? (Span){span.begin + 1, span.end - 1} : span;
}

Span span_of_name(Text source, size_t begin) {
    size_t end = begin;
    while (end < source.size && is_word_character(source.data[end]))
        end++;
    return (Span){begin, end};
}

Text lower_case(Arena *arena, Text text) {
    char *lower = text_copy(arena, text);
    for (size_t i = 0; i < text.size; i++)
        if (lower[i] >= 'A' && lower[i] <= 'Z')
            lower[i] += 'a' - 'A';
    return (Text){lower, text.size};
}

bool mentions_word(Text text, const char *word) {
    size_t size = strlen(word);
    for (size_t at = 0; (at = text_find(text, at, word)) != NOT_FOUND; at++)
        if ((!at || !is_word_character(text.data[at - 1])) &&
            (at + size == text.size || !is_word_character(text.data[at + size])))
            return true;
    return false;
}

bool fact_matches(Rules *rules, Arena *arena, const char *fact, Text text) {
    const char *string = text_copy(arena, text);
    for (const Rule *rule = rules_find(rules, SPACE_FACT, text_of(fact)); rule; rule = rule->next) {
        for (Text rest = text_of(rule->target), word; text_split(&rest, ' ', &word);) {
            char pattern[128];
            snprintf(pattern, sizeof pattern, "%.*s", TEXT_ARGUMENTS(word));
            if (!fnmatch(pattern, string, 0))
                return true;
        }
    }
    return false;
}

static void add_item(Buffer *list, Text item, char separator) {
    if (list->size)
        buffer_add_character(list, separator);
    buffer_add(list, item);
}

const char *build_fact(const Build *build, const char *fact, char separator) {
    Buffer list = {.arena = build->arena};
    for (const Rule *rule = rules_find(build->rules, SPACE_FACT, text_of(fact)); rule; rule = rule->next)
        for (Text rest = text_of(rule->target), word; text_split(&rest, ' ', &word);)
            add_item(&list, word, separator);
    return buffer_string(&list);
}

const char *build_gpu_targets(const Build *build, char separator) {
    const Strings *archs = &build->request->settings->archs;
    Buffer list = {.arena = build->arena};
    for (size_t i = 0; i < archs->count; i++)
        add_item(&list, text_of(archs->items[i]), separator);
    return list.size ? buffer_string(&list) : build_fact(build, "default-build-gpus", separator);
}

const Rule *build_rule(const Build *build, RuleSpace space, Text name) {
    return rule_choose(rules_find(build->rules, space, name), build->request->settings);
}

void build_report(const Build *build, const Rule *rule, Span span) {
    const char *subject = text_copy(build->arena, span_text(build->source, span));
    rule_report(build->rules, rule, build->request->settings, build->changes, subject, span.begin, span.end);
}

void build_report_already_hip(const Build *build, Span span) {
    changes_report(build->changes, "build-has-hip", span.begin, span.end,
                   "this file can already build with HIP, so its CUDA parts are left alone");
}

bool build_is_claimed(const Build *build, Span span) {
    return memchr(build->claimed + span.begin, true, span.end - span.begin) != NULL;
}

bool build_replace(Build *build, Span span, const char *text) {
    if (build_is_claimed(build, span))
        return false;
    memset(build->claimed + span.begin, true, span.end - span.begin);
    changes_replace(build->changes, span.begin, span.end, text);
    return true;
}

static bool is_free_blank(const Build *build, size_t at) {
    return at < build->source.size && !build->claimed[at] &&
           (build->source.data[at] == ' ' || build->source.data[at] == '\t');
}

/* Whether only blanks, and bytes that are already removed or replaced, lie between the line's start and `offset`. */
static bool starts_line(const Build *build, size_t offset) {
    while (offset && (build->claimed[offset - 1] || is_free_blank(build, offset - 1)))
        offset--;
    return !offset || build->source.data[offset - 1] == '\n' || build->source.data[offset - 1] == '\r';
}

void build_remove(Build *build, Span span) {
    Text source = build->source;
    size_t before = span.begin;
    size_t after = span.end;
    while (before && is_free_blank(build, before - 1))
        before--;
    while (is_free_blank(build, after))
        after++;
    Text rest = text_from(source, after);
    if (text_starts_with(rest, "\\"))
        rest = text_from(rest, 1);
    bool ends_line = text_starts_with(rest, "\n") || text_starts_with(rest, "\r");
    bool is_first = !before || source.data[before - 1] == '\n' || source.data[before - 1] == '\r';
    bool ends_statement = before > 1 && !text_starts_with(text_from(source, after), "\\") &&
                          text_ends_with(text_trim(text_slice(source, 0, before)), "\\");
    if (is_first && ends_line && !ends_statement)
        span = (Span){before, line_after(source, after)};
    else if (before == span.begin || (starts_line(build, before) && after > span.end && !ends_line))
        span.end = after;
    else
        span.begin = before;
    build_replace(build, span, "");
}

void build_insert(Build *build, size_t offset, const char *text) {
    for (size_t i = offset && build->claimed[offset - 1] && build->claimed[offset] ? build->changes->edits.count : 0;
         i-- > 0;) {
        const Edit *edit = &build->changes->edits.items[i];
        if (edit->begin < offset && offset < edit->end)
            return;
    }
    changes_insert(build->changes, offset, text);
}
