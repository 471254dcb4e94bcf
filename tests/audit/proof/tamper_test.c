/* Single-byte changes to a small archive: each fails verification or changes no verdict, unless it
 * keeps the hash. */
#include "audit/bls/signature.h"
#include "audit/include/icrc3_audit.h"
#include "tests/support/scenario.h"

#include <unistd.h>

/* The linker's --wrap sends the library's calls here. Most changes leave the key and the signatures
 * alone, so what has held once, byte for byte, is not computed again. */
__typeof__(signature_verify) real_verify __asm__("__real_signature_verify");
__typeof__(signature_verify) remembering_verify __asm__("__wrap_signature_verify");
__typeof__(public_key_from_der) real_key __asm__("__real_public_key_from_der");
__typeof__(public_key_from_der) remembering_key __asm__("__wrap_public_key_from_der");

static struct {
    Hash input;
    PublicKey key;
} remembered[8];
static size_t remembered_count;

static bool recall(Hash input, PublicKey *key) {
    for (size_t i = 0; i < remembered_count; i++) {
        *key = remembered[i].key;
        if (hash_equal(&remembered[i].input, &input))
            return true;
    }
    return false;
}

static bool remember(Hash input, const PublicKey *key) {
    if (remembered_count < COUNT_OF(remembered)) {
        remembered[remembered_count].input = input;
        remembered[remembered_count++].key = *key;
    }
    return true;
}

bool remembering_verify(const PublicKey *key, Bytes message, Bytes signature, Error *error) {
    Hash parts[] = {sha256(bytes_of(key, sizeof *key)), sha256(message), sha256(signature)};
    Hash input = sha256(bytes_of(parts, sizeof parts));
    return recall(input, &(PublicKey){0}) ||
           (real_verify(key, message, signature, error) && remember(input, key));
}

bool remembering_key(Bytes der, PublicKey *out, Error *error) {
    return recall(sha256(der), out) || (real_key(der, out, error) && remember(sha256(der), out));
}

enum {
    CALLS = 4
};
static const char *profile = "dfinity";

/* False if the archive cannot be read, or fails verification. */
static bool judge(icrc3_intent intents[CALLS]) {
    icrc3_options options = {.archives = (const char *[]){"a"},
                             .archive_count = 1,
                             .journal = "j",
                             .root_key = "root.der",
                             .profile = profile,
                             .threads = 1};
    icrc3_report *report = NULL;
    bool is_verified = icrc3_audit(&options, &report, NULL) && icrc3_report_verified(report);
    for (size_t i = 0; is_verified && i < CALLS; i++)
        MUST(icrc3_report_intent(report, i, &intents[i]));
    icrc3_report_free(report);
    return is_verified;
}

static size_t count_changed(const icrc3_intent intents[CALLS], bool may_be_doubt) {
    static const icrc3_intent truth[CALLS] = {
        {.action = ICRC3_DONE, .verdict = {ICRC3_FOUND, .block = 0}},
        {.action = ICRC3_DONE, .verdict = {ICRC3_FOUND, .block = 2}},
        {.action = ICRC3_RESEND, .verdict.status = ICRC3_ABSENT},
        {.action = ICRC3_ASK, .verdict = {ICRC3_UNREADABLE, .block = 3}},
    };
    size_t changed = 0;
    for (size_t i = 0; i < CALLS; i++) {
        const icrc3_verdict *verdict = &intents[i].verdict;
        bool is_doubt = verdict->status == ICRC3_UNREADABLE && intents[i].action == ICRC3_ASK;
        changed += !(may_be_doubt && is_doubt) && (verdict->status != truth[i].verdict.status ||
                                                   verdict->block != truth[i].verdict.block ||
                                                   intents[i].action != truth[i].action);
    }
    return changed;
}

static void put_byte(FILE *file, size_t offset, size_t byte) {
    MUST(fseek(file, (long)offset, SEEK_SET) == 0 && fputc((int)byte, file) >= 0 &&
         fflush(file) == 0);
}

/* ICRC-3 hashes Text like a Blob, and a Map like the Array of its keys and values. No check can see
 * such a change of a CBOR head, so it can only be met with doubt. */
static bool keeps_hash(size_t before, size_t after) {
    return (before ^ after) == (0x40 ^ 0x60) ||
           (before >> 5 == 5 && after == 0x80 + 2 * (before & 31));
}

/* `changes` of 255 gives each byte every other value. ICRC3_STRIDE=N makes only every Nth. */
static void tamper_with(const char *path, size_t changes) {
    icrc3_intent intents[CALLS];
    Bytes content = read_file(path);
    FILE *file = fopen(path, "r+be");
    const char *given = getenv("ICRC3_STRIDE");
    size_t stride = given ? strtoul(given, NULL, 10) : 1;
    size_t made = 0;
    size_t verified = 0;
    size_t doubted = 0;
    MUST(file && stride && judge(intents) && !count_changed(intents, false));
    for (size_t turn = 0; turn < content.size * changes; turn += stride, made++) {
        size_t offset = turn / changes;
        size_t byte = content.data[offset] ^ (1 + (offset + 37 * (turn % changes)) % 255);
        put_byte(file, offset, byte);
        bool is_verified = judge(intents);
        put_byte(file, offset, content.data[offset]);
        if (!is_verified)
            continue;
        cr_assert_eq(count_changed(intents, keeps_hash(content.data[offset], byte)), 0,
                     "%s: byte %zu as %02zx", path, offset, byte);
        verified++;
        doubted += count_changed(intents, false) > 0;
    }
    fclose(file);
    cr_log_info("%s: %zu changes, %zu verify, %zu cast doubt", path, made, verified, doubted);
}

static void write_small_archive(bool undelegated, bool is_icp) {
    Log log = {.is_icp = is_icp};
    log_add(&log, ORIGINAL);
    log_add(&log, "ts:$T+5s,tx:{op:'mint',to:[F],amt:9}");
    log_add(&log, "ts:$T+9s,tx:{op:'xfer',from:[A],to:[B],amt:500,ts:$T+8s}");
    log_add(&log, "ts:$T+21s,tx:{op:'xfer',from:[A],to:[B],amt:501,ts:$T+20s}");
    write_file("a/early.cbor", log_records(&log, 0, 2, 0));
    write_file("a/late.cbor", log_records(&log, 2, 4, 2));
    write_tip("a/old-tip.cbor", log_tip(&log, 3, (TipSpec){.time = "$T+10s", .undelegated = true}));
    write_tip("a/tip.cbor", log_tip(&log, 4, (TipSpec){.undelegated = undelegated}));
    write_journal("a/ledger.json", "{'format':1,'canister':'$L','symbol':'T','decimals':8}");
    write_journal("j", INTENT ATTEMPT("b", "$T+8s", "'floor':2")
                           WITH_ARG("c", "'to':'$C','amount':500,'created_at_time':$T+14s")
                               ATTEMPT("d", "$T+20s", "'floor':0"));
}

static size_t changes_per_byte(size_t usual) {
    return getenv("ICRC3_EVERY_CHANGE") ? 255 : usual;
}

Test(tamper, blocks_and_ledger_json) {
    write_small_archive(true, false);
    tamper_with("a/early.cbor", changes_per_byte(16));
    tamper_with("a/late.cbor", changes_per_byte(16));
    tamper_with("a/ledger.json", changes_per_byte(16));
}

Test(tamper, tip) {
    write_small_archive(true, false);
    tamper_with("a/tip.cbor", changes_per_byte(1));
}

Test(tamper, delegated_tip) {
    write_small_archive(false, false);
    tamper_with("a/tip.cbor", 1);
}

Test(tamper, icp) {
    profile = NULL;
    write_small_archive(true, true);
    unlink("a/old-tip.cbor");
    tamper_with("a/early.cbor", changes_per_byte(16));
    tamper_with("a/late.cbor", changes_per_byte(16));
    tamper_with("a/tip.cbor", changes_per_byte(1));
}
