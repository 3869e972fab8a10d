/* nvcc's flags -> clang's, by the `flag` rows.
 *
 *     -gencode arch=compute_80,code=sm_80 -Xcompiler "-fPIC,-Wall" -dc   ->   -fPIC -Wall -fgpu-rdc -c */
#include "buildsys/flags.h"

#include "base/buffer.h"

/* A flag as it is written: NAME, NAME=VALUE, or NAME and a second word. */
typedef struct {
    const Rule *rule;
    const Word *first, *last;
    Range value; /* Empty if there is none. */
} Flag;

/* Rows spell every flag with one dash. */
static Text with_one_dash(Text flag) {
    return text_starts_with(flag, "--") ? text_from(flag, 1) : flag;
}

bool flag_takes_value(Rules *rules, Arena *arena, Text flag) {
    return rules_have(rules, SPACE_FLAG, text_of(string_format(arena, "%.*s=*", TEXT_ARGUMENTS(with_one_dash(flag)))));
}

static bool read_flag(const Build *build, const Words *words, size_t index, Flag *flag) {
    const Word *word = &words->items[index];
    Text text = range_text(build->source, word->range);
    if (!text_starts_with(text, "-") || build_is_claimed(build, word->range))
        return false;
    *flag = (Flag){.first = word, .last = word, .value = {word->range.end, word->range.end}};
    size_t equals = text_find(text, 0, "=");
    Text name = equals == NOT_FOUND ? text : text_slice(text, 0, equals);
    Text key = with_one_dash(text);
    if (flag_takes_value(build->rules, build->arena, name)) {
        if (equals != NOT_FOUND) {
            flag->value.begin = word->range.begin + equals + 1;
        } else if (index + 1 < words->count) {
            flag->last = word + 1;
            flag->value = flag->last->range;
        }
        key = text_of(string_format(build->arena, "%.*s=%.*s", TEXT_ARGUMENTS(with_one_dash(name)),
                                    TEXT_ARGUMENTS(range_text(build->source, flag->value))));
    }
    flag->rule = build_rule(build, SPACE_FLAG, key);
    return flag->rule != NULL;
}

static const char *with_separator(const Build *build, Text words, const char *separator) {
    Buffer text = {.arena = build->arena};
    for (size_t i = 0; i < words.size; i++)
        buffer_add(&text, words.data[i] == ' ' ? text_of(separator) : text_slice(words, i, i + 1));
    return buffer_string(&text);
}

/* A word in a CMake list takes one of its semicolons with it. */
static void remove_word(Build *build, const Word *word) {
    Range range = word->whole;
    if (range.begin && build->source.data[range.begin - 1] == ';' && !build->claimed[range.begin - 1])
        build_replace(build, (Range){range.begin - 1, range.end}, "");
    else if (text_starts_with(text_from(build->source, range.end), ";") && *word->separator == ';')
        build_replace(build, (Range){range.begin, range.end + 1}, "");
    else
        build_remove(build, range);
}

/* Whether the flag's two words are both bare, with only blanks between them. */
static bool is_one_run(const Build *build, const Flag *flag) {
    Text gap = text_slice(build->source, flag->first->range.end, flag->last->range.begin);
    for (size_t i = 0; i < gap.size; i++)
        if (gap.data[i] != ' ' && gap.data[i] != '\t')
            return false;
    return true;
}

static void replace_flag(Build *build, const Flag *flag, const char *text) {
    Word first = *flag->first;
    bool has_second = flag->last != flag->first;
    if (has_second && is_one_run(build, flag)) {
        first.range.end = first.whole.end = flag->last->range.end;
        has_second = false;
    }
    if (*text)
        build_replace(build, first.range, with_separator(build, text_of(text), first.separator));
    else
        remove_word(build, &first);
    if (has_second)
        remove_word(build, flag->last);
}

/* The value stays where it is, so that later steps can edit inside it. */
static void replace_name(Build *build, const Flag *flag, Text prefix) {
    const char *text = with_separator(build, prefix, flag->first->separator);
    if (flag->last == flag->first || is_one_run(build, flag)) {
        build_replace(build, (Range){flag->first->range.begin, flag->value.begin}, text);
    } else {
        remove_word(build, flag->first);
        build_insert(build, flag->value.begin, text);
    }
}

/* Removes the quotes, plain or escaped, that made several host flags one word for nvcc. */
static Range remove_quotes(Build *build, Range range) {
    Text text = range_text(build->source, range);
    size_t size = text_starts_with(text, "\\\"") ? 2 : text_starts_with(text, "\"") || text_starts_with(text, "'");
    if (!size || text.size < 2 * size || !text_equal(text_slice(text, 0, size), text_from(text, text.size - size)))
        return range;
    build_replace(build, (Range){range.begin, range.begin + size}, "");
    build_replace(build, (Range){range.end - size, range.end}, "");
    return (Range){range.begin + size, range.end - size};
}

/* Host flags are separated by blanks, or by a comma that a flag or a variable follows. */
static size_t host_flag_end(Text source, Range rest) {
    bool keeps_commas = text_starts_with(range_text(source, rest), "-Wl,");
    size_t depth = 0;
    for (size_t at = rest.begin; at < rest.end; at++) {
        char c = source.data[at];
        if (c == '(' || c == '{')
            depth++;
        else if (depth)
            depth -= c == ')' || c == '}';
        else if (c == ' ' ||
                 (c == ',' && !keeps_commas && (at + 1 == rest.end || is_any_of(source.data[at + 1], "-$\"\\/"))))
            return at;
    }
    return rest.end;
}

static void port_host_flags(Build *build, Range list, const char *separator, FlagContext context) {
    for (size_t at = list.begin; at < list.end;) {
        size_t end = host_flag_end(build->source, (Range){at, list.end});
        Range range = remove_quotes(build, (Range){at, end});
        Text text = range_text(build->source, range);
        if (context.may_repeat_flags && rules_fact_lists(build->rules, "host-only-flags", text))
            build_insert(build, range.begin, string_format(build->arena, "-Xarch_host%s", separator));
        if (text_is(text, "-fopenmp"))
            changes_report(build->changes, "build-openmp", range.begin, range.end,
                           "HIP's compiler uses LLVM's OpenMP library, where nvcc used GCC's");
        if (end < list.end)
            build_replace(build, (Range){end, end + 1}, separator);
        at = end + 1;
    }
}

/* clang is the host compiler too, so it takes these flags as they are. */
static void unwrap_host_flags(Build *build, const Flag *flag, FlagContext context) {
    if (flag->value.begin == flag->value.end) {
        replace_flag(build, flag, "");
        return;
    }
    bool may_lose_quotes = flag->last != flag->first && flag->last->separator[0] != ';' && context.may_repeat_flags;
    if (flag->last == flag->first)
        replace_name(build, flag, text_of(""));
    else
        remove_word(build, flag->first);
    Range list = remove_quotes(build, may_lose_quotes ? flag->last->whole : flag->value);
    port_host_flags(build, list, may_lose_quotes ? " " : flag->last->separator, context);
}

/* clang knows -Xlinker only with a second word, and does not split that at commas. */
static void port_linker_flags(Build *build, const Flag *flag) {
    Text value = range_text(build->source, flag->value);
    bool is_list = text_contains(value, ",") || text_contains(value, " ");
    bool is_clangs = flag->last != flag->first && text_is(range_text(build->source, flag->first->range), "-Xlinker");
    if (!value.size || (is_clangs && !is_list))
        return;
    replace_name(build, flag, text_of("-Wl,"));
    for (size_t at = flag->value.begin; at < flag->value.end && !text_contains(value, "$("); at++)
        if (build->source.data[at] == ' ')
            build_replace(build, (Range){at, at + 1}, ",");
}

static void apply_flag(Build *build, const Flag *flag, FlagContext *context) {
    Text target = text_of(flag->rule->target);
    if (text_is(target, "@gpu")) {
        replace_flag(build, flag, context->target_flag ? context->target_flag : "");
        context->target_flag = NULL;
    } else if (text_is(target, "@host")) {
        unwrap_host_flags(build, flag, *context);
    } else if (text_is(target, "@linker")) {
        port_linker_flags(build, flag);
    } else if (text_ends_with(target, " -c") && context->is_also_for_linking) {
        replace_flag(build, flag, text_copy(build->arena, text_slice(target, 0, target.size - strlen(" -c"))));
    } else if (text_ends_with(target, "$1")) {
        if (flag->value.begin < flag->value.end)
            replace_name(build, flag, text_slice(target, 0, target.size - 2));
    } else if (!text_is_one_of(target, "= !")) {
        replace_flag(build, flag, text_is(target, "-") ? "" : flag->rule->target);
    }
    build_report(build, flag->rule, flag->first->range);
}

/* Such a word is a variable's value on its way to -Xcompiler. */
static bool is_host_flag_list(Text word) {
    return text_starts_with(word, "-") && text_contains(word, ",-") && !text_contains(word, "=") &&
           !text_contains(word, "$") && !(word.size > 3 && word.data[3] == ',' && word.data[1] == 'W');
}

static void report_comma_list(Build *build, Range range) {
    Text word = range_text(build->source, range);
    if (word.size < 2 || word.data[0] != '-' || !is_any_of(word.data[1], "ILl") || !text_contains(word, ",") ||
        text_contains(word, " "))
        return;
    Finding *finding = changes_report(build->changes, "build-flag", range.begin, range.end,
                                      "only nvcc splits a -%c flag at commas", word.data[1]);
    finding->severity = SEVERITY_ERROR;
    finding->help = "Write one flag for each item, and port again.";
}

void flags_port(Build *build, const Words *words, FlagContext context) {
    for (size_t i = 0; i < words->count; i++) {
        const Word *word = &words->items[i];
        Flag flag;
        if (!read_flag(build, words, i, &flag)) {
            if (context.reaches_nvcc && is_host_flag_list(range_text(build->source, word->range)))
                port_host_flags(build, word->range, word->separator, context);
            else if (context.reaches_nvcc && !build_is_claimed(build, word->range))
                report_comma_list(build, word->range);
        } else if (context.reaches_nvcc || !rule_attribute(flag.rule, "only")) {
            apply_flag(build, &flag, &context);
            i += flag.last != flag.first;
        }
    }
}
