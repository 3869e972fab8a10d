/* Questions about a work tree, three-way merges and patches. */
#include "project/git.h"

#include "base/buffer.h"
#include "base/path.h"

#include <git2.h>
#include <unistd.h>

struct Repository {
    Arena *arena;
    git_repository *handle;
    git_index *index;
    const char *work_tree;
};

static void stop_library(void) {
    git_libgit2_shutdown();
}

static void start_library(void) {
    static bool started;
    if (started)
        return;
    started = true;
    git_libgit2_init();
    /* The check guards against running a stranger's hooks. We only read, and CI checkouts often are a stranger's. */
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
    atexit(stop_library);
}

static bool is_in_work_tree(Arena *arena, const char *folder) {
    while (access(path_join(arena, folder, ".git"), F_OK)) {
        if (!strcmp(folder, "/"))
            return false;
        folder = path_folder(arena, folder);
    }
    return true;
}

Repository *repository_open(Arena *arena, const char *folder) {
    if (!is_in_work_tree(arena, folder))
        return NULL;
    start_library();
    Repository *repository = ARENA_NEW(arena, Repository);
    if (git_repository_open_ext(&repository->handle, folder, GIT_REPOSITORY_OPEN_CROSS_FS, NULL) ||
        git_repository_is_bare(repository->handle) || git_repository_index(&repository->index, repository->handle)) {
        repository_close(repository);
        return NULL;
    }
    repository->arena = arena;
    repository->work_tree = path_normalize(arena, git_repository_workdir(repository->handle));
    return repository;
}

void repository_close(Repository *repository) {
    if (!repository)
        return;
    git_index_free(repository->index);
    git_repository_free(repository->handle);
}

bool repository_ignores(Repository *repository, const char *path) {
    const char *inside = path_under(repository->work_tree, path);
    int ignored = 0;
    size_t position;
    if (!inside || !*inside || git_index_get_bypath(repository->index, inside, 0) ||
        !git_index_find_prefix(&position, repository->index, string_format(repository->arena, "%s/", inside)))
        return false;
    return !git_ignore_path_is_ignored(&ignored, repository->handle, inside) && ignored;
}

/* Compares contents, because status trusts time stamps and the assume-unchanged bit. */
bool repository_can_restore(Repository *repository, const char *path) {
    const char *inside = path_under(repository->work_tree, path);
    const git_index_entry *staged = inside ? git_index_get_bypath(repository->index, inside, 0) : NULL;
    git_oid id;
    if (!staged)
        return false;
    return (!git_odb_hashfile(&id, path, GIT_OBJECT_BLOB) && git_oid_equal(&id, &staged->id)) ||
           (!git_repository_hashfile(&id, repository->handle, path, GIT_OBJECT_BLOB, inside) &&
            git_oid_equal(&id, &staged->id));
}

static git_merge_file_input merge_input(Text text) {
    return (git_merge_file_input){.version = GIT_MERGE_FILE_INPUT_VERSION, .ptr = text.data, .size = text.size};
}

bool text_merge(Arena *arena, Text base, Text edited, Text ported, Text *merged) {
    start_library();
    git_merge_file_input inputs[] = {merge_input(base), merge_input(edited), merge_input(ported)};
    git_merge_file_options options = {
        .version = GIT_MERGE_FILE_OPTIONS_VERSION, .our_label = MERGE_EDITED_LABEL, .their_label = MERGE_PORTED_LABEL};
    git_merge_file_result result = {0};
    bool done =
        !git_merge_file(&result, &inputs[0], &inputs[1], &inputs[2], &options) && (result.automergeable || result.len);
    if (done)
        *merged = (Text){text_copy(arena, (Text){result.ptr, result.len}), result.len};
    git_merge_file_result_free(&result);
    return done;
}

static void add_quoted_path(Buffer *patch, const char *before, const char *prefix, const char *path,
                            const char *after) {
    Buffer escaped = {.arena = patch->arena};
    for (const char *at = path; *at; at++) {
        if ((unsigned char)*at < ' ' || strchr("\"\\", *at))
            buffer_format(&escaped, "\\%03o", (unsigned)*at);
        else
            buffer_add_character(&escaped, *at);
    }
    const char *quote = escaped.size != strlen(path) ? "\"" : "";
    buffer_format(patch, "%s%s%s%s%s%s", before, quote, prefix, buffer_string(&escaped), quote, after);
}

/* libgit2 knows nothing of renames between buffers, and leaves out the tab that ends a name with spaces. */
static void add_header(Buffer *patch, const Revision *old, const Revision *new, Text hunks) {
    const char *old_path = old ? old->path : new->path;
    const char *name_end = strchr(new->path, ' ') ? "\t\n" : "\n";
    add_quoted_path(patch, "diff --git ", "a/", old_path, " ");
    add_quoted_path(patch, "", "b/", new->path, old ? "\n" : "\nnew file mode 100644\n");
    if (strcmp(old_path, new->path) != 0) {
        add_quoted_path(patch, "rename from ", "", old_path, "\n");
        add_quoted_path(patch, "rename to ", "", new->path, "\n");
    }
    if (!hunks.size)
        return;
    if (old)
        add_quoted_path(patch, "--- ", "a/", old_path, name_end);
    else
        buffer_add_string(patch, "--- /dev/null\n");
    add_quoted_path(patch, "+++ ", "b/", new->path, name_end);
}

bool text_diff(Arena *arena, const Revision *old, const Revision *new, Text *patch, Error *error) {
    start_library();
    git_diff_options options = {.version = GIT_DIFF_OPTIONS_VERSION,
                                .flags = GIT_DIFF_FORCE_TEXT,
                                .context_lines = 3,
                                .ignore_submodules = GIT_SUBMODULE_IGNORE_UNSPECIFIED};
    git_patch *made = NULL;
    git_buf printed = {0};
    Text before = old ? old->bytes : text_of("");
    bool done = !git_patch_from_buffers(&made, before.data, before.size, "x", new->bytes.data, new->bytes.size, "x",
                                        &options) &&
                !git_patch_to_buf(&printed, made);
    Text all = {printed.ptr, printed.size};
    size_t first_hunk = done && all.size ? text_find(all, 0, "@@ -") : NOT_FOUND;
    Text hunks = first_hunk == NOT_FOUND ? text_of("") : text_from(all, first_hunk);
    Buffer text = {.arena = arena};
    add_header(&text, old, new, hunks);
    buffer_add(&text, hunks);
    *patch = buffer_text(&text);
    git_buf_dispose(&printed);
    git_patch_free(made);
    return done || error_set(error, "cannot compare the two versions of %s", new->path);
}
