#include "audit/problem.h"

#include "decoders/base/limits.h"
#include "decoders/base/list.h"

bool problems_are_full(const Problems *problems, ProblemKind kind) {
    return problems->per_kind[kind] >= LIMIT_LISTED_PER_KIND;
}

void problems_add(Problems *problems, ProblemKind kind, uint64_t block, const char *format, ...) {
    bool listed = !problems_are_full(problems, kind);
    problems->total++;
    problems->per_kind[kind]++;
    if (!listed)
        return;
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    Problem problem = {kind, block, arena_adopt(&problems->arena, &message)};
    if (!LIST_PUSH(*problems, problem))
        problems->arena.failed = true;
}

void problems_add_error(Problems *problems, ProblemKind kind, const char *context,
                        const Error *cause) {
    problems_add(problems, kind, NO_BLOCK, "%s: %s", context, cause->message);
    problems->arena.failed |= cause->kind == ERROR_SYSTEM;
}

void problems_free(Problems *problems) {
    free(problems->items);
    arena_free(&problems->arena);
    *problems = (Problems){0};
}

const char *problem_kind_name(ProblemKind kind) {
#define PROBLEM_NAME(constant, name) name,
    static const char *const names[] = {PROBLEM_KINDS(PROBLEM_NAME)};
    return names[kind];
}
