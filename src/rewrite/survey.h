/* A unit -> the facts that other files need of it. */
#ifndef CU2HIP_REWRITE_SURVEY_H
#define CU2HIP_REWRITE_SURVEY_H

#include "rewrite/unit.h"

/* The passes that note needs must have run. */
Text survey_unit(Unit *unit);

#endif
