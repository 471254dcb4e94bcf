#include "audit/diff/comparison.h"

bool comparison_needs_attention(const ExportComparison *comparison) {
    FOR_EACH (change, comparison->changes)
        if (change->is_breaking)
            return true;
    return comparison->relation != RELATION_IDENTICAL && comparison->relation != RELATION_EXTENDS;
}

const char *relation_name(Relation relation) {
    static const char *const names[] = {NULL,       "identical", "extends",  "truncated",
                                        "diverges", "disjoint",  "unrelated"};
    return names[relation];
}

const char *relation_sentence(Relation relation) {
    static const char *const sentences[] = {
        "How NEW relates to OLD cannot be said until both verify.",
        "NEW is identical to OLD: they have the same tip.",
        "NEW extends OLD: OLD's tip is on NEW's chain.",
        "NEW is truncated: its tip is an earlier block of OLD.",
        "NEW diverges from OLD: history was rewritten.",
        "NEW and OLD are disjoint: they are of one ledger, but blocks between them are missing.",
        "NEW and OLD are unrelated: they are of different ledgers.",
    };
    return sentences[relation];
}
