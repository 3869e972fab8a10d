/* --help, from the tables of commands and options. */
#ifndef CU2HIP_CLI_HELP_H
#define CU2HIP_CLI_HELP_H

#include "cli/commands.h"

Text help_overview(Arena *arena);
Text help_for_command(Arena *arena, const Command *command);

#endif
