/* A folder with the reports, and all that it takes to make them again. */
#pragma once

#include "audit/request/result.h"

/* The folder appears when the result's files are committed. */
MUST_USE bool bundle_stage(const Result *result, Error *error);
