/* The libFuzzer targets. FUZZ_TARGET names one; `run` makes the files that they start from. */
#include "audit/run.h"
#include "decoders/candid_binary.h"
#include "decoders/cbor_plain.h"
#include "decoders/syntax.h"
#include "decoders/timestamp.h"
#include "reports/format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Error error;

static void fuzz_syntax(Bytes bytes, Arena *arena) {
    Input input = input_of_bytes(bytes);
    Builder builder;
    Node *tree = NULL;
    const Node *plain = NULL;
    builder_init(&builder, arena, NULL, &error);
    (void)!syntax_read(syntax_of(bytes), &input, &builder);
    input_close(&input);
    (void)!candid_parse(bytes, arena, &tree, &error);
    if (plain_value_decode(bytes, arena, &plain) != plain_value_size(bytes))
        abort();
}

static void fuzz_scalar(Bytes bytes, Arena *arena) {
    Account account;
    uint64_t time = 0;
    Nat nat;
    (void)!account_parse(bytes, &account, &error);
    (void)!time_parse(bytes, &time, &error);
    (void)!duration_parse(bytes, &time, &error);
    (void)!nat_parse(bytes, arena, &nat, &error);
}

static void write_every_format(const Report *report) {
    static const char *const names[] = {"text", "json", "html", "csv", "junit"};
    Destination nowhere = {.stream = fopen("/dev/null", "w")};
    const Format *format = NULL;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!nowhere.stream || !format_find(names[i], &format, &error) ||
            !format->write(report, nowhere, &error))
            abort();
    fclose(nowhere.stream);
}

/* A whole run, in which the input stands for one of the files. */
static void fuzz_run(Bytes bytes, Bytes role) {
    FILE *file = fopen("input", "wb");
    if (!file || fwrite(bytes.data, 1, bytes.size, file) != bytes.size || fclose(file) != 0)
        abort();
    bool is_tip = bytes_are(role, "tip");
    const char *archives[] = {bytes_are(role, "blocks") ? "input" : "blocks.cbor", "input"};
    icrc3_options options = {
        .archives = archives,
        .archive_count = 1 + is_tip,
        .journal = bytes_are(role, "journal") ? "input" : "journal.jsonl",
        .settlements = bytes_are(role, "settlements") ? "input" : NULL,
        .root_key = is_tip ? "root.der" : NULL,
        .uncertified = !is_tip, /* a pairing would take nearly all the time */
        .ledger = "uxrrr-q7777-77774-qaaaq-cai",
        .profile = "dfinity",
        .threads = 1,
    };
    Report report = {.provenance = {.command = "fuzz", .settle_command = "fuzz"}};
    if (run_reconcile(&options, (TimeField){0}, &report, &error))
        write_every_format(&report);
    report_free(&report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *name = getenv("FUZZ_TARGET");
    Bytes target = bytes_of_text(name ? name : "syntax");
    Arena arena = {0};
    if (bytes_are(target, "syntax"))
        fuzz_syntax(bytes_of(data, size), &arena);
    else if (bytes_are(target, "scalar"))
        fuzz_scalar(bytes_of(data, size), &arena);
    else
        fuzz_run(bytes_of(data, size), target);
    arena_free(&arena);
    return 0;
}
