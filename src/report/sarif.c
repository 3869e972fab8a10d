/* A report -> SARIF 2.1.0, for code scanning services and editors. */
#include "report/baseline.h"
#include "report/formats.h"
#include "report/json_value.h"
#include "report/totals.h"
#include "rules/catalog.h"

#include "base/path.h"

#define SCHEMA "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

/* In a SARIF message, square brackets would make a link. */
static json_t *message_of(Arena *arena, const char *text) {
    Buffer escaped = {.arena = arena};
    for (const char *at = text; *at; at++) {
        if (*at == '[' || *at == ']')
            buffer_add_character(&escaped, '\\');
        buffer_add_character(&escaped, *at);
    }
    return json_pack("{so}", "text", json_of_bytes(buffer_string(&escaped)));
}

static json_t *rule_of(Arena *arena, const char *id) {
    FindingPage page;
    if (!catalog_find(id, &page))
        return json_pack("{so}", "id", json_of_bytes(id));
    return json_pack("{ss s{ss} s{ss ss} s{ss}}", "id", id, "shortDescription", "text", text_copy(arena, page.title),
                     "help", "text", text_copy(arena, page.help), "markdown", text_copy(arena, page.body),
                     "defaultConfiguration", "level", severity_name(page.severity));
}

static json_t *region_of(const Finding *finding) {
    size_t column = finding->column ? finding->column : 1;
    return json_pack("{so so so}", "startLine", json_of_size(finding->line ? finding->line : 1), "startColumn",
                     json_of_size(column), "endColumn", json_of_size(column + finding->width));
}

static json_t *location_of(Arena *arena, const Report *report, const Finding *finding) {
    const char *path = path_join(arena, report->root ? report->root : "", finding->file);
    const char *uri = string_format(arena, "%s%s", *path == '/' ? "file://" : "", percent_encode(arena, path));
    return json_pack("{s{s{ss} so}}", "physicalLocation", "artifactLocation", "uri", uri, "region", region_of(finding));
}

static json_t *results_of(Arena *arena, const Report *report) {
    Strings fingerprints = report_fingerprints(report, arena);
    json_t *results = json_array();
    for (size_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        json_t *result = json_object();
        json_object_set_new(result, "ruleId", json_of_bytes(finding->id));
        json_object_set_new(result, "level", json_string(severity_name(finding->severity)));
        json_object_set_new(result, "message", message_of(arena, finding_with_help(arena, finding)));
        json_object_set_new(result, "locations", json_pack("[o]", location_of(arena, report, finding)));
        json_object_set_new(result, "partialFingerprints", json_pack("{ss}", "cu2hip/v1", fingerprints.items[i]));
        json_array_append_new(results, result);
    }
    return results;
}

static json_t *invocation_of(Arena *arena, const Report *report) {
    json_t *notifications = json_array();
    for (size_t i = 0; i < report->failures.count; i++)
        json_array_append_new(notifications, json_pack("{ss so}", "level", "error", "message",
                                                       message_of(arena, report->failures.items[i])));
    return json_pack("{sb so}", "executionSuccessful", !report->failures.count, "toolExecutionNotifications",
                     notifications);
}

static json_t *tool_of(Arena *arena, const Report *report) {
    Strings ids = report_ids(report, arena);
    json_t *rules = json_array();
    for (size_t i = 0; i < ids.count; i++)
        json_array_append_new(rules, rule_of(arena, ids.items[i]));
    return json_pack("{s{ss ss so}}", "driver", "name", "cu2hip", "semanticVersion", CU2HIP_VERSION, "rules", rules);
}

void report_to_sarif(Buffer *output, const Report *report) {
    Arena *arena = output->arena;
    json_t *run = json_object();
    json_object_set_new(run, "tool", tool_of(arena, report));
    json_object_set_new(run, "invocations", json_pack("[o]", invocation_of(arena, report)));
    json_object_set_new(run, "columnKind", json_string("unicodeCodePoints"));
    json_object_set_new(run, "results", results_of(arena, report));
    json_t *log = json_pack("{ss ss s[o]}", "$schema", SCHEMA, "version", "2.1.0", "runs", run);
    json_move_to_buffer(output, log, JSON_INDENT(2));
    buffer_add_character(output, '\n');
}
