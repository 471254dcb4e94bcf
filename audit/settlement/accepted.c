#include "audit/settlement/accepted.h"

enum {
    ID_DIGITS = 12
};

static HashText name_of(const Finding *finding, const Ledgers *ledgers, uint64_t block) {
    const Ledger *ledger = finding->ledger ? ledgers_find(ledgers, finding->ledger) : NULL;
    return block_name(ledger ? &ledger->proof.history : NULL, block);
}

/* By where the finding starts, which stays as it grows. Those that start alike are numbered. */
static const char *id_of_finding(const Finding *finding, const Ledgers *ledgers, Dict *seen) {
    Buffer start = {0};
    buffer_printf(&start, "%s %s %s", finding->ledger ? principal_text(finding->ledger).text : "",
                  finding->blocks.count ? name_of(finding, ledgers, finding->blocks.items[0]).text
                                        : "",
                  finding->intents.count ? finding->intents.items[0] : "");
    Hash hash = sha256(buffer_bytes(&start));
    buffer_free(&start);
    const char *id = lasting_printf("%s-%.*s", finding_kind_name(finding->kind), ID_DIGITS,
                                    hash_text(&hash).text);
    size_t before = dict_get(seen, bytes_of_text(id));
    dict_put(seen, bytes_of_text(id), before == DICT_MISSING ? 1 : before + 1);
    return before == DICT_MISSING ? id : lasting_printf("%s-%zu", id, before + 1);
}

Acceptance acceptance_of(const Finding *finding, const Ledgers *ledgers) {
    Acceptance now = {finding->id, finding->message, .overpaid = finding->overpaid.value};
    FOR_EACH (intent, finding->intents)
        LIST_PUSH(now.intents, *intent);
    FOR_EACH (block, finding->blocks)
        LIST_PUSH(now.blocks, lasting_printf("%s", name_of(finding, ledgers, *block).text));
    names_sort(&now.intents);
    names_sort(&now.blocks);
    return now;
}

static void apply(const SettlementRecord *record, Finding *finding, const Ledgers *ledgers) {
    Acceptance now = acceptance_of(finding, ledgers);
    Signature signature = {record->reason, record->by, record->at};
    finding->accepted = LASTING_COPY(signature);
    finding->resolved = acceptance_covers(record->acceptance, &now);
}

void findings_accept(Findings *findings, const Ledgers *ledgers,
                     const SettlementRecords *accepted) {
    Dict latest = {0};
    Dict seen = {0};
    for (size_t i = 0; i < accepted->count; i++)
        dict_put(&latest, bytes_of_text(accepted->items[i].acceptance->finding), i);
    FOR_EACH (finding, *findings) {
        finding->id = id_of_finding(finding, ledgers, &seen);
        size_t index = dict_get(&latest, bytes_of_text(finding->id));
        if (index != DICT_MISSING && !finding->resolved)
            apply(&accepted->items[index], finding, ledgers);
    }
}
