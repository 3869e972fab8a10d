/* The commands, in one table that feeds main, --help and shell completion. */
#ifndef CU2HIP_CLI_COMMANDS_H
#define CU2HIP_CLI_COMMANDS_H

#include "cli/options.h"

typedef enum {
    STATUS_CLEAN,    /* No finding at or above --fail-on. */
    STATUS_FINDINGS, /* There is one. */
    STATUS_TROUBLE,  /* Could not run, or could not read or write a file. */
} Status;

/* What a command starts with: the config file and the flags are applied, and the user's rules are loaded. */
typedef struct {
    Arena *arena;
    Options options;
    Rules *rules;
} Invocation;

typedef struct {
    const char *name;
    const char *operands; /* For the usage line. */
    const char *summary;
    bool takes_paths; /* Its operands, with those of --files-from, are options.job.inputs. */
    Status (*run)(Invocation *invocation);
    Status (*run_with_words)(Arena *arena, char *const *words); /* For one that reads its own flags. */
} Command;

extern const Command command_table[];
extern const size_t command_count;

/* NULL if there is none. */
const Command *command_named(const char *name);

Status port_command(Invocation *invocation);
Status check_command(Invocation *invocation);
Status verify_command(Invocation *invocation);
Status explain_command(Invocation *invocation);
Status rules_command(Invocation *invocation);
Status merge_command(Invocation *invocation);
Status completions_command(Invocation *invocation);
Status hipify_command(Arena *arena, char *const *words);
/* The same, when the program is called through a link named hipify-clang. */
Status hipify_clang_command(Arena *arena, char *const *words);

#endif
