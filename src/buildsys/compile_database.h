/* compile_commands.json -> each file's include folders and macros. The database is data from the tree, so nothing
 * else is taken from it but the flags that the fact "harmless-flags" lists. */
#ifndef CU2HIP_BUILDSYS_COMPILE_DATABASE_H
#define CU2HIP_BUILDSYS_COMPILE_DATABASE_H

#include "base/map.h"
#include "rules/rules.h"

/* Paths are absolute, and have no links in them if they exist. */
typedef struct {
    const char *file;
    Strings include_dirs, forced_includes;
    Strings defines; /* NAME or NAME=VALUE. */
    Strings flags;
    bool is_device_code; /* The command says so, whatever the file's suffix. */
} CompileCommand;

typedef struct {
    ARRAY(const CompileCommand *) commands; /* The first for each file. */
    Map by_file;
    Strings unread_files; /* Response files that could not be read, each with its cause. */
} CompileDatabase;

/* `path` is the file, or the folder that holds it. */
bool compile_database_load(Arena *arena, Rules *rules, const char *path, CompileDatabase *database, Error *error);
/* NULL if there is none. A zeroed database is empty. */
const CompileCommand *compile_database_find(const CompileDatabase *database, const char *file);

/* Splits a command line as a POSIX shell would, expanding nothing. */
Strings command_line_split(Arena *arena, Text line);

#endif
