/* The passes, in the order in which rewrite.c runs them. Each is one file. */
#ifndef CU2HIP_REWRITE_PASSES_H
#define CU2HIP_REWRITE_PASSES_H

#include "rewrite/unit.h"

void rewrite_guards(Unit *unit);
void rewrite_includes(Unit *unit);
void rewrite_pastes(Unit *unit);
void rewrite_asm(Unit *unit);

void rewrite_names(Unit *unit);
void rewrite_members(Unit *unit);
void rewrite_device_pointers(Unit *unit);
void rewrite_conversions(Unit *unit);
void rewrite_variable_arrays(Unit *unit);
void rewrite_initializers(Unit *unit);
void rewrite_execution_spaces(Unit *unit);
void rewrite_overloads(Unit *unit);
void rewrite_rivals(Unit *unit);
void check_shared_memory(Unit *unit);
void rewrite_calls(Unit *unit);
void rewrite_launches(Unit *unit);
void rewrite_shared_objects(Unit *unit);

void check_warp_hazards(Unit *unit);
void check_warp_width(Unit *unit);
void check_strings(Unit *unit);
void check_leniency(Unit *unit);

/* Last, because every other pass adds needs. */
void add_includes(Unit *unit);

#endif
