/* Reads lines such as
 *
 *     In file included from /tree/main.cu:3:
 *     /opt/rocm/include/hip/x.h:10:5: error: no matching function for call to 'f'
 *     /tree/main.cu:21:9: note: in instantiation of function template specialization 'g<int>' requested here */
#include "verify/diagnostics.h"

#include "base/path.h"

#define INCLUDED_FROM "In file included from "

static bool take_final_number(Text *place, size_t *number) {
    size_t colon = place->size;
    while (colon && is_digit(place->data[colon - 1]))
        colon--;
    if (!colon || place->data[colon - 1] != ':' || !text_to_size(text_from(*place, colon), number))
        return false;
    place->size = colon - 1;
    return true;
}

/* Reads FILE:LINE or FILE:LINE:COLUMN. False if that is not in the tree's own code. */
static bool read_place(Arena *arena, Text place, DiagnosticScope scope, Diagnostic *diagnostic) {
    size_t last;
    size_t before_last;
    if (!take_final_number(&place, &last))
        return false;
    bool has_column = take_final_number(&place, &before_last);
    const char *path = path_under(scope.root, path_normalize(arena, text_copy(arena, place)));
    if (!path || path_under(scope.support_dir, path))
        return false;
    diagnostic->path = path;
    diagnostic->line = has_column ? before_last : last;
    diagnostic->column = has_column ? last : 0;
    return true;
}

/* Splits "PLACE: LABEL: MESSAGE", in which the place may be missing. */
static bool split_at_label(Text line, const char *label, Text *place, Text *message) {
    size_t at = text_find(line, 0, label);
    if (at == NOT_FOUND || (at && line.data[at - 1] != ' '))
        return false;
    *place = text_trim(text_slice(line, 0, at));
    place->size -= text_ends_with(*place, " fatal") ? strlen(" fatal") : 0;
    place->size -= text_ends_with(*place, ":");
    *message = text_trim(text_from(line, at + strlen(label)));
    return true;
}

/* The code generator puts the place after the label. */
static Diagnostic read_error(Arena *arena, Text place, Text message, DiagnosticScope scope, bool *is_placed) {
    Diagnostic diagnostic = {.path = scope.unit};
    size_t inner = text_find(message, 0, ": ");
    *is_placed = read_place(arena, place, scope, &diagnostic);
    if (!*is_placed && inner != NOT_FOUND) {
        *is_placed = read_place(arena, text_slice(message, 0, inner), scope, &diagnostic);
        if (*is_placed || text_starts_with(message, "<unknown>:"))
            message = text_from(message, inner + 2);
    }
    diagnostic.message = text_copy(arena, message);
    return diagnostic;
}

static Diagnostic last_words(Arena *arena, Text output, const char *unit) {
    Text said[2] = {{0}};
    for (Text line; text_next_line(&output, &line);) {
        if (line.size) {
            said[0] = said[1];
            said[1] = line;
        }
    }
    return (Diagnostic){.path = unit,
                        .message = string_format(arena, "%.*s%s%.*s", TEXT_ARGUMENTS(said[1]), said[0].size ? ": " : "",
                                                 TEXT_ARGUMENTS(said[0]))};
}

Diagnostics diagnostics_parse(Arena *arena, Text output, DiagnosticScope scope) {
    Diagnostics errors = {0};
    Diagnostic includer = {.path = scope.unit};
    bool is_placed = true;
    for (Text rest = output, line; text_next_line(&rest, &line);) {
        Text place;
        Text message;
        if (text_starts_with(line, INCLUDED_FROM)) {
            read_place(arena, text_slice(line, strlen(INCLUDED_FROM), line.size - text_ends_with(line, ":")), scope,
                       &includer);
        } else if (split_at_label(line, "note: ", &place, &message)) {
            is_placed = is_placed || read_place(arena, place, scope, &ARRAY_LAST(&errors));
        } else if (split_at_label(line, "error: ", &place, &message)) {
            if (text_starts_with(message, "too many errors") ||
                (errors.count && text_contains(message, "command failed")))
                continue;
            Diagnostic error = read_error(arena, place, message, scope, &is_placed);
            if (!is_placed && text_starts_with(place, "/"))
                error = (Diagnostic){includer.path, includer.line, 0, error.message};
            ARRAY_PUSH(arena, &errors, error);
        }
    }
    if (!errors.count)
        ARRAY_PUSH(arena, &errors, last_words(arena, output, scope.unit));
    return errors;
}

const char *diagnostic_subject(Arena *arena, const char *message) {
    const char *open = strchr(message, '\'');
    const char *close = open ? strchr(open + 1, '\'') : NULL;
    return close && close > open + 1 ? text_copy(arena, (Text){open + 1, (size_t)(close - open - 1)}) : NULL;
}
