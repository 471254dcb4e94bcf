#pragma once

#include "audit/diff/comparison.h"
#include "decoders/value/node.h"

/* Lists the fields in which two Values differ, down through their maps. */
void list_differing_fields(const Node *old_value, const Node *new_value,
                           ExportComparison *comparison);
