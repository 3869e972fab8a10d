/* A config file -> Options, through inih. */
#include "cli/config.h"

#include "base/file.h"
#include "base/path.h"
#include "project/root.h"

#include <ctype.h>
#include <ini.h>
#include <unistd.h>

enum { CONFIG_VERSION = 1, LINE_LIMIT = 4096 };

typedef struct {
    Options *options;
    const char *path;
    Text rest;
    size_t line;
    size_t failed_line; /* 0 while all is well. */
    Error cause;
} Reader;

const char *config_find(const Options *options) {
    if (options->config)
        return strcmp(options->config, "none") != 0 ? options->config : NULL;
    Arena *arena = options->arena;
    const char *folder = options->job.root ? path_resolve(arena, options->job.root) : root_search(arena, &options->job);
    const char *path = path_join(arena, folder, CONFIG_FILE);
    const char *nearby = path_under(path_resolve(arena, ""), path);
    return access(path, F_OK) ? NULL : nearby ? nearby : path;
}

/* inih would keep a comment that follows an indented value, or that starts with #. */
static Text without_comment(Text line) {
    for (size_t i = 1; i < line.size; i++)
        if ((line.data[i] == ';' || line.data[i] == '#') && is_space(line.data[i - 1]))
            return text_slice(line, 0, i);
    return line;
}

/* Hands inih one line at a time, so that the line's number is known and any line end will do. */
static char *next_line(char *room, int size, void *stream) {
    Reader *reader = stream;
    Text line;
    if (reader->failed_line || !text_next_line(&reader->rest, &line))
        return NULL;
    reader->line++;
    line = without_comment(line);
    if (line.size + 2 > (size_t)size) {
        error_set(&reader->cause, "the line is longer than %d bytes", size - 2);
        reader->failed_line = reader->line;
        return NULL;
    }
    snprintf(room, (size_t)size, "%.*s\n", TEXT_ARGUMENTS(line));
    return room;
}

static bool check_version(const char *text, Error *error) {
    size_t version;
    if (!text_to_size(text_of(text), &version) || !version)
        return error_set(error, "version: expected %d, not '%s'", CONFIG_VERSION, text);
    return version <= CONFIG_VERSION ||
           error_set(error, "the file has version %zu, and this cu2hip reads version %d: use a newer cu2hip", version,
                     CONFIG_VERSION);
}

static Text unquoted(Text value) {
    bool is_quoted = value.size > 1 && strchr("\"'", value.data[0]) && value.data[value.size - 1] == value.data[0];
    return is_quoted ? text_slice(value, 1, value.size - 1) : value;
}

/* As in other INI files, case does not matter, and "_" will do for "-". */
static const char *canonical_name(Arena *arena, const char *written) {
    char *name = text_copy(arena, text_of(written));
    for (char *at = name; *at; at++)
        *at = (char)(*at == '_' ? '-' : tolower((unsigned char)*at));
    return name;
}

static bool apply_key(Reader *reader, const char *section, const char *key, const char *text, Error *error) {
    Arena *arena = reader->options->arena;
    const Option *option = option_named(text_of(key));
    if (*section && strcmp(section, "cu2hip") != 0)
        return error_set(error, "unknown section [%s]; the only one is [cu2hip]", section);
    if (!strcmp(key, "version"))
        return check_version(text, error);
    if (!option) {
        const char *meant = option_suggest(text_of(key), NULL);
        return meant ? error_set(error, "unknown key '%s'; did you mean '%s'?", key, meant)
                     : error_set(error, "unknown key '%s'; the keys are the long options of 'cu2hip port --help'", key);
    }
    if (!option->in_config)
        return error_set(error, "'%s' can only be given on the command line", key);
    if (!*text && reader->rest.size && (*reader->rest.data == ' ' || *reader->rest.data == '\t'))
        return true; /* The values follow, indented. */
    Error cause;
    OptionValue value = {option, text, path_folder(arena, reader->path)};
    return option_apply(reader->options, &value, &cause) || error_set(error, "%s: %s", key, cause.message);
}

static int handle_key(void *user, const char *section, const char *key, const char *text) {
    Reader *reader = user;
    Arena *arena = reader->options->arena;
    if (!apply_key(reader, canonical_name(arena, section), canonical_name(arena, key),
                   text_copy(arena, unquoted(text_of(text))), &reader->cause))
        reader->failed_line = reader->line;
    return true;
}

bool config_load(Options *options, const char *path, Error *error) {
    Reader reader = {.options = options, .path = path};
    if (!file_read_text(options->arena, path, &reader.rest, error))
        return false;
    ini_max_line = LINE_LIMIT;
    int malformed_line = ini_parse_stream(next_line, &reader, handle_key, &reader);
    if (malformed_line)
        return error_set(error, "%s:%d: expected 'key = value'", path, malformed_line);
    return !reader.failed_line || error_set(error, "%s:%zu: %s", path, reader.failed_line, reader.cause.message);
}
