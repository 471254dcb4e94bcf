/* One program holds every target, and FUZZ_TARGET names the one to run. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static FuzzTarget *find_target(const char *name) {
    static const struct {
        const char *name;
        FuzzTarget *target;
    } targets[] = {
        {"cbor", fuzz_cbor},
        {"candid", fuzz_candid},
        {"candid_text", fuzz_candid_text},
        {"json", fuzz_json},
        {"scalars", fuzz_scalars},
        {"protobuf", fuzz_protobuf},
        {"points", fuzz_points},
        {"certificate", fuzz_certificate},
        {"journal", fuzz_journal},
        {"table", fuzz_table},
        {"records", fuzz_records},
        {"log", fuzz_log},
        {"workbook", fuzz_workbook},
        {"settlements", fuzz_settlements},
        {"settings", fuzz_settings},
        {"scenario", fuzz_scenario},
        {"state", fuzz_state},
        {"tail", fuzz_tail},
        {"run", fuzz_run},
    };
    for (size_t i = 0; name && i < COUNT_OF(targets); i++)
        if (strcmp(name, targets[i].name) == 0)
            return targets[i].target;
    abort();
}

static bool run_target(void *input, Error *error) {
    find_target(getenv("FUZZ_TARGET"))(*(Bytes *)input, lasting(), error);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Heap heap = {0};
    Error error;
    REQUIRE(heap_run(&heap, run_target, &(Bytes){data, size}, &error));
    heap_free(&heap);
    return 0;
}
