/* Reads, writes and hashes files and links. */
#include "project/content.h"

#include "base/atomic_file.h"
#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* Above this size, mapping a file is cheaper than copying it to memory. */
enum { MAPPED_SIZE = 256 << 10 };

static bool map_file(const char *path, size_t size, Content *content, Error *error) {
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    void *data = descriptor < 0 ? MAP_FAILED : mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    content->is_mapped = data != MAP_FAILED;
    if (content->is_mapped)
        content->bytes = (Text){data, size};
    else
        error_set_errno(error, "cannot read %s", path);
    if (descriptor >= 0)
        close(descriptor);
    return content->is_mapped;
}

static bool read_link(Arena *arena, const char *path, Content *content, Error *error) {
    char target[PATH_MAX];
    ssize_t size = readlink(path, target, sizeof target);
    if (size < 0)
        return error_set_errno(error, "cannot read %s", path);
    *content = (Content){.kind = CONTENT_LINK, .bytes = text_of(text_copy(arena, (Text){target, (size_t)size}))};
    return true;
}

bool content_read(Arena *arena, const char *path, Content *content, Error *error) {
    struct stat status;
    *content = (Content){.kind = CONTENT_ABSENT, .bytes = text_of("")};
    if (lstat(path, &status))
        return errno == ENOENT || errno == ENOTDIR || error_set_errno(error, "cannot read %s", path);
    if (S_ISLNK(status.st_mode))
        return read_link(arena, path, content, error);
    content->kind = S_ISREG(status.st_mode) ? CONTENT_FILE : CONTENT_OTHER;
    content->mode = status.st_mode & 0777;
    if (content->kind == CONTENT_OTHER)
        return true;
    return status.st_size > MAPPED_SIZE ? map_file(path, (size_t)status.st_size, content, error)
                                        : file_read(arena, path, &content->bytes, error);
}

void content_release(Content *content) {
    if (content->is_mapped)
        munmap((void *)content->bytes.data, content->bytes.size);
    *content = (Content){0};
}

bool content_write(Arena *arena, const char *path, const Content *content, Error *error) {
    return content->kind == CONTENT_LINK ? link_replace(path, text_copy(arena, content->bytes), error)
                                         : file_replace(path, content->bytes, content->mode, error);
}

Digest content_digest(const Content *content) {
    XXH128_hash_t hash = XXH3_128bits_withSeed(content->bytes.data, content->bytes.size, content->kind);
    Digest digest;
    snprintf(digest.hex, sizeof digest.hex, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return digest;
}

bool digest_equal(const Digest *left, const Digest *right) {
    return !strcmp(left->hex, right->hex);
}

bool digest_parse(Text text, Digest *digest) {
    *digest = (Digest){0};
    if (text.size != sizeof digest->hex - 1)
        return false;
    memcpy(digest->hex, text.data, text.size);
    return strspn(digest->hex, "0123456789abcdef") == text.size;
}

static bool guard_folder(const char *folder, bool create, Error *error) {
    struct stat status;
    if (!lstat(folder, &status))
        return S_ISDIR(status.st_mode) || error_set(error, "cannot write in %s: it is %s", folder,
                                                    S_ISLNK(status.st_mode) ? "a symbolic link" : "not a folder");
    return !create || folder_create_all(folder, error);
}

bool folders_guard(const char *root, const char *path, bool create, Error *error) {
    Arena arena = {0};
    bool is_safe = true;
    for (const char *slash = strchr(path, '/'); slash && is_safe; slash = strchr(slash + 1, '/'))
        is_safe = guard_folder(path_join(&arena, root, text_copy(&arena, (Text){path, (size_t)(slash - path)})), create,
                               error);
    arena_release(&arena);
    return is_safe;
}
