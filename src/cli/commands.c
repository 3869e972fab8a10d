/* The commands, in the order of --help. */
#include "cli/commands.h"

const Command command_table[] = {
    {"port", "PATH...", "translate CUDA to HIP: one file to standard output, or with -o, -i or --diff", true,
     port_command, NULL},
    {"check", "[PATH...]", "report what a port would leave for a person; writes nothing", true, check_command, NULL},
};

const size_t command_count = COUNT_OF(command_table);

const Command *command_named(const char *name) {
    for (size_t i = 0; i < command_count; i++)
        if (!strcmp(command_table[i].name, name))
            return &command_table[i];
    return NULL;
}
