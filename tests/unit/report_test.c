/* src/report: what reaches a terminal, and what survives JSON. */
#include "report/json.h"
#include "report/output.h"
#include "rules/catalog.h"
#include "unit.h"

static Report report_on(Arena *arena, const char *path, const char *source) {
    Changes changes = {.arena = arena, .source = text_of(source)};
    size_t at = text_find(changes.source, 0, "BAD");
    changes_report(&changes, "unsupported-name", at, at + 3, "it is bad")->help = "Mend it.";
    findings_finish(arena, &changes.findings, path, changes.source);
    Report report = {.arena = arena, .command = "check", .root = "src", .findings = changes.findings};
    FileSummary file = {.path = path, .output_path = path, .changed = true, .lines = 2, .edits = 3};
    tallies_add(arena, &file.libraries, "cuBLAS", 3);
    ARRAY_PUSH(arena, &report.files, file);
    report_finish(&report, NULL);
    return report;
}

static const char *printed(Arena *arena, Report report, bool colour) {
    Buffer output = {.arena = arena};
    output_findings(&output, &report, colour);
    return buffer_string(&output);
}

UNIT_TEST(the_caret_allows_for_tabs_and_wide_characters) {
    ck_assert_str_eq(printed(arena, report_on(arena, "a.cu", "\n\t/*漢é*/\tBAD();"), false),
                     "src/a.cu:2:9: error: it is bad [unsupported-name]\n"
                     "    2 |     /*漢é*/ BAD();\n"
                     "      |             ^~~\n"
                     "      = help: Mend it.\n");
}

UNIT_TEST(only_our_own_escapes_reach_the_terminal) {
    Report report = report_on(arena, "\033[2J\n::error.cu", "\033]0;x\a \x9b \xE2\x80\xAE BAD");
    const char *plain = printed(arena, report, false);
    ck_assert_ptr_null(strpbrk(plain, "\033\a"));
    ck_assert_ptr_null(strstr(plain, "\xC2\x9B"));
    ck_assert_ptr_null(strstr(plain, "\xE2\x80\xAE"));
    ck_assert_ptr_nonnull(strstr(plain, "src/␛[2J␊::error.cu:1:"));
    ck_assert_ptr_nonnull(strstr(printed(arena, report, true), "\033[1;31merror: \033[0m"));
}

UNIT_TEST(a_report_survives_json) {
    Report report = report_on(arena, "caf\xE9 100%.cu", "\"\\ \xE9 BAD");
    Buffer first = {.arena = arena};
    Buffer second = {.arena = arena};
    Report again = {.arena = arena};
    Error error;
    report_to_json(&first, &report);
    ck_assert(report_from_json(&again, "r.json", buffer_text(&first), &error));
    report_to_json(&second, &again);
    ck_assert_str_eq(buffer_string(&first), buffer_string(&second));
    ck_assert_str_eq(again.files.items[0].path, "caf\xE9 100%.cu");
}

UNIT_TEST(a_cut_off_worker_result_is_refused) {
    Report report = report_on(arena, "a.cu", "BAD");
    Text json = file_result_to_json(arena, &report.files.items[0], &report.findings);
    FileSummary file;
    Findings findings = {0};
    Error error;
    for (size_t size = 0; size < json.size; size++)
        ck_assert(!file_result_from_json(arena, text_slice(json, 0, size), &file, &findings, &error));
    ck_assert(file_result_from_json(arena, json, &file, &findings, &error));
    ck_assert_uint_eq(findings.count, 1);
    ck_assert_uint_eq(file.libraries.items[0].count, 3);
}
