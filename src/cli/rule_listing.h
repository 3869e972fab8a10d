/* The rule tables, for a person to read. */
#ifndef CU2HIP_CLI_RULE_LISTING_H
#define CU2HIP_CLI_RULE_LISTING_H

#include "base/buffer.h"
#include "rules/rules.h"

/* Every row. Parsing them all takes a moment, which only `rules` and `explain` can afford. */
RuleList all_rules(Arena *arena, Rules *rules);
/* For each library: how many of its names are translated, stay as they are, or are unsupported. */
void list_coverage(Buffer *output, Rules *rules, const Settings *settings);
/* The rows whose kind is, or whose name, target or library holds, each of the words, in any case. They are written as
 * a table that --rules can load. Returns how many there are. */
size_t list_matching_rules(Buffer *output, Rules *rules, const Strings *words);

#endif
