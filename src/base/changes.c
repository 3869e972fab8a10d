/* Collects edits and findings, and applies the edits. */
#include "base/changes.h"

#include "base/buffer.h"
#include "base/lines.h"

void changes_replace(Changes *changes, size_t begin, size_t end, const char *text) {
    if (begin > end || end > changes->source.size)
        bug("edit %zu..%zu lies outside the file", begin, end);
    Edit edit = {begin, end, text, changes->edits.count};
    if (!text_is(text_slice(changes->source, begin, end), text))
        ARRAY_PUSH(changes->arena, &changes->edits, edit);
}

void changes_insert(Changes *changes, size_t offset, const char *text) {
    changes_replace(changes, offset, offset, text);
}

Finding *changes_report(Changes *changes, const char *id, size_t begin, size_t end, const char *format, ...) {
    Buffer message = {.arena = changes->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(changes->arena, &changes->findings,
               (Finding){.id = id, .offset = begin, .size = end - begin, .message = buffer_string(&message)});
    return &ARRAY_LAST(&changes->findings);
}

static int compare_edits(const void *left_item, const void *right_item) {
    const Edit *left = left_item;
    const Edit *right = right_item;
    if (left->begin != right->begin)
        return left->begin < right->begin ? -1 : 1;
    bool left_inserts = left->begin == left->end;
    if (left_inserts != (right->begin == right->end))
        return left_inserts ? -1 : 1;
    return (left->order > right->order) - (left->order < right->order);
}

static void add_with_line_ending(Buffer *output, const char *text, const char *ending) {
    for (const char *at = text; *at; at++) {
        if (*at == '\n' && (at == text || at[-1] != '\r'))
            buffer_add_string(output, ending);
        else
            buffer_add_character(output, *at);
    }
}

Text changes_apply(Changes *changes) {
    if (!changes->edits.count)
        return changes->source;
    ARRAY_SORT(&changes->edits, compare_edits);
    const char *ending = line_ending(changes->source);
    Buffer output = {.arena = changes->arena};
    size_t copied = 0;
    for (size_t i = 0; i < changes->edits.count; i++) {
        const Edit *edit = &changes->edits.items[i];
        if (edit->begin < copied) {
            changes_report(changes, "edit-conflict", edit->begin, edit->end,
                           "two rewrites overlap here, so the change to '%s' was not made", edit->text);
            continue;
        }
        buffer_add(&output, text_slice(changes->source, copied, edit->begin));
        add_with_line_ending(&output, edit->text, ending);
        copied = edit->end;
    }
    buffer_add(&output, text_from(changes->source, copied));
    return buffer_text(&output);
}

void tallies_add(Arena *arena, Tallies *tallies, const char *name, size_t count) {
    for (size_t i = 0; i < tallies->count; i++) {
        if (!strcmp(tallies->items[i].name, name)) {
            tallies->items[i].count += count;
            return;
        }
    }
    ARRAY_PUSH(arena, tallies, (Tally){name, count});
}
