/* Evaluates every condition in several imagined builds. A macro that is not known leaves both ways open. */
#include "rewrite/branches.h"

#include "rewrite/traits.h"
#include "rewrite/values.h"
#include "rules/catalog.h"

typedef enum { BUILD_CUDA, BUILD_HIP_BEFORE_PORT, BUILD_PORTED } BuildKind;

typedef struct {
    Unit *unit;
    BuildKind kind;
    unsigned arch;   /* 0 in the host pass. */
    bool is_default; /* Macros that nothing defines are taken to be undefined. */
} Build;

static bool is_hip_macro(const Unit *unit, const Token *word) {
    if (word->kind != TOKEN_WORD)
        return false;
    if (unit_fact_starts(unit, "hip-macro-prefixes", word->text))
        return true;
    /* A project's switch, with or without its own prefix: USE_HIP, ACME_USE_HIP. */
    for (size_t at = 0; at < word->text.size; at++)
        if ((!at || word->text.data[at - 1] == '_') &&
            rules_fact_lists(unit->rules, "hip-switches", text_from(word->text, at)))
            return true;
    return false;
}

static Constant hip_macro_value(const Build *build, const Token *word) {
    const Unit *unit = build->unit;
    if (unit_fact_lists(unit, "hip-on-nvidia-macros", word))
        return build->kind == BUILD_CUDA ? CONSTANT_UNKNOWN : constant_of(0);
    if (build->kind == BUILD_CUDA)
        return constant_of(0);
    bool is_switch = !unit_fact_starts(unit, "hip-macro-prefixes", word->text);
    if (is_switch ? build->kind == BUILD_HIP_BEFORE_PORT || command_line_value(unit, word->text)
                  : unit_fact_lists(unit, "hip-defined-macros", word))
        return constant_of(1);
    return CONSTANT_UNKNOWN;
}

static Constant guard_value(const Build *build, const Rule *guard, bool presence) {
    const char *attribute = rule_attribute(guard, "value");
    Text value = text_of(attribute ? attribute : "");
    Version version = build->unit->settings->cuda_version;
    size_t number;
    if (build->kind != BUILD_PORTED)
        return build->kind == BUILD_CUDA ? CONSTANT_UNKNOWN : constant_of(0);
    if (text_is(value, "arch"))
        return constant_of(presence ? build->arch != 0 : build->arch);
    if (text_is(value, "version"))
        number = 1000 * (size_t)version.major + 10 * (size_t)version.minor;
    else if (text_is_one_of(value, "major minor"))
        number = text_is(value, "major") ? version.major : version.minor;
    else if (text_is(value, "optional") && build->is_default)
        number = 0;
    else if (!text_to_size(value, &number))
        return CONSTANT_UNKNOWN;
    /* A host compiler, or a file that includes no header, does not define it. */
    if (number && presence && !build->unit->is_device_code && !build->is_default)
        return CONSTANT_UNKNOWN;
    return constant_of(presence ? number || text_is(value, "minor") : (int64_t)number);
}

static Constant has_include_value(const Build *build, const Token *name) {
    if (build->kind != BUILD_PORTED || name->kind != TOKEN_HEADER_NAME)
        return CONSTANT_UNKNOWN;
    const Rule *rule = rules_find(build->unit->rules, SPACE_HEADER, token_header_name(name));
    return rule && !strcmp(rule->target, "!") ? constant_of(0) : CONSTANT_UNKNOWN;
}

static Constant look_up(void *context, const Token *word, bool presence) {
    const Build *build = context;
    Unit *unit = build->unit;
    if (is_hip_macro(unit, word))
        return hip_macro_value(build, word);
    const Rule *guard = rules_find(unit->rules, SPACE_GUARD, word->text);
    if (guard)
        return guard_value(build, guard, presence);
    if (token_is(word, "__has_include") && !presence)
        return has_include_value(build, word->next->next);
    if (!build->is_default || (!presence && token_is(word->next, "(")))
        return CONSTANT_UNKNOWN;
    if (macro_may_be_defined(unit, word))
        return presence ? CONSTANT_UNKNOWN : value_of_name(unit, word);
    return constant_of(0);
}

static Constant condition_value(Build *build, const Directive *directive) {
    const Token *name = directive->name;
    if (directive->kind == DIRECTIVE_ELSE)
        return constant_of(1);
    if (!text_ends_with(name->text, "def"))
        return constant_evaluate((Span){name->next, directive->last}, look_up, build);
    Constant defined = look_up(build, name->next, true);
    defined.number = text_ends_with(name->text, "ndef") ? !defined.number : defined.number;
    return defined;
}

/* Marks each branch that the build may compile. With `alone`, every chain is judged as if it were reached. */
static void mark_reachable(Build build, bool alone, bool *reachable) {
    const Syntax *syntax = &build.unit->syntax;
    bool *entered = ARENA_ARRAY(build.unit->arena, bool, 2 * syntax->branches.count);
    bool *passed = entered + syntax->branches.count;
    reachable[0] = entered[0] = true;
    for (size_t i = 1; i < syntax->branches.count; i++) {
        const Branch *branch = &syntax->branches.items[i];
        if (branch->earlier ? !passed[branch->earlier] : !alone && !entered[branch->parent])
            continue;
        Constant value = branch->is_include_guard ? constant_of(1) : condition_value(&build, branch->directive);
        entered[i] = !constant_is_false(value);
        passed[i] = !constant_is_true(value);
        reachable[i] |= entered[i];
    }
}

static bool *reachable_when_ported(Unit *unit, unsigned arch, bool is_default) {
    bool *reachable = ARENA_ARRAY(unit->arena, bool, unit->syntax.branches.count);
    mark_reachable((Build){unit, BUILD_PORTED, 0, is_default}, false, reachable);
    mark_reachable((Build){unit, BUILD_PORTED, arch, is_default}, false, reachable);
    return reachable;
}

static bool chain_mentions_hip(const Unit *unit, uint32_t first) {
    for (uint32_t i = first; i; i = unit->syntax.branches.items[i].later) {
        const Branch *branch = &unit->syntax.branches.items[i];
        FOR_EACH_FROM(token, branch->directive->name->next)
            if (!branch->is_include_guard && is_hip_macro(unit, token))
                return true;
    }
    return false;
}

void branches_classify(Unit *unit) {
    size_t count = unit->syntax.branches.count;
    bool *for_cuda = ARENA_ARRAY(unit->arena, bool, count);
    bool *for_hip = ARENA_ARRAY(unit->arena, bool, count);
    bool *in_hip_chain = ARENA_ARRAY(unit->arena, bool, count);
    const bool *ported = reachable_when_ported(unit, unit->settings->cuda_arch, false);
    mark_reachable((Build){unit, BUILD_CUDA, 0, false}, true, for_cuda);
    mark_reachable((Build){unit, BUILD_HIP_BEFORE_PORT, 0, false}, true, for_hip);
    unit->branch_states = ARENA_ARRAY(unit->arena, BranchState, count);
    for (uint32_t i = 1; i < count; i++) {
        const Branch *branch = &unit->syntax.branches.items[i];
        in_hip_chain[i] = branch->earlier ? in_hip_chain[branch->earlier] : chain_mentions_hip(unit, i);
        if (in_hip_chain[i])
            unit_claim(unit, branch->directive->name, branch->directive->last);
        /* A branch that both take is common code, and is ported like any other. */
        if (unit->branch_states[branch->parent] == BRANCH_FROZEN || (in_hip_chain[i] && !(for_cuda[i] && for_hip[i])))
            unit->branch_states[i] = BRANCH_FROZEN;
        else if (!ported[i] && !in_hip_chain[i])
            unit->branch_states[i] = BRANCH_DEAD;
    }
}

static const Token *switch_in_chain(const Unit *unit, uint32_t branch) {
    for (; branch; branch = unit->syntax.branches.items[branch].earlier)
        FOR_EACH_FROM(word, unit->syntax.branches.items[branch].directive->name)
            if (is_hip_macro(unit, word) && !unit_fact_starts(unit, "hip-macro-prefixes", word->text))
                return word;
    return NULL;
}

void branches_check_switch(Unit *unit) {
    const bool *by_default = NULL;
    for (size_t i = 0; i < unit->syntax.token_count; i++) {
        const Token *token = &unit->syntax.tokens[i];
        if (unit->branch_states[token->branch] != BRANCH_FROZEN || token_is(token->previous, "define") ||
            !names_cuda(unit, token))
            continue;
        if (!by_default)
            by_default = reachable_when_ported(unit, unit->settings->cuda_arch, true);
        const Token *word = NULL;
        for (uint32_t branch = token->branch; branch && !word; branch = unit->syntax.branches.items[branch].parent)
            word = switch_in_chain(unit, branch);
        if (!word || !by_default[token->branch])
            continue;
        Finding *finding = UNIT_REPORT(unit, "hip-switch", word,
                                       "the build for AMD must define '%.*s', or it compiles CUDA that was left alone",
                                       TEXT_ARGUMENTS(word->text));
        finding->subject = text_copy(unit->arena, word->text);
        if (macro_may_be_defined(unit, word) || token->kind != TOKEN_HEADER_NAME)
            finding->severity = SEVERITY_WARNING;
        return;
    }
}

static uint32_t branch_at(const Syntax *syntax, size_t offset) {
    size_t low = 1;
    for (size_t high = syntax->branches.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (syntax->branches.items[middle].begin <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    uint32_t branch = (uint32_t)low - 1;
    while (branch && offset >= syntax->branches.items[branch].end)
        branch = syntax->branches.items[branch].parent;
    return branch;
}

typedef struct {
    unsigned arch;
    const bool *reachable;
} OlderArch;

typedef ARRAY(OlderArch) OlderArchs;

static OlderArchs older_archs(Unit *unit) {
    OlderArchs archs = {0};
    const Rule *fact = rules_find(unit->rules, SPACE_FACT, text_of("cuda-archs"));
    size_t arch;
    for (Text rest = text_of(fact->target), word; text_split(&rest, ' ', &word);)
        if (text_to_size(word, &arch) && arch < unit->settings->cuda_arch)
            ARRAY_PUSH(unit->arena, &archs,
                       (OlderArch){(unsigned)arch, reachable_when_ported(unit, (unsigned)arch, false)});
    return archs;
}

void branches_weigh_findings(Unit *unit) {
    const bool *by_default = NULL;
    OlderArchs archs = {0};
    for (size_t i = 0; i < unit->changes->findings.count; i++) {
        Finding *finding = &unit->changes->findings.items[i];
        uint32_t branch = branch_at(&unit->syntax, finding->offset);
        if (branch_is_unconditional(&unit->syntax, branch))
            continue;
        finding_apply_defaults(unit->arena, finding);
        if (unit->branch_states[branch] == BRANCH_DEAD) {
            finding->severity = SEVERITY_NOTE;
            finding->message =
                string_format(unit->arena, "%s (in a branch that is not compiled for AMD)", finding->message);
        }
        if (finding->severity != SEVERITY_ERROR)
            continue;
        if (!by_default) {
            by_default = reachable_when_ported(unit, unit->settings->cuda_arch, true);
            archs = older_archs(unit);
        }
        if (!by_default[branch]) {
            finding->severity = SEVERITY_WARNING;
            finding->message = string_format(unit->arena, "%s (in a branch that is off by default)", finding->message);
        }
        size_t older = 0;
        while (older < archs.count && archs.items[older].reachable[branch])
            older++;
        if (older < archs.count)
            finding->message = string_format(unit->arena, "%s; --cuda-arch %u leaves this branch out", finding->message,
                                             archs.items[older].arch);
    }
}

static void add_test(const Unit *unit, Buffer *condition, const Directive *directive, bool negated) {
    if (directive->kind == DIRECTIVE_ELSE)
        return;
    bool tests_presence = text_ends_with(directive->name->text, "def");
    negated ^= text_ends_with(directive->name->text, "ndef");
    buffer_format(condition, "%s%s%s(", condition->size ? " && " : "", negated ? "!" : "",
                  tests_presence ? "defined" : "");
    FOR_EACH_FROM(token, directive->name->next) {
        if (token->previous != directive->name && token->previous->end != token->begin)
            buffer_add_character(condition, ' ');
        buffer_add_string(condition, unit_rewritten(unit, span_of(token)));
    }
    buffer_add_character(condition, ')');
}

const char *branch_condition(const Unit *unit, uint32_t branch, uint32_t outer) {
    const Branch *branches = unit->syntax.branches.items;
    Buffer condition = {.arena = unit->arena};
    for (; branch > outer; branch = branches[branch].parent) {
        if (branches[branch].is_include_guard)
            continue;
        /* Leaving out the start of a very long chain only makes the condition true more often. */
        enum { TESTS_KEPT = 16 };
        for (uint32_t test = branch, count = 0; test && count < TESTS_KEPT; test = branches[test].earlier, count++)
            add_test(unit, &condition, branches[test].directive, test != branch);
    }
    return buffer_string(&condition);
}

bool branch_implies(const Unit *unit, uint32_t inner, uint32_t outer) {
    const Branch *branches = unit->syntax.branches.items;
    for (; !branch_is_within(&unit->syntax, inner, outer); outer = branches[outer].parent) {
        const char *test = branch_condition(unit, outer, branches[outer].parent);
        uint32_t same = inner;
        while (same && strcmp(test, branch_condition(unit, same, branches[same].parent)) != 0)
            same = branches[same].parent;
        if (!same && *test)
            return false;
    }
    return true;
}
