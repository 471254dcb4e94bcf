/* What people call each kind of finding. */
#pragma once

#include "audit/model/finding.h"

const char *finding_title(FindingKind kind);
