/* Tries each place for the runtime's header. An nvcc may be a wrapper script, so finding one proves nothing. */
#include "front/toolkit.h"

#include "base/file.h"
#include "base/path.h"

static const char *headers_under(Arena *arena, const char *root) {
    const char *folder = root && *root ? path_join(arena, root, "include") : NULL;
    return folder && file_is_regular(path_join(arena, folder, "cuda_runtime_api.h")) ? folder : NULL;
}

static const char *headers_beside_nvcc(Arena *arena) {
    const char *search_path = getenv("PATH");
    for (Text rest = text_of(search_path ? search_path : ""), entry; text_split(&rest, ':', &entry);) {
        const char *folder = text_copy(arena, entry);
        const char *found =
            file_is_regular(path_join(arena, folder, "nvcc")) ? headers_under(arena, path_folder(arena, folder)) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

const char *toolkit_include_folder(Arena *arena, const Settings *settings) {
    if (settings->cuda_path)
        return strcmp(settings->cuda_path, "none") != 0 ? headers_under(arena, settings->cuda_path) : NULL;
    const char *found = headers_under(arena, getenv("CUDA_HOME"));
    if (!found)
        found = headers_under(arena, getenv("CUDA_PATH"));
    if (!found)
        found = headers_beside_nvcc(arena);
    return found ? found : headers_under(arena, "/usr/local/cuda");
}
