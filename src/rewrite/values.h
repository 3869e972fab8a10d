/* The value of an integer expression in code, through the macros and constants that the project defines. */
#ifndef CU2HIP_REWRITE_VALUES_H
#define CU2HIP_REWRITE_VALUES_H

#include "front/constant.h"
#include "rewrite/unit.h"

Constant value_of(Unit *unit, Span expression);

#endif
