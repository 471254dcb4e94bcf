#include "audit/wording/finding_title.h"

const char *finding_title(FindingKind kind) {
    static const char *const titles[] = {
        [FINDING_EXECUTED_TWICE] = "Paid twice by one call",
        [FINDING_PAID_TWICE] = "Paid twice by a retry",
        [FINDING_SETTLEMENT_CONTRADICTED] = "A decision that the ledger contradicts",
        [FINDING_BLOCK_SHARED] = "Several payments with one block",
        [FINDING_SOME_UNPAID] = "Fewer blocks than payments",
        [FINDING_REIMBURSED] = "Paid back",
        [FINDING_NOT_NOTIFIED] = "A top-up that was not notified",
        [FINDING_POSSIBLY_PAID_TWICE] = "Perhaps paid twice",
        [FINDING_PROFILE_CONTRADICTED] = "A ledger unlike its profile",
        [FINDING_KEY_CONFLICT] = "One key for different payments",
        [FINDING_RECOVERY_MISMATCH] = "A refund that does not fit its payment",
        [FINDING_POSSIBLE_REPEAT] = "Perhaps paid by other means",
        [FINDING_POSSIBLE_RETRY] = "Calls that may be one payment",
        [FINDING_JOURNAL_CONTRADICTION] = "The journal disagrees with the ledger",
        [FINDING_RESENT_WHILE_UNKNOWN] = "Sent again too soon",
        [FINDING_UNJOURNALED] = "A block that is not in the journal",
        [FINDING_OVERDRAFT] = "An account spent more than it held",
        [FINDING_MINTING_ACCOUNT_FUNDED] = "The minting account holds tokens",
        [FINDING_ALLOWANCE_EXCEEDED] = "A spender took more than was allowed",
        [FINDING_STAMP_OUTSIDE_WINDOW] = "A call executed outside its window",
        [FINDING_SCHEMA_VIOLATION] = "A block breaks its standard",
        [FINDING_NONSTANDARD_TIP] = "The tip breaks its standard",
        [FINDING_UNKNOWN_EFFECT] = "A block whose effect is not known",
    };
    _Static_assert(COUNT_OF(titles) == FINDING_KIND_COUNT, "each kind has a title");
    return titles[kind];
}
