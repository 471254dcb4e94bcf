/* The command, from its request to state.json. */
#include "cli/probe/probe.h"

#include "audit/proof/known_ledgers.h"
#include "cli/network/status.h"
#include "cli/probe/canaries.h"

enum {
    USUAL_RETRIES = 7,
    MOST_RETRIES = 1000,
};

static bool read_request(Probe *probe, Error *error) {
    const Request *request = probe->base.request;
    const char *const *values = request->values;
    uint64_t retries = USUAL_RETRIES;
    if (values[OPTION_ROOT_KEY] && values[OPTION_FETCH_ROOT_KEY])
        return FAIL(error, "give either --root-key or --fetch-root-key");
    if (!request_number(request, OPTION_PROBE_RETRIES, &retries, error))
        return false;
    probe->folder = values[OPTION_OUT];
    probe->source.replica = (Replica){
        values[OPTION_PROBE_URL], (unsigned)min_u64(retries, MOST_RETRIES), .is_tentative = true};
    return true;
}

/* `*fetched` is the root key, if that comes from the network. */
static bool find_ledger(Probe *probe, Bytes *fetched, Error *error) {
    const Request *request = probe->base.request;
    Settings *settings = &probe->base.settings;
    if (!replica_setup(error) ||
        (request->values[OPTION_FETCH_ROOT_KEY] &&
         !(replica_root_key(&probe->source.replica, fetched, error) &&
           root_key_read(*fetched, "the network's status", &settings->root, error))) ||
        !ledger_name_parse(&settings->root, bytes_of_text(request->operands.items[0]),
                           &settings->ledger, error))
        return false;
    settings->has_ledger = true;
    probe->source.ledger = probe->state.ledger = settings->ledger;
    return true;
}

static bool open_folder(Probe *probe, Canaries *canaries, Bytes root_key, Error *error) {
    static const char *const own[] = {STATE_FILE, KEYS_FILE, ROOT_KEY_FILE};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        LIST_PUSH(probe->base.files->guarded, probe_path(probe, own[i]));
    return probe_folder_open(probe, error) && purse_inherit(&canaries->purse, error) &&
           (!root_key.size || write_whole_file(probe_path(probe, ROOT_KEY_FILE), root_key, error));
}

/* A ledger from before ICRC-3 has no list of its archives, but points to them. */
static void note_archives(Probe *probe) {
    BlockSource *source = &probe->source;
    Error unanswered; /* the check of the log says so */
    if (probe->state.has_archives || probe_claims(probe, "ICRC-3") ||
        !query_archives(source, (IdRange){0, probe->log.tip_end}, &unanswered))
        return;
    FOR_EACH (range, source->archived)
        LIST_PUSH(probe->state.archives,
                  (ArchiveCanister){range->canister, {range->start, range->end}});
    probe->state.has_archives = true;
    source->archived.count = 0;
}

static const char *log_summary(const Probe *probe) {
    return lasting_printf("all %" PRIu64 " blocks were fetched and verify", probe->log.length);
}

/* `*is_sound` says that the whole log is proven, up to a tip that is current. */
static bool check_log(Probe *probe, bool *is_sound, Error *error) {
    bool is_current = log_take_tip(probe, error);
    *is_sound = false;
    if (!probe_conclude(probe, "tip", is_current, "it verifies, and covers the last block", error))
        return false;
    /* Whatever follows, the folder shows what was served, and fails verification if it should. */
    if (probe->log.reply.certificate.size && !log_save_tip(probe, error))
        return false;
    if (!probe->log.has_tip) {
        probe_note(probe, "log", PROBE_SKIPPED, "there is no tip to prove it by");
        return true;
    }
    note_archives(probe);
    bool is_proven = log_extend(probe, NULL, error);
    *is_sound = is_current && is_proven;
    return probe_conclude(probe, "log", is_proven, log_summary(probe), error) &&
           (!is_proven || check_block_methods(probe, error));
}

static bool has_failed(const Probe *probe, const char *name) {
    FOR_EACH (check, probe->state.checks)
        if (strcmp(check->name, name) == 0)
            return check->result == PROBE_FAILED;
    return false;
}

static bool check_all(Probe *probe, Canaries *canaries, Error *error) {
    static const char unsound[] = "the log is not proven up to its last block";
    bool is_sound = false;
    if (!check_module(probe, error) || !check_log(probe, &is_sound, error) ||
        (is_sound && !check_holdings(probe, error)))
        return false;
    if (!is_sound)
        probe_note(probe, "balances", PROBE_SKIPPED, unsound);
    is_sound &= !has_failed(probe, "log") && !result_failed_verification(&probe->base);
    if (!canaries_run(canaries, is_sound ? NULL : unsound, error))
        return false;
    if (!is_sound || has_failed(probe, "log"))
        return true;
    if (probe->state.ran_canaries && !result_failed_verification(&probe->base) &&
        !check_holdings_after_calls(probe, &canaries->purse.identity.principal, error))
        return false;
    probe_note(probe, "log", PROBE_PASSED, "%s", log_summary(probe));
    return check_block_methods(probe, error) && check_module(probe, error);
}

bool probe_run(Result *base, Error *error) {
    Probe *probe = (Probe *)base;
    Canaries canaries;
    Bytes root_key = {0};
    status_start("");
    if (!read_request(probe, error) || !canaries_prepare(&canaries, probe, error) ||
        !find_ledger(probe, &root_key, error))
        return false;
    Error unanswered;
    bool has_answered = check_endpoints(probe, &unanswered);
    /* A run that was asked for, and got no answer, must not leave an earlier one's pass. */
    if ((has_answered && !canaries_approve(&canaries, error)) ||
        !open_folder(probe, &canaries, root_key, error))
        return false;
    if (!has_answered)
        *error = unanswered;
    if (!has_answered || !check_all(probe, &canaries, error) ||
        !probe_folder_files(probe, &base->files->guarded, error) ||
        !ledger_state_write(probe->folder, &probe->state, error))
        return false;
    base->needs_attention = probe_count(probe, PROBE_FAILED) > 0;
    assume_trust(base);
    if (root_key.size)
        LIST_PUSH(base->assumptions, "That key was fetched from the network itself, so whoever "
                                     "answers at the URL could have made up all of this.");
    LIST_PUSH(base->assumptions, "The replica passes on the ledger's answers to queries, which "
                                 "nothing certifies.");
    return true;
}
