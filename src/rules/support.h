/* The headers in rules/support, which ported code includes. They include one another as "name.h". */
#ifndef CU2HIP_RULES_SUPPORT_H
#define CU2HIP_RULES_SUPPORT_H

#include "base/settings.h"

/* How rules name a support header, wherever the port puts the folder. */
#define SUPPORT_PREFIX "cu2hip/"

/* The headers and all that they include, sorted. */
Strings support_closure(Arena *arena, const Strings *names);
/* The header as it is written to a port: the values in versions.h follow the settings. */
Text support_text(Arena *arena, const char *name, const Settings *settings);

#endif
