/* ICP that is sent to the cycles minter, which acts on it only once it is notified. */
#pragma once

#include "audit/model/profile.h"

/* The cycles minter's method that this memo asks for, or NULL. */
const char *notification_for(const Transaction *tx);
/* By its memo, even a malformed one, or by its payee's owner. */
bool is_meant_for_cycles_minter(const Transaction *tx);
/* Whether the call's payee is the cycles minter's, or shows no owner, on a ledger that it uses. */
bool may_pay_cycles_minter(const Rules *rules, const Transaction *asked);
/* The canister, or the controller, that its subaccount names. False if that does not show. */
bool top_up_target(const Transaction *asked, Principal *out);
/* Whether a system, and not the caller, chose the memo, which then names no payment. */
bool call_has_system_memo(const Rules *rules, const Call *call);
