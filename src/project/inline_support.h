/* For a port that must stand alone: puts the text of support headers in the place of their #include lines. */
#ifndef CU2HIP_PROJECT_INLINE_SUPPORT_H
#define CU2HIP_PROJECT_INLINE_SUPPORT_H

#include "base/settings.h"

/* `names` are the headers that the ported text includes. */
Text inline_support(Arena *arena, const Settings *settings, Text ported, const Strings *names);

#endif
