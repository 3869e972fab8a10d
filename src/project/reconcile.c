/* Compares three versions of a file: what the last port made, what is there now, and what this port makes. */
#include "project/reconcile.h"

#include "base/encoding.h"
#include "base/lines.h"
#include "base/path.h"
#include "project/git.h"

#include <unistd.h>

#define CONFLICT_MARKER "<<<<<<< " MERGE_EDITED_LABEL

/* Larger files are data that nobody edits, and are not worth a second copy. */
enum { BASE_SIZE_LIMIT = 1 << 20 };

typedef struct {
    Mirror *mirror;
    Arena *arena;
    const Output *output;
    const char *shown;  /* The output's path from the working folder. */
    const char *blamed; /* The file that its findings are about. */
    const Record *old;
    Record new;
    Content present;
} Case;

static bool store_base(const Case *it, Error *error) {
    const Content *made = &it->output->content;
    Decoded decoded;
    bool can_merge = made->kind == CONTENT_FILE && made->bytes.size <= BASE_SIZE_LIMIT &&
                     encoding_decode(it->arena, made->bytes, &decoded);
    return !can_merge || it->mirror->only_check ||
           manifest_store_base(&it->mirror->manifest, it->arena, &it->new.digest, made->bytes, error);
}

/* A change of mode in the source is carried over; else the output keeps its own. */
static mode_t wanted_mode(const Case *it) {
    bool keeps_own = it->present.kind == CONTENT_FILE && (!it->old || it->old->mode == it->new.mode);
    return keeps_own ? it->present.mode : it->new.mode;
}

static bool update(const Case *it, Text bytes, Error *error) {
    Manifest *manifest = &it->mirror->manifest;
    Content content = {.kind = it->output->content.kind, .bytes = bytes, .mode = wanted_mode(it)};
    bool is_there = it->present.kind == content.kind && text_equal(it->present.bytes, bytes) &&
                    (content.kind == CONTENT_LINK || it->present.mode == content.mode);
    if (it->mirror->only_check && !is_there) {
        project_report(it->mirror->project, "output-out-of-date", it->blamed, "%s is %s", it->shown,
                       it->present.kind == CONTENT_ABSENT ? "missing" : "out of date");
        return true;
    }
    Digest written = bytes.data == it->output->content.bytes.data ? it->new.digest : content_digest(&content);
    if (!store_base(it, error) || (!is_there && (!manifest_announce(manifest, &it->new, &written, error) ||
                                                 !content_write(it->arena, it->shown, &content, error))))
        return false;
    manifest_put(manifest, &it->new);
    return true;
}

static bool report_conflict(const Case *it, Text bytes) {
    Decoded decoded;
    size_t at = encoding_decode(it->arena, bytes, &decoded) ? text_find(decoded.text, 0, CONFLICT_MARKER) : NOT_FOUND;
    if (at == NOT_FOUND || line_start(decoded.text, at) != at)
        return false;
    Lines lines = lines_of(it->arena, decoded.text);
    project_report(it->mirror->project, "merge-conflict", it->blamed,
                   "an edit by hand and the new port conflict at %s:%zu", it->shown, lines_number_at(&lines, at));
    return true;
}

/* In decoded form, so that UTF-16 merges too. */
static bool merge(const Case *it, Text *merged) {
    Text stored;
    Decoded base;
    Decoded edited;
    Decoded ported;
    if (!it->old || it->present.kind != CONTENT_FILE || it->output->content.kind != CONTENT_FILE ||
        !manifest_read_base(&it->mirror->manifest, it->arena, &it->old->digest, &stored) ||
        !encoding_decode(it->arena, stored, &base) || !encoding_decode(it->arena, it->present.bytes, &edited) ||
        !encoding_decode(it->arena, it->output->content.bytes, &ported) ||
        !text_merge(it->arena, base.text, edited.text, ported.text, merged))
        return false;
    *merged = encoding_encode(it->arena, &ported, *merged);
    return true;
}

static bool reconcile_edited(const Case *it, Error *error) {
    Mirror *mirror = it->mirror;
    Text merged;
    mirror->edited_count++;
    if (report_conflict(it, it->present.bytes))
        return true;
    if (it->old && digest_equal(&it->old->digest, &it->new.digest))
        return store_base(it, error);
    if (!merge(it, &merged)) {
        project_report(mirror->project, "output-kept", it->blamed, "%s was left as it is: %s", it->shown,
                       it->old ? "it was edited, and the new port cannot be merged into it"
                               : "it differs from the port, and no record says that cu2hip wrote it");
        return true;
    }
    if (!update(it, merged, error))
        return false;
    if (!mirror->only_check && !report_conflict(it, merged))
        mirror->merged_count++;
    return true;
}

/* With no record, as after damage to the manifest, a stored base still proves that cu2hip wrote these bytes. */
static bool is_untouched(const Case *it) {
    Digest found = content_digest(&it->present);
    Text stored;
    return digest_equal(&found, &it->new.digest) ||
           (it->old ? digest_equal(&found, &it->old->digest)
                    : manifest_read_base(&it->mirror->manifest, it->arena, &found, &stored));
}

bool reconcile_output(Mirror *mirror, Arena *arena, const Output *output, Error *error) {
    Case it = {
        .mirror = mirror,
        .arena = arena,
        .output = output,
        .shown = path_join(arena, mirror->manifest.folder, output->path),
        .blamed = *output->source ? output->source : output->path,
        .old = manifest_find(&mirror->manifest, output->path),
        .new = {output->path, output->source, content_digest(&output->content), output->content.mode, false},
    };
    if (!folders_guard(mirror->manifest.folder, output->path, !mirror->only_check, error) ||
        !content_read(arena, it.shown, &it.present, error))
        return false;
    bool done = it.present.kind == CONTENT_ABSENT || is_untouched(&it) ? update(&it, output->content.bytes, error)
                                                                       : reconcile_edited(&it, error);
    content_release(&it.present);
    return done;
}

static bool remove_output(Mirror *mirror, Arena *arena, Record *record, Error *error) {
    const char *shown = path_join(arena, mirror->manifest.folder, record->path);
    if (unlink(shown))
        return error_set_errno(error, "cannot remove %s", shown);
    const char *folder = path_folder(arena, record->path);
    while (*folder && !rmdir(path_join(arena, mirror->manifest.folder, folder)))
        folder = path_folder(arena, folder);
    record->is_removed = true;
    mirror->removed_count++;
    return true;
}

bool reconcile_removal(Mirror *mirror, Arena *arena, Record *record, Error *error) {
    const char *shown = path_join(arena, mirror->manifest.folder, record->path);
    const char *blamed = *record->source ? record->source : record->path;
    Content present = {.kind = CONTENT_ABSENT};
    if (folders_guard(mirror->manifest.folder, record->path, false, error) &&
        !content_read(arena, shown, &present, error))
        return false;
    if (present.kind == CONTENT_ABSENT) {
        record->is_removed = true;
        return true;
    }
    Digest found = content_digest(&present);
    content_release(&present);
    if (!digest_equal(&found, &record->digest)) {
        mirror->edited_count++;
        project_report(mirror->project, "output-orphaned", blamed,
                       "the port no longer makes %s, but it was edited, so it stays", shown);
        return true;
    }
    if (!mirror->only_check)
        return remove_output(mirror, arena, record, error);
    project_report(mirror->project, "output-out-of-date", blamed, "the port no longer makes %s", shown);
    return true;
}
