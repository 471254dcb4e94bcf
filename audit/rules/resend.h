/* What `resend` takes: the eight conditions of docs/payments.md. */
#pragma once

#include "audit/rules/doubt.h"

/* For a call that is not known to have executed. None only if it meets all eight. */
Doubt doubt_of_resend(const Facts *call);
/* The part of 3 that holds `done` back too. */
Doubt doubt_of_key(const Facts *call);
