/* Reports the uses of CUDA that no edit can port: `probe` rows, found as plain text outside comments. */
#include "base/lines.h"
#include "buildsys/build.h"

static bool is_in_comment(Text source, size_t offset) {
    size_t start = offset;
    while (start && offset - start < 1000 && source.data[start - 1] != '\n' && source.data[start - 1] != '\r')
        start--;
    Text before = text_slice(source, start, offset);
    return text_starts_with(text_trim(before), "#") || text_contains(before, " # ");
}

/* A final "*" matches the rest of a name. Otherwise the text must not run on into one. */
static bool match_at(Text source, size_t at, Text pattern, bool is_prefix, Range *found) {
    *found = (Range){at, range_of_name(source, at + pattern.size).end};
    if (at && is_word_character(source.data[at - 1]) && is_word_character(pattern.data[0]))
        return false;
    if (is_prefix)
        return true;
    bool runs_on = found->end > at + pattern.size && is_word_character(pattern.data[pattern.size - 1]);
    found->end = at + pattern.size;
    return !runs_on;
}

static void report_probe(Build *build, const Rule *rule, bool *reported_lines, const Lines *lines) {
    Text pattern = text_of(rule->name);
    bool is_prefix = text_ends_with(pattern, "*");
    pattern.size -= is_prefix;
    const char *needle = text_copy(build->arena, pattern);
    for (size_t at = 0; pattern.size && (at = text_find(build->source, at, needle)) != NOT_FOUND; at++) {
        Range found;
        size_t line = lines_number_at(lines, at);
        if (reported_lines[line] || !match_at(build->source, at, pattern, is_prefix, &found) ||
            is_in_comment(build->source, at) || build_is_claimed(build, found))
            continue;
        reported_lines[line] = true;
        build_report(build, rule, found);
    }
}

void probes_report(Build *build, const char *kind) {
    RuleList probes = rules_in_space(build->rules, SPACE_PROBE);
    Lines lines = lines_of(build->arena, build->source);
    bool *reported_lines = ARENA_ARRAY(build->arena, bool, lines.starts.count + 1);
    for (size_t i = 0; i < probes.count; i++)
        if (rule_attribute_has(probes.items[i], "in", kind))
            report_probe(build, probes.items[i], reported_lines, &lines);
}
