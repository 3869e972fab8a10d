/* Table text -> an index from names to lines -> rules, on demand. */
#include "rules/rules.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/map.h"
#include "rules/row.h"

#define FORMAT_WORD "cu2hip-rules"
#define FORMAT_VERSION "1"

enum { PATTERN_START_COUNT = 4096 };

/* What the lines above a row have set. */
typedef struct {
    const char *file;
    const Library *library;
    Attributes defaults;
    Map *advice;
} Section;

typedef struct Entry Entry;
struct Entry {
    Text text;
    uint32_t line;
    RuleKind kind;
    const Section *section;
    Entry *next;
    const Rule *rule; /* NULL until it is parsed. */
};

typedef struct {
    Text prefix;
    Entry *entry;
} Pattern;

typedef struct {
    Map names;
    ARRAY(Entry *) entries;
    RuleList parsed; /* The first entries, kept so that listing them for every file takes no more memory. */
    ARRAY(Pattern) patterns;
    bool pattern_starts[PATTERN_START_COUNT]; /* By start_of, so that most names are compared with no pattern. */
} Space;

struct Rules {
    Arena *arena;
    Space spaces[SPACE_COUNT];
    Map libraries;
    Map member_owners, member_rows;
};

/* A hash of the first three characters. Every shorter text shares the hash 0. */
static size_t start_of(Text name) {
    const unsigned char *start = (const unsigned char *)name.data;
    return name.size < 3 ? 0
                         : 1 + ((size_t)start[0] * 961 + (size_t)start[1] * 31 + start[2]) % (PATTERN_START_COUNT - 1);
}

static bool place_error(const char *file, size_t line, Error *error) {
    Error cause = *error;
    return error_set(error, "%s:%zu: %s", file, line, cause.message);
}

static bool kind_takes(RuleKind kind, const char *key) {
    return text_is_one_of(text_of(key), RULE_COMMON_ATTRIBUTES) ||
           text_is_one_of(text_of(key), rule_kinds[kind].attributes);
}

static bool add_attribute(Arena *arena, const Section *section, Rule *rule, Attribute attribute, Error *error) {
    if (!strcmp(attribute.key, "advice") && attribute.value[0] == '@') {
        const char *text = map_get(section->advice, text_of(attribute.value + 1));
        if (!text)
            return error_set(error, "no advice line in this table is labelled '%s'", attribute.value + 1);
        attribute.value = text;
    }
    ARRAY_PUSH(arena, &rule->attributes, attribute);
    return true;
}

static bool parse_rule(Arena *arena, const Entry *entry, Rule *rule, Error *error) {
    const RuleKindInfo *kind = &rule_kinds[entry->kind];
    const Section *section = entry->section;
    Row row;
    if (!row_parse(arena, entry->text, &row, error))
        return false;
    if (row.words.count != (kind->has_target ? 3 : 2))
        return error_set(error, "expected: %s NAME%s [key=value]...", kind->word, kind->has_target ? " TARGET" : "");
    *rule = (Rule){.kind = entry->kind,
                   .name = row.words.items[1],
                   .target = kind->has_target ? row.words.items[2] : NULL,
                   .library = section->library,
                   .file = section->file,
                   .line = entry->line};
    for (size_t i = 0; i < section->defaults.count; i++)
        if (kind_takes(rule->kind, section->defaults.items[i].key) &&
            !add_attribute(arena, section, rule, section->defaults.items[i], error))
            return false;
    for (size_t i = 0; i < row.attributes.count; i++) {
        if (!kind_takes(rule->kind, row.attributes.items[i].key))
            return error_set(error, "a %s row has no attribute '%s'", kind->word, row.attributes.items[i].key);
        if (!add_attribute(arena, section, rule, row.attributes.items[i], error))
            return false;
    }
    return rule_validate(rule, error);
}

/* Parses an entry and those after it with the same name. Users' rows were checked when they were loaded. */
static const Rule *entry_rule(Rules *rules, Entry *first) {
    Rule *previous = NULL;
    for (Entry *entry = first; entry; entry = entry->next) {
        if (entry->rule) {
            if (previous)
                previous->next = entry->rule;
            break;
        }
        Error error;
        Rule *rule = ARENA_NEW(rules->arena, Rule);
        if (!parse_rule(rules->arena, entry, rule, &error))
            bug("%s:%u: %s", entry->section->file, entry->line, error.message);
        if (previous)
            previous->next = rule;
        entry->rule = previous = rule;
    }
    return first ? first->rule : NULL;
}

static Text take_word(Text *rest) {
    *rest = text_trim(*rest);
    bool quoted = text_starts_with(*rest, "\"");
    size_t end = quoted;
    while (end < rest->size && (quoted ? rest->data[end] != '"' : !is_space(rest->data[end])))
        end++;
    Text word = text_slice(*rest, quoted, end);
    *rest = text_from(*rest, end < rest->size ? end + 1 : end);
    return word;
}

static bool any_kind_takes(const char *key) {
    for (RuleKind kind = 0; kind < RULE_KIND_COUNT; kind++)
        if (kind_takes(kind, key))
            return true;
    return false;
}

static bool read_library(Rules *rules, const Row *row, Section *section, Error *error) {
    if (row->words.count != 2)
        return error_set(error, "expected: library NAME [key=value]...");
    for (size_t i = 0; i < row->attributes.count; i++)
        if (!text_is_one_of(text_of(row->attributes.items[i].key), "rocm link checked"))
            return error_set(error, "a library line has no attribute '%s'", row->attributes.items[i].key);
    Library *library = map_get(&rules->libraries, text_of(row->words.items[1]));
    if (!library) {
        library = ARENA_NEW(rules->arena, Library);
        library->name = row->words.items[1];
        map_put(&rules->libraries, text_of(library->name), library);
    }
    for (size_t i = 0; i < row->attributes.count; i++)
        ARRAY_PUSH(rules->arena, &library->attributes, row->attributes.items[i]);
    section->library = library;
    section->defaults = (Attributes){0};
    return true;
}

/* Reads a line that is not a row. Rows keep a pointer to their section, so a change makes a new one. */
static bool read_setting(Rules *rules, Text line, Section **section, Error *error) {
    Row row;
    if (!row_parse(rules->arena, line, &row, error))
        return false;
    const char *word = row.words.count ? row.words.items[0] : "";
    if (!strcmp(word, "advice")) {
        if (row.words.count != 3 || row.attributes.count)
            return error_set(error, "expected: advice LABEL \"TEXT\"");
        map_put((*section)->advice, text_of(row.words.items[1]), row.words.items[2]);
        return true;
    }
    Section *changed = ARENA_NEW(rules->arena, Section);
    *changed = **section;
    *section = changed;
    if (!strcmp(word, "library"))
        return read_library(rules, &row, changed, error);
    if (strcmp(word, "default") != 0)
        return error_set(error, "'%s' is not a kind of row; see cu2hip-rules(5)", word);
    if (row.words.count != 1)
        return error_set(error, "expected: default [key=value]...");
    for (size_t i = 0; i < row.attributes.count; i++)
        if (!any_kind_takes(row.attributes.items[i].key))
            return error_set(error, "no row has an attribute '%s'", row.attributes.items[i].key);
    changed->defaults = row.attributes;
    return true;
}

static void index_member(Rules *rules, Text name) {
    Text member = name;
    Text type;
    if (!text_split(&member, '.', &type))
        return;
    map_put(&rules->member_owners, type, rules);
    Strings *rows = map_get(&rules->member_rows, member);
    if (!rows) {
        rows = ARENA_NEW(rules->arena, Strings);
        map_put(&rules->member_rows, member, rows);
    }
    strings_add_once(rules->arena, rows, text_copy(rules->arena, name));
}

/* A user's row goes before those of earlier tables, and every row after those of its own table. */
static void index_entry(Rules *rules, Entry *entry, Text name, bool wins) {
    Space *space = &rules->spaces[rule_kinds[entry->kind].space];
    Entry *first = map_get(&space->names, name);
    Entry **link = &first;
    while (*link && (!wins || (*link)->section->advice == entry->section->advice))
        link = &(*link)->next;
    entry->next = *link;
    *link = entry;
    ARRAY_PUSH(rules->arena, &space->entries, entry);
    if (first != entry)
        return;
    map_put(&space->names, name, entry);
    if (entry->kind == RULE_MEMBER)
        index_member(rules, name);
    if (text_ends_with(name, "*")) {
        Text prefix = text_slice(name, 0, name.size - 1);
        ARRAY_PUSH(rules->arena, &space->patterns, (Pattern){prefix, entry});
        space->pattern_starts[start_of(prefix)] = true;
    }
}

static bool check_format(Text line, Error *error) {
    if (!text_is(take_word(&line), FORMAT_WORD))
        return error_set(error, "a rule table must start with the line '" FORMAT_WORD " " FORMAT_VERSION "'");
    Text version = take_word(&line);
    return text_is(version, FORMAT_VERSION) ||
           error_set(error, "this cu2hip reads rule format " FORMAT_VERSION ", not '%.*s'", TEXT_ARGUMENTS(version));
}

static bool add_table(Rules *rules, const char *file, Text text, bool from_user, Error *error) {
    Section *section = ARENA_NEW(rules->arena, Section);
    *section = (Section){.file = file, .advice = ARENA_NEW(rules->arena, Map)};
    section->advice->arena = rules->arena;
    bool started = false;
    uint32_t number = 0;
    for (Text line; from_user ? text_next_line(&text, &line) : text_split(&text, '\n', &line);) {
        number++;
        Text rest = text_trim(line);
        if (!rest.size || rest.data[0] == '#')
            continue;
        RuleKind kind;
        bool good;
        if (!started) {
            good = started = check_format(line, error);
        } else if (!rule_kind_parse(take_word(&rest), &kind)) {
            good = read_setting(rules, line, &section, error);
        } else {
            Entry *entry = ARENA_NEW(rules->arena, Entry);
            *entry = (Entry){.text = line, .line = number, .kind = kind, .section = section};
            good = !from_user || parse_rule(rules->arena, entry, &(Rule){0}, error);
            if (good)
                index_entry(rules, entry, take_word(&rest), from_user);
        }
        if (!good)
            return place_error(file, number, error);
    }
    return true;
}

Rules *rules_create(Arena *arena) {
    Rules *rules = ARENA_NEW(arena, Rules);
    rules->arena = rules->libraries.arena = rules->member_owners.arena = rules->member_rows.arena = arena;
    for (RuleSpace space = 0; space < SPACE_COUNT; space++)
        rules->spaces[space].names.arena = arena;
    for (size_t i = 0; i < embedded_file_count; i++) {
        const EmbeddedFile *file = &embedded_files[i];
        Error error;
        if (text_ends_with(text_of(file->path), ".rules") &&
            !add_table(rules, file->path, embedded_text(file), false, &error))
            bug("%s", error.message);
    }
    return rules;
}

bool rules_add_table(Rules *rules, const char *file, Text text, Error *error) {
    return add_table(rules, file, text, true, error);
}

bool rules_load_file(Rules *rules, const char *path, Error *error) {
    Text text;
    return file_read_text(rules->arena, path, &text, error) &&
           rules_add_table(rules, text_copy(rules->arena, text_of(path)), text, error);
}

const Rule *rules_find(Rules *rules, RuleSpace space, Text name) {
    const Space *rows = &rules->spaces[space];
    Entry *entry = map_get(&rows->names, name);
    size_t longest = 0;
    bool tries_patterns = !entry && (rows->pattern_starts[0] || rows->pattern_starts[start_of(name)]);
    for (size_t i = 0; tries_patterns && i < rows->patterns.count; i++) {
        Text prefix = rows->patterns.items[i].prefix;
        if (prefix.size >= longest && prefix.size <= name.size &&
            text_equal(prefix, text_slice(name, 0, prefix.size))) {
            longest = prefix.size;
            entry = rows->patterns.items[i].entry;
        }
    }
    return entry_rule(rules, entry);
}

bool rules_have(const Rules *rules, RuleSpace space, Text name) {
    return map_get(&rules->spaces[space].names, name) != NULL;
}

bool rules_have_name_starting(const Rules *rules, Text prefix) {
    const Space *names = &rules->spaces[SPACE_NAME];
    for (size_t i = 0; i < names->entries.count; i++) {
        Text row = names->entries.items[i]->text;
        take_word(&row);
        Text name = take_word(&row);
        if (names->entries.items[i]->kind != RULE_KEEP && name.size > prefix.size &&
            text_equal(text_slice(name, 0, prefix.size), prefix))
            return true;
    }
    return false;
}

RuleList rules_in_space(Rules *rules, RuleSpace space) {
    Space *rows = &rules->spaces[space];
    for (size_t i = rows->parsed.count; i < rows->entries.count; i++)
        ARRAY_PUSH(rules->arena, &rows->parsed, entry_rule(rules, rows->entries.items[i]));
    return rows->parsed;
}

bool rules_have_members(const Rules *rules, Text type) {
    return map_get(&rules->member_owners, type) != NULL;
}

const Strings *rules_member_rows(const Rules *rules, Text member) {
    const Strings *rows = map_get(&rules->member_rows, member);
    const Space *members = &rules->spaces[SPACE_MEMBER];
    for (size_t i = 0; !rows && i < members->patterns.count; i++) {
        Text start = members->patterns.items[i].prefix;
        Text type;
        text_split(&start, '.', &type);
        if (start.size && start.size <= member.size && text_equal(start, text_slice(member, 0, start.size)))
            rows = map_get(&rules->member_rows, (Text){start.data, start.size + strlen("*")});
    }
    return rows;
}

const Library *rules_library(const Rules *rules, const char *name) {
    return map_get(&rules->libraries, text_of(name));
}

bool rules_fact_lists(Rules *rules, const char *fact, Text word) {
    for (const Rule *rule = rules_find(rules, SPACE_FACT, text_of(fact)); rule; rule = rule->next)
        if (text_is_one_of(word, rule->target))
            return true;
    return false;
}
