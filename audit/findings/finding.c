#include "audit/findings/finding.h"

#include <inttypes.h>

Finding *finding_add(Findings *findings, FindingKind kind, const Judgement *about,
                     const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    Finding fresh = {
        .kind = kind, .order = findings->count, .message = arena_adopt(&findings->arena, &message)};
    findings->arena.failed |= !LIST_PUSH(*findings, fresh);
    Finding *finding =
        findings->arena.failed ? &findings->discarded : &findings->items[findings->count - 1];
    if (about)
        finding_add_intent(findings, finding, about);
    return finding;
}

Finding *finding_at_block(Findings *findings, FindingKind kind, uint64_t block, const char *format,
                          ...) {
    if (findings->at_blocks[kind]++ >= LIMIT_LISTED_PER_KIND)
        return NULL;
    Buffer what = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&what, format, arguments);
    va_end(arguments);
    Finding *finding = finding_add(findings, kind, NULL, "block %" PRIu64 ": %s", block,
                                   arena_adopt(&findings->arena, &what));
    finding_add_block(findings, finding, block);
    return finding;
}

void finding_add_intent(Findings *findings, Finding *finding, const Judgement *judgement) {
    if (!findings->arena.failed && !LIST_PUSH(finding->intents, judgement->intent))
        findings->arena.failed = true;
}

void finding_add_block(Findings *findings, Finding *finding, uint64_t block) {
    if (!findings->arena.failed && block != NO_BLOCK && !LIST_PUSH(finding->blocks, block))
        findings->arena.failed = true;
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    return a->kind != b->kind ? compare_u64(a->kind, b->kind) : compare_u64(a->order, b->order);
}

void findings_sort(Findings *findings) {
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (findings->at_blocks[kind] > LIMIT_LISTED_PER_KIND)
            finding_add(findings, kind, NULL, "and %" PRIu64 " more blocks of this kind",
                        findings->at_blocks[kind] - LIMIT_LISTED_PER_KIND);
    LIST_SORT(*findings, compare_findings);
}

size_t findings_unresolved(const Findings *findings) {
    size_t count = 0;
    FOR_EACH (finding, *findings)
        count += !finding->resolved;
    return count;
}

void findings_free(Findings *findings) {
    FOR_EACH (finding, *findings) {
        free((void *)finding->intents.items);
        free(finding->blocks.items);
    }
    free(findings->items);
    arena_free(&findings->arena);
    *findings = (Findings){0};
}

const char *finding_kind_name(FindingKind kind) {
#define FINDING_NAME(constant, name) name,
    static const char *const names[] = {FINDING_KINDS(FINDING_NAME)};
    return names[kind];
}
