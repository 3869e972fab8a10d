/* What kind of file this is, and which namespaces it can reach under other names. */
#ifndef CU2HIP_REWRITE_TRAITS_H
#define CU2HIP_REWRITE_TRAITS_H

#include "rewrite/unit.h"

/* Sets uses_cuda, has_device_code, is_device_code, is_hip, libraries, aliases and usings. */
void traits_read(Unit *unit);
/* Whether it, or a file in its context, uses CUDA. */
bool unit_sees_cuda(const Unit *unit);
/* A rule that renames something which only CUDA has, such as cudaMalloc but not __shfl. */
bool rule_is_branded(const Unit *unit, const Rule *rule);
/* Whether the token is such a name, or a header that only CUDA has. */
bool names_cuda(const Unit *unit, const Token *token);
/* For `namespace cg = cooperative_groups;`, given its first word: the namespace. Else NULL. */
const char *namespace_alias_target(const Unit *unit, const Token *word);
/* The rule for the toolkit header that the token names, or NULL if it is the project's or no rule has it. */
const Rule *header_rule(const Unit *unit, const Token *name);
/* The project file that the token names, or NULL. */
const char *header_in_project(const Unit *unit, const Token *name);

/* The name as the rules know it: without the toolkit's folder, and in lower case where Windows allows any. */
Text header_toolkit_name(const Unit *unit, const Token *name);

#endif
