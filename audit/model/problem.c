#include "audit/model/problem.h"

bool problems_are_full(const Problems *problems, ProblemKind kind) {
    return problems->per_kind[kind] >= LIMIT_LISTED_PER_KIND;
}

void problems_add(Problems *problems, ProblemKind kind, uint64_t block, const char *format, ...) {
    bool listed = !problems_are_full(problems, kind);
    problems->total++;
    problems->per_kind[kind]++;
    if (!listed)
        return;
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(*problems, (Problem){kind, block, arena_vprintf(lasting(), format, arguments)});
    va_end(arguments);
}

const char *problem_kind_name(ProblemKind kind) {
#define PROBLEM_NAME(constant, name) name,
    static const char *const names[] = {PROBLEM_KINDS(PROBLEM_NAME)};
    return names[kind];
}
