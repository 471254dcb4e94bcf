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
        {"points", fuzz_points},
        {"certificate", fuzz_certificate},
        {"journal", fuzz_journal},
        {"table", fuzz_table},
        {"settlements", fuzz_settlements},
        {"settings", fuzz_settings},
        {"run", fuzz_run},
    };
    for (size_t i = 0; name && i < COUNT_OF(targets); i++)
        if (strcmp(name, targets[i].name) == 0)
            return targets[i].target;
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Error error;
    find_target(getenv("FUZZ_TARGET"))(bytes_of(data, size), &arena, &error);
    arena_free(&arena);
    return 0;
}
