/* Reads the JSON, and then each command's flags as nvcc, gcc or clang would. */
#include "buildsys/compile_database.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"
#include "buildsys/flags.h"

#include <jansson.h>
#include <limits.h>

/* Of response files and lists of host flags within one another. */
enum { MAXIMUM_DEPTH = 16 };

typedef struct {
    Arena *arena;
    Rules *rules;
    CompileDatabase *database;
    const char *folder;
    bool is_nvcc;
    size_t depth;
    Strings response_files; /* Each is read once. */
    CompileCommand *command;
} Reader;

Strings command_line_split(Arena *arena, Text line) {
    Strings words = {0};
    for (size_t at = 0; at < line.size; at++) {
        if (is_space(line.data[at]))
            continue;
        Buffer word = {.arena = arena};
        for (char quote = 0; at < line.size && (quote || !is_space(line.data[at])); at++) {
            char c = line.data[at];
            bool escapes =
                c == '\\' && at + 1 < line.size && quote != '\'' && (!quote || strchr("\"\\$`", line.data[at + 1]));
            if (escapes)
                buffer_add_character(&word, line.data[++at]);
            else if (quote ? c == quote : c == '"' || c == '\'')
                quote = (char)(quote ? 0 : c);
            else
                buffer_add_character(&word, c);
        }
        ARRAY_PUSH(arena, &words, buffer_string(&word));
    }
    return words;
}

static const char *resolved(Arena *arena, const char *folder, const char *path) {
    char real[PATH_MAX];
    const char *joined = path_join(arena, folder, path);
    return realpath(joined, real) ? text_copy(arena, text_of(real)) : path_normalize(arena, joined);
}

/* The value of the flag at `*index` if it has one of the names: the next word, or what follows "=" or a short name. */
static const char *take_value(const Strings *words, size_t *index, const char *names) {
    const char *word = words->items[*index];
    for (Text rest = text_of(names), name; text_split(&rest, ' ', &name);) {
        if (strlen(word) < name.size || !text_equal(name, (Text){word, name.size}))
            continue;
        const char *tail = word + name.size;
        if (!*tail && *index + 1 < words->count)
            return words->items[++*index];
        if (*tail == '=' || (*tail && (name.size == 2 || *tail == '/' || *tail == '.')))
            return tail + (*tail == '=');
    }
    return NULL;
}

/* nvcc takes a list where other compilers take one value. */
static Strings values_of(const Reader *reader, const char *value) {
    Strings values = {0};
    for (Text rest = text_of(value), item; text_split(&rest, reader->is_nvcc ? ',' : '\0', &item);)
        if (item.size)
            ARRAY_PUSH(reader->arena, &values, text_copy(reader->arena, item));
    return values;
}

static void add_paths(const Reader *reader, const char *value, Strings *paths) {
    Strings values = values_of(reader, value);
    for (size_t i = 0; i < values.count; i++)
        strings_add_once(reader->arena, paths, resolved(reader->arena, reader->folder, values.items[i]));
}

static void add_defines(const Reader *reader, const char *value) {
    Strings values = values_of(reader, value);
    if (strpbrk(value, "(\"'{"))
        values = (Strings){&value, 1, 1};
    for (size_t i = 0; i < values.count; i++)
        ARRAY_PUSH(reader->arena, &reader->command->defines, values.items[i]);
}

static void undefine(Strings *defines, const char *name) {
    size_t kept = 0;
    for (size_t i = 0; i < defines->count; i++)
        if (!text_is((Text){defines->items[i], strcspn(defines->items[i], "=(")}, name))
            defines->items[kept++] = defines->items[i];
    defines->count = kept;
}

static void add_harmless_flag(const Reader *reader, const char *flag) {
    if (fact_matches(reader->rules, reader->arena, "harmless-flags", text_of(flag)))
        ARRAY_PUSH(reader->arena, &reader->command->flags, flag);
}

static void read_flags(Reader *reader, const Strings *words, size_t first);

static void read_nested_lists(Reader *reader, const char *value, bool are_files) {
    Strings values = values_of(reader, value);
    for (size_t i = 0; i < values.count && reader->depth < MAXIMUM_DEPTH; i++) {
        Text text = text_of(values.items[i]);
        Error error;
        if (are_files && !strings_add_once(reader->arena, &reader->response_files, values.items[i]))
            continue;
        if (are_files &&
            !file_read_text(reader->arena, path_join(reader->arena, reader->folder, values.items[i]), &text, &error)) {
            ARRAY_PUSH(reader->arena, &reader->database->unread_files,
                       text_copy(reader->arena, text_of(error.message)));
            continue;
        }
        Strings words = command_line_split(reader->arena, text);
        reader->depth++;
        read_flags(reader, &words, 0);
        reader->depth--;
    }
}

static void read_flag(Reader *reader, const Strings *words, size_t *index) {
    const char *word = words->items[*index];
    const char *value;
    if (*word == '@')
        read_nested_lists(reader, word + 1, true);
    else if ((value = take_value(words, index, "--options-file -optf")))
        read_nested_lists(reader, value, true);
    else if ((value = take_value(words, index, "-Xcompiler --compiler-options")))
        read_nested_lists(reader, value, false);
    else if ((value = take_value(words, index, "-I -isystem -iquote -idirafter --include-path --system-include")))
        add_paths(reader, value, &reader->command->include_dirs);
    else if ((value = take_value(words, index, "-include --pre-include")))
        add_paths(reader, value, &reader->command->forced_includes);
    else if ((value = take_value(words, index, "-D --define-macro")))
        add_defines(reader, value);
    else if ((value = take_value(words, index, "-U --undefine-macro")))
        undefine(&reader->command->defines, value);
    else if ((value = take_value(words, index, "-std --std")))
        add_harmless_flag(reader, string_format(reader->arena, "-std=%s", value));
    else if ((value = take_value(words, index, "-x --x")))
        reader->command->is_device_code = text_is_one_of(text_of(value), "cu cuda hip");
    else if (flag_takes_value(reader->rules, reader->arena, text_of(word)) || text_starts_with(text_of(word), "-X"))
        *index += !strchr(word, '=');
    else
        add_harmless_flag(reader, word);
}

static void read_flags(Reader *reader, const Strings *words, size_t first) {
    for (size_t i = first; i < words->count; i++)
        read_flag(reader, words, &i);
}

static bool entry_words(Arena *arena, const json_t *entry, Strings *words) {
    const json_t *arguments = json_object_get(entry, "arguments");
    const char *command = json_string_value(json_object_get(entry, "command"));
    *words = !arguments && command ? command_line_split(arena, text_of(command)) : (Strings){0};
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (!word)
            return false;
        ARRAY_PUSH(arena, words, text_copy(arena, text_of(word)));
    }
    return words->count;
}

static bool read_entry(Reader reader, const json_t *entry) {
    const char *file = json_string_value(json_object_get(entry, "file"));
    const char *folder = json_string_value(json_object_get(entry, "directory"));
    Strings words;
    if (!file || !entry_words(reader.arena, entry, &words))
        return false;
    reader.folder = resolved(reader.arena, reader.folder, folder ? folder : ".");
    file = resolved(reader.arena, reader.folder, file);
    if (compile_database_find(reader.database, file))
        return true;
    reader.command = ARENA_NEW(reader.arena, CompileCommand);
    reader.command->file = file;
    for (size_t i = 0; i < words.count && *words.items[i] != '-'; i++)
        reader.is_nvcc |= text_is_one_of(text_of(path_name(words.items[i])), "nvcc nvcc.exe");
    read_flags(&reader, &words, 1);
    ARRAY_PUSH(reader.arena, &reader.database->commands, reader.command);
    map_put(&reader.database->by_file, text_of(file), reader.command);
    return true;
}

static bool read_entries(Reader reader, const json_t *entries, const char *path, Error *error) {
    if (!json_is_array(entries))
        return error_set(error, "%s is not a compile database: it must be a list of commands", path);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!read_entry(reader, json_array_get(entries, i)))
            return error_set(error, "%s: entry %zu needs a \"file\", and a \"command\" or a list of \"arguments\"",
                             path, i + 1);
    return true;
}

bool compile_database_load(Arena *arena, Rules *rules, const char *path, CompileDatabase *database, Error *error) {
    *database = (CompileDatabase){.by_file = {.arena = arena}};
    if (file_is_folder(path))
        path = path_join(arena, path, "compile_commands.json");
    Text text;
    json_error_t problem;
    if (!file_read_text(arena, path, &text, error))
        return false;
    json_t *entries = json_loadb(text.data, text.size, JSON_DECODE_ANY, &problem);
    if (!entries)
        return error_set(error, "%s:%d: not valid JSON: %s", path, problem.line, problem.text);
    const char *folder = resolved(arena, path_folder(arena, path), ".");
    bool done = read_entries((Reader){.arena = arena, .rules = rules, .database = database, .folder = folder}, entries,
                             path, error);
    json_decref(entries);
    return done;
}

const CompileCommand *compile_database_find(const CompileDatabase *database, const char *file) {
    return database->commands.count ? map_get(&database->by_file, text_of(file)) : NULL;
}
