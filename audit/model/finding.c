#include "audit/model/finding.h"

#include "audit/model/problem.h"

Finding *finding_add(Findings *findings, FindingKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(*findings, (Finding){kind, findings->count,
                                   .message = arena_vprintf(lasting(), format, arguments),
                                   .ledger = findings->ledger});
    va_end(arguments);
    return &findings->items[findings->count - 1];
}

Finding *finding_at_block(Findings *findings, FindingKind kind, uint64_t block, const char *format,
                          ...) {
    if (findings->at_blocks[kind]++ >= LIMIT_LISTED_PER_KIND)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = finding_add(findings, kind, "block %" PRIu64 ": %s", block,
                                   arena_vprintf(lasting(), format, arguments));
    va_end(arguments);
    finding_add_block(finding, block);
    return finding;
}

void finding_add_block(Finding *finding, uint64_t block) {
    if (block != NO_BLOCK && finding->blocks.count < LIMIT_LISTED_PER_KIND)
        LIST_PUSH(finding->blocks, block);
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    int order =
        a->kind != b->kind ? compare_u64(a->kind, b->kind) : compare_u64(a->order, b->order);
    if (!order && a->intents.count && b->intents.count)
        order = strcmp(a->intents.items[0], b->intents.items[0]);
    return order ? order : compare_u64(a->serial, b->serial);
}

void findings_sort(Findings *findings) {
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (findings->at_blocks[kind] > LIMIT_LISTED_PER_KIND)
            finding_add(findings, kind, "and %" PRIu64 " more blocks of this kind",
                        findings->at_blocks[kind] - LIMIT_LISTED_PER_KIND);
    LIST_SORT(*findings, compare_findings);
}

size_t findings_unresolved(const Findings *findings) {
    size_t count = 0;
    FOR_EACH (finding, *findings)
        count += !finding->resolved;
    return count;
}

const char *finding_kind_name(FindingKind kind) {
#define FINDING_NAME(constant, name) name,
    static const char *const names[] = {FINDING_KINDS(FINDING_NAME)};
    return names[kind];
}
