/* What a slip leaves for the program to see, by the rules in docs/payments.md. It is worked out
 * from what the office knows, and shares no code with those rules. */
#pragma once

#include "tests/simulation/office.h"

typedef struct {
    bool amounts;
    bool memos;
} ShownRight;

/* An office's table, as some options read it. */
typedef struct {
    const Office *office;
    ColumnSlip slip; /* that is left in it */
    bool has_disagreement;
    ShownRight surely;  /* by the blocks of the rows' own calls */
    ShownRight perhaps; /* by any block that could pass for one of those */
    bool may_be_shown_complete;
} Reading;

Reading reading_of(const Office *office, bool is_mended);
/* Once a person has named their blocks, they hold nothing back. */
void settle_disagreements(Reading *reading);
/* Whether the rules must keep it from `resend`, given that it was made or never sent. */
bool leaves_trace(const Reading *reading, const Payout *payout);
/* Whether some block is a reason to ask about it. It errs towards yes at the edges of a range. */
bool gives_reason_to_ask(const Reading *reading, const Payout *payout);
