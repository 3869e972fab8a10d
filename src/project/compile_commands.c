/* A header has no command of its own, so it takes that of the first file that includes it. */
#include "project/compile_commands.h"

#include "base/path.h"
#include "index/includes.h"

static void adopt(Project *project, const char *path, const CompileCommand *command) {
    map_put(&project->commands_by_path, text_of(path), command);
    index_set_include_dirs(project->index, path, command->include_dirs);
}

static void spread_to_headers(Project *project, const char *unit, const CompileCommand *command) {
    Arena scratch = {0};
    Strings pending = {0};
    ARRAY_PUSH(&scratch, &pending, unit);
    for (size_t i = 0; i < pending.count; i++) {
        IncludeLines lines = index_include_lines(project->index, &scratch, pending.items[i]);
        for (size_t k = 0; k < lines.count; k++) {
            const char *header = lines.items[k].path;
            if (!header || *header == '/' || map_get(&project->commands_by_path, text_of(header)))
                continue;
            adopt(project, header, command);
            ARRAY_PUSH(&scratch, &pending, header);
        }
    }
    arena_release(&scratch);
}

bool compile_commands_load(Project *project, Error *error) {
    const CompileDatabase *database = &project->compile_database;
    project->commands_by_path.arena = project->arena;
    if (!project->job.compile_commands)
        return true;
    if (!compile_database_load(project->arena, project->rules, project->job.compile_commands,
                               &project->compile_database, error))
        return false;
    Strings units = {0};
    for (size_t i = 0; i < database->commands.count; i++) {
        const char *path = path_under(project->root, database->commands.items[i]->file);
        if (path) {
            adopt(project, path, database->commands.items[i]);
            ARRAY_PUSH(project->arena, &units, path);
        }
    }
    strings_sort(&units);
    for (size_t i = 0; i < units.count; i++)
        spread_to_headers(project, units.items[i], map_get(&project->commands_by_path, text_of(units.items[i])));
    if (!units.count)
        project_notice(project, "%s has no command for any file under %s", project->job.compile_commands,
                       project->root);
    if (database->unread_files.count)
        project_notice(project, "some flags in %s are unknown: %s", project->job.compile_commands,
                       database->unread_files.items[0]);
    return true;
}

Strings compile_commands_defines(const Project *project, const char *path) {
    const CompileCommand *command = map_get(&project->commands_by_path, text_of(path));
    return command ? command->defines : (Strings){0};
}
