/* Checks the values in a parsed rule, so that passes can trust them. */
#include "base/embedded.h"
#include "base/finding.h"
#include "base/settings.h"
#include "rules/row.h"
#include "rules/support.h"

static const struct {
    const char *key, *choices;
} listed_values[] = {
    {"match", "call value template namespace device host included"},
    {"warp", "logical native"},
    {"severity", "note warning error"},
    {"once", "name library"},
    {"tag", "drop"},
    {"c", "no"},
    {"cast", "enough"},
    {"is", "value"},
    {"checked", "yes no"},
};

static bool validate_item(const char *key, Text item, Error *error) {
    for (size_t i = 0; i < COUNT_OF(listed_values); i++)
        if (!strcmp(key, listed_values[i].key) && !text_is_one_of(item, listed_values[i].choices))
            return error_set(error, "%s=%.*s is not one of: %s", key, TEXT_ARGUMENTS(item), listed_values[i].choices);
    if (!strcmp(key, "needs") && text_starts_with(item, SUPPORT_PREFIX) &&
        !embedded_find("support/", text_from(item, strlen(SUPPORT_PREFIX)), ""))
        return error_set(error, "there is no support header %.*s", TEXT_ARGUMENTS(item));
    return true;
}

static bool validate_attribute(const char *key, Text value, Error *error) {
    Version version;
    size_t number;
    if (text_is_one_of(text_of(key), "since until") && !version_parse(value, &version))
        return error_set(error, "%s=%.*s is not a version such as 7.0", key, TEXT_ARGUMENTS(value));
    if (text_is_one_of(text_of(key), "args elements lanes shared") && !text_to_size(value, &number))
        return error_set(error, "%s=%.*s is not a number", key, TEXT_ARGUMENTS(value));
    if (!strcmp(key, "finding") && !embedded_find("findings/", value, ".md"))
        return error_set(error, "there is no finding '%.*s'", TEXT_ARGUMENTS(value));
    for (Text item; text_split(&value, ',', &item);)
        if (!validate_item(key, item, error))
            return false;
    return true;
}

static bool validate_template(const Rule *rule, Error *error) {
    const char *args = rule_attribute(rule, "args");
    size_t count = 0;
    if (!args || !text_to_size(text_of(args), &count))
        return error_set(error, "a call row needs args=N");
    for (const char *at = rule->target; (at = strchr(at, '$')); at++) {
        size_t number = 0;
        if (!text_to_size((Text){at + 1, strspn(at + 1, "0123456789")}, &number) || !number || number > count)
            return error_set(error, "each $ in the template must name an argument from 1 to %zu", count);
    }
    return true;
}

bool rule_validate(const Rule *rule, Error *error) {
    for (size_t i = 0; i < rule->attributes.count; i++) {
        const Attribute *attribute = &rule->attributes.items[i];
        if (*attribute->value && !validate_attribute(attribute->key, text_of(attribute->value), error))
            return false;
    }
    if (rule->kind == RULE_HELPER && !rule_attribute(rule, "needs"))
        return error_set(error, "a helper row needs needs=HEADER");
    if (rule->kind == RULE_UNSUPPORTED && !rule_attribute(rule, "advice") && !rule_attribute(rule, "finding"))
        return error_set(error, "an unsupported row needs advice=\"...\" or finding=ID");
    if (rule->kind == RULE_MEMBER && !strchr(rule->name, '.'))
        return error_set(error, "a member row is named TYPE.MEMBER");
    if (rule->kind == RULE_CONVERT && (!strchr(rule->name, '/') || !strstr(rule->target, "$1")))
        return error_set(error, "a convert row is named FROM/TO, and its template has $1");
    return rule->kind != RULE_CALL || validate_template(rule, error);
}
