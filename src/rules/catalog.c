/* Reads finding pages, and completes findings from them. */
#include "rules/catalog.h"

#include "base/embedded.h"
#include "base/encoding.h"
#include "base/lines.h"

#define FOLDER "findings/"
#define SUFFIX ".md"

/* How much of a long line is kept on each side of a finding, in bytes. */
enum { EXCERPT_REACH = 200 };

static Text take_field(Text *rest, const char *label, const char *id) {
    Text line;
    if (!text_next_line(rest, &line) || !text_starts_with(line, label))
        bug("the page for %s lacks its '%s' line", id, label);
    return text_from(line, strlen(label));
}

bool catalog_find(const char *id, FindingPage *page) {
    const EmbeddedFile *file = embedded_find(FOLDER, text_of(id), SUFFIX);
    if (!file)
        return false;
    Text rest = embedded_text(file);
    page->title = take_field(&rest, "# ", id);
    if (!severity_parse(take_field(&rest, "severity: ", id), &page->severity))
        bug("the page for %s has no valid severity", id);
    page->help = take_field(&rest, "help: ", id);
    page->body = text_trim(rest);
    return true;
}

Strings catalog_ids(Arena *arena) {
    Strings ids = {0};
    for (size_t i = 0; i < embedded_file_count; i++) {
        Text path = text_of(embedded_files[i].path);
        if (text_starts_with(path, FOLDER) && text_ends_with(path, SUFFIX))
            ARRAY_PUSH(arena, &ids, text_copy(arena, text_slice(path, strlen(FOLDER), path.size - strlen(SUFFIX))));
    }
    strings_sort(&ids);
    return ids;
}

const char *catalog_nearest_id(Arena *arena, Text word) {
    Strings ids = catalog_ids(arena);
    const char *nearest = NULL;
    size_t least = word.size / 4 + 2;
    for (size_t i = 0; i < ids.count; i++) {
        size_t distance = text_distance(word, text_of(ids.items[i]));
        if (distance < least) {
            least = distance;
            nearest = ids.items[i];
        }
    }
    return nearest;
}

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

/* Moves back to the start of a UTF-8 character. */
static size_t character_start(Text line, size_t at) {
    for (size_t steps = 0; steps < 3 && at && at < line.size && (line.data[at] & 0xC0) == 0x80; steps++)
        at--;
    return at;
}

/* Findings are located in the order of the text, so that a long line is only read once. */
typedef struct {
    Lines lines;
    size_t number;
    Text line;
    size_t counted, characters; /* So many bytes of the line hold so many characters. */
} Cursor;

static void locate(Arena *arena, Cursor *cursor, Finding *finding) {
    finding->line = lines_number_at(&cursor->lines, finding->offset);
    if (finding->line != cursor->number)
        *cursor = (Cursor){cursor->lines, finding->line, lines_text(&cursor->lines, finding->line), 0, 0};
    Text line = cursor->line;
    size_t begin = smaller(finding->offset - cursor->lines.starts.items[finding->line - 1], line.size);
    cursor->characters += text_character_count(text_slice(line, cursor->counted, begin));
    cursor->counted = begin;
    size_t excerpt_begin = character_start(line, begin - smaller(begin, EXCERPT_REACH));
    size_t excerpt_end = character_start(line, smaller(begin + EXCERPT_REACH, line.size));
    finding->column = cursor->characters + 1;
    finding->source_column = text_character_count(text_slice(line, excerpt_begin, begin)) + 1;
    finding->width = text_character_count(text_slice(line, begin, smaller(begin + finding->size, excerpt_end)));
    finding->source_line = text_as_utf8(arena, text_slice(line, excerpt_begin, excerpt_end));
}

void finding_apply_defaults(Arena *arena, Finding *finding) {
    FindingPage page;
    if (!catalog_find(finding->id, &page))
        bug("the finding %s has no page", finding->id);
    if (finding->severity == SEVERITY_DEFAULT)
        finding->severity = page.severity;
    if (!finding->help)
        finding->help = text_copy(arena, page.help);
}

static int compare_offsets(const void *left_item, const void *right_item) {
    const Finding *left = left_item;
    const Finding *right = right_item;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

void findings_finish(Arena *arena, Findings *findings, const char *file, Text source) {
    if (!findings->count)
        return;
    ARRAY_SORT(findings, compare_offsets);
    Cursor cursor = {.lines = lines_of(arena, source)};
    const char *valid_file = text_as_utf8(arena, text_of(file));
    for (size_t i = 0; i < findings->count; i++) {
        Finding *finding = &findings->items[i];
        finding_apply_defaults(arena, finding);
        finding->help = text_as_utf8(arena, text_of(finding->help));
        finding->message = text_as_utf8(arena, text_of(finding->message));
        finding->subject = finding->subject ? text_as_utf8(arena, text_of(finding->subject)) : NULL;
        finding->file = valid_file;
        locate(arena, &cursor, finding);
    }
    findings_sort(findings);
}
