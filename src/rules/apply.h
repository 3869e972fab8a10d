/* What the attributes that all rows share mean for a run: which row holds, and what it reports. */
#ifndef CU2HIP_RULES_APPLY_H
#define CU2HIP_RULES_APPLY_H

#include "rules/rules.h"

/* Whether `warp`, `since` and `until` allow the row. */
bool rule_holds(const Rule *rule, const Settings *settings);
/* Whether only its `since` rules the row out. */
bool rule_is_too_new(const Rule *rule, const Settings *settings);
/* The first row of the list that holds; failing that, the first that is too new; or NULL. */
const Rule *rule_choose(const Rule *first, const Settings *settings);

/* Reports what the row says of `subject` at begin..end: its own finding, that it is unsupported, or that it is
 * too new. Returns NULL if there is nothing to say. The finding is valid until the next one is added. */
Finding *rule_report(Rules *rules, const Rule *rule, const Settings *settings, Changes *changes, const char *subject,
                     size_t begin, size_t end);

/* The GPUs that findings are measured against. */
Strings rules_target_archs(Rules *rules, const Settings *settings, Arena *arena);

#endif
