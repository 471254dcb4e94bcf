/* Replies that people take for an export, although they can prove no block. */
#pragma once

#include "decoders/value/node.h"

/* What it is and what to save instead, or NULL. With a `holder`, it is one of that's `blocks`. */
const char *foreign_document(const Node *node, const Node *holder);
/* The same for a file in no syntax that an archive has, by its start. */
const char *foreign_text(Bytes head);
