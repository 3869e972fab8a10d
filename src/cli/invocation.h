/* Gathers all that a command starts with. */
#ifndef CU2HIP_CLI_INVOCATION_H
#define CU2HIP_CLI_INVOCATION_H

#include "cli/commands.h"

/* `words` follow the command's name. With --help among them, only the options are set. */
bool invocation_prepare(Invocation *invocation, const Command *command, char *const *words, Error *error);

#endif
