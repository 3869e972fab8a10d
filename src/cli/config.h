/* .cu2hip.ini: the options as keys, under an optional [cu2hip]. docs/configuration.md describes it. */
#ifndef CU2HIP_CLI_CONFIG_H
#define CU2HIP_CLI_CONFIG_H

#include "cli/options.h"

/* The file that --config names, or the nearest one above the inputs, or NULL. */
const char *config_find(const Options *options);
/* The error starts with "file:line:". */
bool config_load(Options *options, const char *path, Error *error);

#endif
