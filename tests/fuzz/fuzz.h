/* The libFuzzer targets. Each takes one input, and aborts if a promise about it is broken. */
#pragma once

#include "decoders/base/base.h"

#define REQUIRE(promise) ((promise) ? (void)0 : abort())
/* A refusal is as good as a result. */
#define TRY(call) ((void)!(call))

/* It runs in a heap of its own, whose lasting arena it is given. */
typedef void FuzzTarget(Bytes input, Arena *arena, Error *error);

/* bytes.c */
FuzzTarget fuzz_cbor, fuzz_candid, fuzz_candid_text, fuzz_json, fuzz_scalars, fuzz_protobuf,
    fuzz_points, fuzz_certificate;
/* files.c */
FuzzTarget fuzz_journal, fuzz_table, fuzz_records, fuzz_log, fuzz_workbook, fuzz_settlements,
    fuzz_settings, fuzz_state, fuzz_tail, fuzz_scenario, fuzz_run;
