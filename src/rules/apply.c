/* Chooses among a name's rows, and turns a row into a finding. */
#include "rules/apply.h"

#include "base/buffer.h"

#include <fnmatch.h>

static bool version_attribute(const Rule *rule, const char *key, Version *version) {
    const char *value = rule_attribute(rule, key);
    return value && version_parse(text_of(value), version);
}

static bool holds_apart_from_since(const Rule *rule, const Settings *settings) {
    Version until;
    if (version_attribute(rule, "until", &until) && !version_is_before(settings->rocm, until))
        return false;
    return !rule_attribute_has(rule, "warp", settings->native_warps ? "logical" : "native");
}

bool rule_is_too_new(const Rule *rule, const Settings *settings) {
    Version since;
    return version_attribute(rule, "since", &since) && version_is_before(settings->rocm, since) &&
           holds_apart_from_since(rule, settings);
}

bool rule_holds(const Rule *rule, const Settings *settings) {
    return holds_apart_from_since(rule, settings) && !rule_is_too_new(rule, settings);
}

const Rule *rule_choose(const Rule *first, const Settings *settings) {
    const Rule *too_new = NULL;
    for (const Rule *rule = first; rule; rule = rule->next) {
        if (rule_holds(rule, settings))
            return rule;
        if (!too_new && rule_is_too_new(rule, settings))
            too_new = rule;
    }
    return too_new;
}

Strings rules_target_archs(Rules *rules, const Settings *settings, Arena *arena) {
    if (settings->archs.count)
        return settings->archs;
    Strings archs = {0};
    RuleList gpus = rules_in_space(rules, SPACE_GPU);
    for (size_t i = 0; i < gpus.count; i++)
        if (!strchr(gpus.items[i]->name, '*'))
            strings_add_once(arena, &archs, gpus.items[i]->name);
    return archs;
}

/* The targets that the row's `arch` patterns match, as a list for a message. A target may end in ":xnack+". */
static const char *matching_archs(Rules *rules, const char *patterns, const Settings *settings, Arena *arena) {
    Strings archs = rules_target_archs(rules, settings, arena);
    Buffer list = {.arena = arena};
    for (size_t i = 0; i < archs.count; i++) {
        const char *name = text_copy(arena, (Text){archs.items[i], strcspn(archs.items[i], ":")});
        for (Text rest = text_of(patterns), pattern; text_split(&rest, ',', &pattern);) {
            if (!fnmatch(text_copy(arena, pattern), name, 0)) {
                buffer_format(&list, "%s%s", list.size ? ", " : "", name);
                break;
            }
        }
    }
    return buffer_string(&list);
}

static bool already_reported(const Changes *changes, const Rule *rule, const char *id, const char *subject) {
    if (!rule_attribute(rule, "once"))
        return false;
    bool by_library = rule->library && rule_attribute_has(rule, "once", "library");
    for (size_t i = 0; i < changes->findings.count; i++) {
        const Finding *earlier = &changes->findings.items[i];
        const char *key = by_library ? earlier->library : earlier->subject;
        if (key && !strcmp(earlier->id, id) && !strcmp(key, by_library ? rule->library->name : subject))
            return true;
    }
    return false;
}

static Finding *report_too_new(const Rule *rule, const Settings *settings, Changes *changes, const char *subject,
                               size_t begin, size_t end) {
    const char *since = rule_attribute(rule, "since");
    Finding *finding =
        changes_report(changes, "rocm-too-old", begin, end, "'%s' needs ROCm %s, and the target is %u.%u", subject,
                       since, settings->rocm.major, settings->rocm.minor);
    finding->help = string_format(changes->arena, "Build with ROCm %s or later, and pass --rocm %s.", since, since);
    return finding;
}

static Finding *report_own_finding(Rules *rules, const Rule *rule, const Settings *settings, Changes *changes,
                                   const char *subject, size_t begin, size_t end) {
    const char *id = rule_attribute(rule, "finding");
    const char *message = rule_attribute(rule, "message");
    bool unsupported = rule->kind == RULE_UNSUPPORTED || (rule->target && !strcmp(rule->target, "!"));
    if (!id && unsupported)
        id = rule->kind == RULE_HEADER ? "unsupported-header" : "unsupported-name";
    if (!id || already_reported(changes, rule, id, subject))
        return NULL;
    const char *patterns = rule_attribute(rule, "arch");
    const char *archs = patterns ? matching_archs(rules, patterns, settings, changes->arena) : "";
    if (patterns && !*archs)
        return NULL;
    if (!message)
        message = unsupported ? "has no counterpart in ROCm" : "does not behave on AMD as it does in CUDA";
    Finding *finding =
        changes_report(changes, id, begin, end, "'%s' %s%s%s", subject, message, *archs ? " on " : "", archs);
    finding->help = rule_attribute(rule, "advice");
    const char *severity = rule_attribute(rule, "severity");
    if (severity)
        severity_parse(text_of(severity), &finding->severity);
    return finding;
}

Finding *rule_report(Rules *rules, const Rule *rule, const Settings *settings, Changes *changes, const char *subject,
                     size_t begin, size_t end) {
    Finding *finding = rule_is_too_new(rule, settings)
                           ? report_too_new(rule, settings, changes, subject, begin, end)
                           : report_own_finding(rules, rule, settings, changes, subject, begin, end);
    if (finding) {
        finding->library = rule->library ? rule->library->name : NULL;
        bool whole_library = finding->library && rule_attribute_has(rule, "once", "library");
        finding->subject = whole_library ? finding->library : subject;
    }
    return finding;
}
