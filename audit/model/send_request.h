/* The argument of `send_pb`: the SendRequest of the ledger's types.proto. */
#pragma once

#include "decoders/value/node.h"

/* Adds its fields to the map `record`, as a journal would write them for `transfer`. */
MUST_USE bool send_request_read(Bytes protobuf, Arena *arena, Node *record, Error *error);
