/* src/report/silence.c: which findings and edits a comment covers. */
#include "base/buffer.h"
#include "report/silence.h"
#include "rules/catalog.h"
#include "unit.h"

/* Stands in for the passes: each BAD gets a finding, and each OLD becomes NEW. */
static Changes collect(Arena *arena, const char *source) {
    Changes changes = {.arena = arena, .source = text_of(source)};
    for (size_t at = 0; (at = text_find(changes.source, at, "BAD")) != NOT_FOUND; at++)
        changes_report(&changes, "unsupported-name", at, at + 3, "bad");
    for (size_t at = 0; (at = text_find(changes.source, at, "OLD")) != NOT_FOUND; at++)
        changes_replace(&changes, at, at + 3, "NEW");
    return changes;
}

/* The findings that are left, as "line:id ...". */
static const char *left(Arena *arena, CommentSyntax syntax, const char *source) {
    Changes changes = collect(arena, source);
    silence_apply(&changes, syntax);
    findings_finish(arena, &changes.findings, "a", changes.source);
    Buffer list = {.arena = arena};
    for (size_t i = 0; i < changes.findings.count; i++)
        buffer_format(&list, "%s%zu:%s", i ? " " : "", changes.findings.items[i].line, changes.findings.items[i].id);
    return buffer_string(&list);
}

#define IGNORE "cu2hip: ignore unsupported-name"
#define ASSERT_C(source, expected) ck_assert_str_eq(left(arena, COMMENTS_C, source), expected)
#define ASSERT_HASH(source, expected) ck_assert_str_eq(left(arena, COMMENTS_HASH, source), expected)

UNIT_TEST(an_ignore_covers_its_own_line_or_the_next) {
    ASSERT_C("BAD BAD // " IGNORE "\nBAD", "2:unsupported-name");
    ASSERT_C("  // " IGNORE " -- why\r\n// more\r\nBAD\r\nBAD", "4:unsupported-name");
    ASSERT_C("/* " IGNORE " (why) */ BAD\nBAD", "2:unsupported-name");
    ASSERT_C("#define A BAD /* " IGNORE " */ \\\n BAD", "2:unsupported-name");
    ASSERT_C("BAD\n// cu2hip: ignore-file unsupported-name\n\nBAD", "");
    ASSERT_HASH("BAD # " IGNORE "\n# " IGNORE "\nBAD\nBAD", "4:unsupported-name");
}

UNIT_TEST(strings_are_not_comments) {
    ASSERT_C("BAD \"\\\" // " IGNORE "\"", "1:unsupported-name");
    ASSERT_C("R\"x(\n)\"\n// " IGNORE "\n)x\" BAD", "4:unsupported-name");
    ASSERT_C("'\"' 1'000 BAD // " IGNORE " -- it's \"fine\"", "");
    ASSERT_C("#error don't\nBAD // " IGNORE, "");
    ASSERT_C("BAD // see " IGNORE, "1:unsupported-name");
    ASSERT_HASH("BAD \"# " IGNORE "\" \\# " IGNORE, "1:unsupported-name");
    ASSERT_HASH("'''\n# cu2hip: off\n'''\nBAD", "4:unsupported-name");
}

UNIT_TEST(wrong_and_stale_comments_are_reported) {
    ASSERT_C("fine // " IGNORE, "1:comment-unused");
    ASSERT_C("// " IGNORE "\n\nBAD", "1:comment-unused 3:unsupported-name");
    ASSERT_C("BAD // " IGNORE ", comment-invalid", "1:comment-unused");
    ASSERT_C("BAD // cu2hip: ignore unsuported-name", "1:unsupported-name 1:comment-invalid");
    ASSERT_C("BAD // " IGNORE " since we say so", "1:comment-invalid");
    ASSERT_C("// cu2hip: ignore\n// cu2hip: disable\n// cu2hip: on",
             "1:comment-invalid 2:comment-invalid 3:comment-invalid");
    ASSERT_C("// cu2hip: off\nfine\n// cu2hip: off\n// cu2hip: on\nBAD",
             "1:comment-unused 3:comment-invalid 5:unsupported-name");
    ASSERT_C("// cu2hip: was a barrier\n", "");
}

UNIT_TEST(an_off_region_keeps_its_text) {
    Changes changes = collect(arena, "OLD/*cu2hip: off*/OLD BAD OLD/*cu2hip: on*/OLD\n// cu2hip: off\nOLD");
    silence_apply(&changes, COMMENTS_C);
    ASSERT_TEXT(changes_apply(&changes), "NEW/*cu2hip: off*/OLD BAD OLD/*cu2hip: on*/NEW\n// cu2hip: off\nOLD");
    ck_assert_uint_eq(changes.findings.count, 0);
}

UNIT_TEST(an_added_include_stays_only_for_code_after_the_region) {
    Changes partly = collect(arena, "// cu2hip: off\nOLD\n// cu2hip: on\nOLD\n");
    Changes wholly = collect(arena, "// cu2hip: off\nOLD\n");
    changes_insert(&partly, 15, "#include <h>\n");
    changes_insert(&wholly, 15, "#include <h>\n");
    strings_add_once(arena, &wholly.support_headers, "warp.h");
    silence_apply(&partly, COMMENTS_C);
    silence_apply(&wholly, COMMENTS_C);
    ASSERT_TEXT(changes_apply(&partly), "// cu2hip: off\n#include <h>\nOLD\n// cu2hip: on\nNEW\n");
    ck_assert_uint_eq(wholly.edits.count + wholly.support_headers.count, 0);
}
