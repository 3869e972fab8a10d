/* The table behind RULE_KINDS. */
#include "rules/kinds.h"

#define RULE_KIND_INFO(enumerator, ...) [enumerator] = {__VA_ARGS__},
const RuleKindInfo rule_kinds[RULE_KIND_COUNT] = {RULE_KINDS(RULE_KIND_INFO)};

bool rule_kind_parse(Text word, RuleKind *kind) {
    for (RuleKind candidate = 0; candidate < RULE_KIND_COUNT; candidate++) {
        if (text_is(word, rule_kinds[candidate].word)) {
            *kind = candidate;
            return true;
        }
    }
    return false;
}

bool rule_kind_takes(RuleKind kind, const char *key) {
    return text_is_one_of(text_of(key), RULE_COMMON_ATTRIBUTES) ||
           text_is_one_of(text_of(key), rule_kinds[kind].attributes);
}
