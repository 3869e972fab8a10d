/* One line of a table -> its words and attributes. Private to src/rules. */
#ifndef CU2HIP_RULES_ROW_H
#define CU2HIP_RULES_ROW_H

#include "rules/rule.h"

typedef struct {
    Strings words; /* The kind, the name and the target. */
    Attributes attributes;
} Row;

/* The error does not name the place. */
bool row_parse(Arena *arena, Text line, Row *row, Error *error);
/* Checks attribute values and templates. The error does not name the place. */
bool rule_validate(const Rule *rule, Error *error);

#endif
