/* find: the proven blocks that meet some conditions, and what the search could not see. */
#include "audit/commands/commands.h"
#include "audit/commands/find_options.h"
#include "decoders/value/text.h"

#define CAVEAT(result, ...) LIST_PUSH((result)->caveats, lasting_printf(__VA_ARGS__))

typedef struct {
    Query query;
    Sought *sought;
    Hits *hits;
    bool notes_subaccounts; /* for ICP's sake */
    PartySet known[NAMED_LISTED + 1];
    uint64_t unreadable; /* blocks that may match */
    uint64_t first_unreadable;
} Finder;

static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
    Finder *finder = context;
    if (place.above_tip)
        return true;
    for (size_t side = 0; finder->notes_subaccounts && side < COUNT_OF(finder->known); side++)
        parties_note_subaccounts(&finder->sought->named[side], &finder->known[side], &block->tx);
    Fit fit = query_fit(&finder->query, block);
    if (fit == FIT_UNKNOWN && !finder->unreadable++)
        finder->first_unreadable = block->id;
    return fit != FIT_YES || hits_add(finder->hits, finder->query.ledger, block, error);
}

static const char *archive_name(const FindResult *result, const Ledger *ledger) {
    const char *symbol = ledger->archive.info.symbol;
    if (result->base.ledgers.count == 1)
        return "The archive";
    return lasting_printf("The archive of %s",
                          symbol ? symbol : principal_text(&ledger->canister).text);
}

static bool holds_blocks(FindResult *result, const Ledger *ledger, const Sought *sought) {
    const char *name = archive_name(result, ledger);
    size_t missing = 0;
    uint64_t first = 0;
    if (ledger->proof.ids_are_made_up) {
        CAVEAT(result, "%s has NO block numbers, so --block cannot match; give --tx-hash.", name);
        return false;
    }
    FOR_EACH (id, sought->blocks)
        if (!history_proves(&ledger->proof.history, *id) && !missing++)
            first = *id;
    if (missing)
        CAVEAT(result, "%s does NOT hold block %" PRIu64 "%s.", name, first,
               missing > 1 ? lasting_printf(", nor %zu more of those asked for", missing - 1) : "");
    if (ledger->proof.history.ids_may_be_higher)
        CAVEAT(result, "%s has block numbers that are not certified.", name);
    return !missing;
}

static bool holds_period(FindResult *result, const Ledger *ledger) {
    const History *history = &ledger->proof.history;
    if (history_covers_start(history, result->period) &&
        history_covers_end(history, result->period))
        return true;
    CAVEAT(result, "%s covers only PART of the period asked for.", archive_name(result, ledger));
    return false;
}

static bool was_readable(FindResult *result, const Finder *finder) {
    const Ledger *ledger = finder->query.ledger;
    if (finder->unreadable)
        CAVEAT(result,
               "%s has %" PRIu64 " block%s that may match, but CANNOT be read, from block %s on.",
               archive_name(result, ledger), finder->unreadable, plural(finder->unreadable),
               block_name(&ledger->proof.history, finder->first_unreadable).text);
    return !finder->unreadable;
}

static bool hides_owners(const Ledger *ledger) {
    return !profile_shows_owners(ledger->rules.profile);
}

static bool any_hides_owners(const Ledgers *ledgers) {
    FOR_EACH (ledger, *ledgers)
        if (hides_owners(ledger))
            return true;
    return false;
}

static bool search(FindResult *result, Ledger *ledger, Sought *sought, Error *error) {
    Result *base = &result->base;
    Finder finder = {{ledger, .period = result->period},
                     sought,
                     &result->hits,
                     .notes_subaccounts =
                         !hides_owners(ledger) && any_hides_owners(&base->ledgers)};
    for (size_t side = 0; finder.notes_subaccounts && side < COUNT_OF(finder.known); side++)
        finder.known[side] = party_set_of(&sought->named[side], &ledger->rules);
    if (!sought_query(base->request, sought, &finder.query, error) ||
        !ledger_prove(ledger, &base->settings,
                      &(BlockConsumer){take_block, &finder,
                                       .needs_tx_hashes = query_needs_tx_hashes(&finder.query)},
                      error))
        return false;
    result->is_complete &=
        sought->blocks.count ? holds_blocks(result, ledger, sought) : holds_period(result, ledger);
    result->is_complete &= was_readable(result, &finder);
    return true;
}

/* Ledgers that hide owners come last, since the others show which subaccounts an owner has. */
static bool search_all(FindResult *result, Sought *sought, Error *error) {
    FOR_EACH (ledger, result->base.ledgers)
        if (!hides_owners(ledger) && !search(result, ledger, sought, error))
            return false;
    FOR_EACH (ledger, result->base.ledgers)
        if (hides_owners(ledger) && !search(result, ledger, sought, error))
            return false;
    return true;
}

/* What the names that were given cannot reach. */
static void add_party_caveats(FindResult *result, const Sought *sought) {
    const Ledgers *ledgers = &result->base.ledgers;
    bool names_parties = false;
    bool names_owners = false;
    for (const Parties *named = sought->named; named < sought->named + NAMED_COUNT; named++) {
        names_parties |= parties_name_anybody(named);
        names_owners |= named->owners.count != 0;
    }
    if (sought->named[NAMED_LISTED].on_other_chains.count)
        LIST_PUSH(result->base.assumptions,
                  lasting_printf("The list's Bitcoin and Ethereum addresses, %zu in all, have no "
                                 "account here. They were looked for only in system memos.",
                                 sought->named[NAMED_LISTED].on_other_chains.count));
    if (names_owners && any_hides_owners(ledgers))
        CAVEAT(result, "On ICP, an owner's subaccounts CANNOT be seen, unless they are named or "
                       "another ledger given shows them.");
    FOR_EACH (ledger, *ledgers)
        if (names_parties && ledger->rules.profile->has_minting_account &&
            !HAS(ledger->rules.minting_account))
            LIST_PUSH(result->base.assumptions,
                      lasting_printf("%s names no minting account, and it is none of the accounts "
                                     "searched for.",
                                     archive_name(result, ledger)));
}

static bool run(Result *base, Error *error) {
    FindResult *result = (FindResult *)base;
    Sought sought = {0};
    uint64_t sample = 0;
    result->is_complete = true;
    if (!request_period(base->request, &base->settings.mapping.zone, &result->period, error) ||
        !sample_size_read(base->request, &sample, error) || !result_open_ledgers(base, error) ||
        !sought_read(base, &sought, error) || !search_all(result, &sought, error))
        return false;
    assume_trust(base);
    assume_for_parties(base);
    add_party_caveats(result, &sought);
    if (result_failed_verification(base)) {
        result->hits = (Hits){0};
        result->is_complete = false;
        result->caveats.count = 0;
    }
    base->needs_attention = !result->hits.found;
    base->leaves_work = result->caveats.count;
    return !sample || hits_sample(&result->hits, sample, error);
}

const Command find_command = {
    .usage.name = "find",
    .usage.synopsis = "icrc3-audit find ARCHIVE...",
    .usage.summary = "List the proven transactions that meet some conditions.",
    .usage.description =
        "It needs no journal, and no block 0. Different options must all hold; one that\n"
        "is repeated means any of its values, and --owner and --account are one set.\n"
        "It exits 1 if it finds nothing.\n\n"
        "Example:\n"
        "  icrc3-audit find export/ --payee ACCOUNT --amount-tokens 1.5 --since 2026-10-01",
    .usage.operand = "ARCHIVE",
    .usage.operands_are_archives = true,
    .usage.many_operands = true,
    .usage.optional = {OPTION_ANY_ACCOUNT,    OPTION_ANY_OWNER,
                       OPTION_PAYER,          OPTION_PAYEE,
                       OPTION_COUNTERPARTIES, OPTION_OP,
                       OPTION_AMOUNT,         OPTION_AMOUNT_TOKENS,
                       OPTION_MIN_AMOUNT,     OPTION_MIN_AMOUNT_TOKENS,
                       OPTION_MEMO,           OPTION_MEMO_TEXT,
                       OPTION_MEMO_NUMBER,    OPTION_REFERENCE,
                       OPTION_TX_HASH,        OPTION_ANY_BLOCK,
                       OPTION_PERIOD_START,   OPTION_BEFORE,
                       OPTION_SAMPLE,         OPTION_COLUMN,
                       OPTION_TIME_ZONE,      OPTION_BUNDLE,
                       ARCHIVE_OPTIONS},
    .result_size = sizeof(FindResult),
    .run = run,
};
