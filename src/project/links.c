/* A link's target in the input -> its target in the port. */
#include "project/links.h"

#include "base/path.h"
#include "project/root.h"

const char *link_ported_target(const Project *project, Arena *arena, const char *path, const char *target) {
    const Settings *settings = &project->job.settings;
    const char *folder = path_folder(arena, path);
    const char *reached = path_join(arena, folder, target);
    if (path_under("", path_normalize(arena, reached)))
        return settings_output_path(settings, arena, target);
    const char *absolute = path_resolve(arena, project_absolute_path(project, arena, reached));
    const char *inside = path_under(project->root, absolute);
    if (!inside)
        return *target == '/' ? target : absolute;
    const char *relative = path_relative(arena, folder, settings_output_path(settings, arena, inside));
    return *relative ? relative : ".";
}
