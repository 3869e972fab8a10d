/* Reads `cu2hip:` comments, and takes what they cover out of a file's changes. */
#include "report/silence.h"

#include "base/lines.h"
#include "report/comments.h"
#include "rules/catalog.h"

#define MARKER "cu2hip:"

/* The bytes that one comment covers, for one id or, in an `off` region, for everything. */
typedef struct {
    const char *id; /* NULL in an `off` region. */
    size_t begin, end;
    Text word; /* Where to report it. */
    bool used;
} Cover;

typedef struct {
    Changes *changes;
    ARRAY(Cover) covers;
    size_t open_region; /* An index into `covers`, or NOT_FOUND. */
    Changes complaints; /* Kept apart, so that a wrong comment cannot hide its own finding. */
} Silencer;

static Finding *complain(Silencer *silencer, const char *id, Text word, const char *predicate) {
    size_t begin = (size_t)(word.data - silencer->changes->source.data);
    Finding *finding = changes_report(&silencer->complaints, id, begin, begin + word.size, "'%.*s' %s",
                                      TEXT_ARGUMENTS(word), predicate);
    finding->subject = text_copy(silencer->changes->arena, word);
    return finding;
}

/* Takes the next word off a comment. What cannot start a word, such as "--" or "(", begins the reason. */
static bool take_word(Text *rest, Text *word) {
    size_t begin = 0;
    while (begin < rest->size && (rest->data[begin] == ' ' || rest->data[begin] == '\t' || rest->data[begin] == ','))
        begin++;
    size_t end = begin;
    while (end < rest->size && (is_word_character(rest->data[end]) || (end > begin && rest->data[end] == '-')))
        end++;
    *word = (Text){rest->data + begin, end - begin};
    *rest = (Text){rest->data + end, rest->size - end};
    return word->size;
}

static void add_ids(Silencer *silencer, Text verb, Text rest, size_t begin, size_t end) {
    Arena *arena = silencer->changes->arena;
    Text word;
    if (!take_word(&rest, &word)) {
        complain(silencer, "comment-invalid", verb, "needs the id of a finding");
        return;
    }
    do {
        FindingPage page;
        const char *id = text_copy(arena, word);
        if (catalog_find(id, &page)) {
            ARRAY_PUSH(arena, &silencer->covers, (Cover){id, begin, end, word, false});
            continue;
        }
        const char *nearest = catalog_nearest_id(arena, word);
        Finding *finding = complain(silencer, "comment-invalid", word, "is not the id of a finding");
        finding->help = nearest ? string_format(arena, "Did you mean '%s'?", nearest) : NULL;
        if (!nearest)
            return; /* Most likely a reason without its "--": once is enough. */
    } while (take_word(&rest, &word));
}

static bool stands_alone(Text source, Comment comment) {
    return !text_trim(text_slice(source, line_start(source, comment.begin), comment.begin)).size &&
           !text_trim(text_slice(source, comment.end, line_end(source, comment.end))).size;
}

/* The comment's own line, or, if it stands alone, the next that is not just a comment too. */
static void add_ignore(Silencer *silencer, const Comments *comments, size_t index, Text verb, Text rest) {
    Text source = silencer->changes->source;
    size_t begin = line_start(source, comments->items[index].begin);
    for (; index < comments->count; index++) {
        Comment comment = comments->items[index];
        if (comment.begin >= line_after(source, begin) || !stands_alone(source, comment))
            break;
        begin = line_after(source, comment.end);
    }
    add_ids(silencer, verb, rest, begin, line_after(source, begin));
}

static void switch_region(Silencer *silencer, Comment comment, Text verb) {
    bool is_off = silencer->open_region != NOT_FOUND;
    if (is_off == text_is(verb, "off")) {
        complain(silencer, "comment-invalid", verb, is_off ? "comes where cu2hip is already off" : "follows no 'off'");
    } else if (is_off) {
        silencer->covers.items[silencer->open_region].end = comment.begin;
        silencer->open_region = NOT_FOUND;
    } else {
        silencer->open_region = silencer->covers.count;
        Cover region = {NULL, comment.end, silencer->changes->source.size + 1, verb, false};
        ARRAY_PUSH(silencer->changes->arena, &silencer->covers, region);
    }
}

static bool looks_like_a_verb(Text word) {
    return text_distance(word, text_of("ignore")) <= 2 || text_starts_with(word, "ignore") ||
           text_is_ignoring_case(word, "off") || text_is_ignoring_case(word, "on") ||
           text_is_one_of(word, "disable enable skip noqa nolint");
}

static void read_comment(Silencer *silencer, const Comments *comments, size_t index) {
    Text source = silencer->changes->source;
    Comment comment = comments->items[index];
    size_t begin = comment.begin;
    while (begin < comment.end && strchr("/*#! \t\r\n", source.data[begin]))
        begin++;
    Text rest = {source.data + begin, comment.end - begin};
    if (!text_starts_with(rest, MARKER))
        return;
    rest = (Text){rest.data + strlen(MARKER), rest.size - strlen(MARKER)};
    Text verb;
    take_word(&rest, &verb);
    if (text_is(verb, "ignore"))
        add_ignore(silencer, comments, index, verb, rest);
    else if (text_is(verb, "ignore-file"))
        add_ids(silencer, verb, rest, 0, source.size + 1);
    else if (text_is_one_of(verb, "off on"))
        switch_region(silencer, comment, verb);
    else if (looks_like_a_verb(verb))
        complain(silencer, "comment-invalid", verb, "is not one of ignore, ignore-file, off and on");
}

static bool hides_finding(Silencer *silencer, const Finding *finding) {
    bool hidden = false;
    for (size_t i = 0; i < silencer->covers.count; i++) {
        Cover *cover = &silencer->covers.items[i];
        if (finding->offset >= cover->begin && finding->offset < cover->end &&
            (!cover->id || !strcmp(cover->id, finding->id)))
            hidden = cover->used = true;
    }
    return hidden;
}

/* The place for a new include may lie in a region, while the code that needs it comes after. */
static bool serves_later_code(const Edit *edit, const Cover *region, Text source) {
    return edit->begin == edit->end && strstr(edit->text, "#include") && region->end < source.size &&
           text_trim(text_from(source, line_after(source, region->end))).size;
}

static bool hides_edit(Silencer *silencer, const Edit *edit) {
    for (size_t i = 0; i < silencer->covers.count; i++) {
        Cover *cover = &silencer->covers.items[i];
        bool inside = !cover->id && edit->begin < cover->end && edit->end > cover->begin;
        if (inside && !serves_later_code(edit, cover, silencer->changes->source)) {
            cover->used = true;
            return true;
        }
    }
    return false;
}

static void drop_covered(Silencer *silencer) {
    Changes *changes = silencer->changes;
    size_t kept = 0;
    for (size_t i = 0; i < changes->findings.count; i++)
        if (!hides_finding(silencer, &changes->findings.items[i]))
            changes->findings.items[kept++] = changes->findings.items[i];
    changes->findings.count = kept;
    kept = 0;
    for (size_t i = 0; i < changes->edits.count; i++)
        if (!hides_edit(silencer, &changes->edits.items[i]))
            changes->edits.items[kept++] = changes->edits.items[i];
    if (changes->edits.count && !kept)
        changes->libraries.count = changes->support_headers.count = 0;
    changes->edits.count = kept;
}

void silence_apply(Changes *changes, CommentSyntax syntax) {
    if (!text_contains(changes->source, MARKER))
        return;
    Silencer silencer = {.changes = changes, .open_region = NOT_FOUND, .complaints = {.arena = changes->arena}};
    Comments comments = comments_in(changes->arena, changes->source, syntax);
    for (size_t i = 0; i < comments.count; i++)
        read_comment(&silencer, &comments, i);
    drop_covered(&silencer);
    for (size_t i = 0; i < silencer.covers.count; i++) {
        const Cover *cover = &silencer.covers.items[i];
        if (!cover->used)
            complain(&silencer, "comment-unused", cover->word,
                     cover->id ? "is ignored, but there is no such finding here"
                               : "covers nothing that a port changes");
    }
    for (size_t i = 0; i < silencer.complaints.findings.count; i++)
        ARRAY_PUSH(changes->arena, &changes->findings, silencer.complaints.findings.items[i]);
}
