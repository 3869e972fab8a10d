/* The pages in rules/findings, one for each finding id:
 *
 *     # One-line title
 *     severity: error
 *     help: The next step, where the finding gives none of its own.
 *
 *     Markdown that explains it, with a "Before:" and an "After:" example. */
#ifndef CU2HIP_RULES_CATALOG_H
#define CU2HIP_RULES_CATALOG_H

#include "base/finding.h"

typedef struct {
    Text title;
    Severity severity;
    Text help;
    Text body;
} FindingPage;

bool catalog_find(const char *id, FindingPage *page);
/* In byte order. */
Strings catalog_ids(Arena *arena);
/* The id that a misspelt word most likely means, or NULL. */
const char *catalog_nearest_id(Arena *arena, Text word);

/* Fills in the severity and the help from the id's page, where the pass gave none. */
void finding_apply_defaults(Arena *arena, Finding *finding);
/* Gives findings their place in `source` and their id's defaults, and sorts them. */
void findings_finish(Arena *arena, Findings *findings, const char *file, Text source);

#endif
