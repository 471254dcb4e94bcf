#include "cli/network/status.h"
#include "cli/probe/probe.h"

#include <unistd.h>

enum {
    LAG_RETRIES = 4,
    MOST_SAMPLES = LIMIT_PROBED_BLOCKS / SLICE_BLOCKS,
};

static bool take_any_tip(Probe *probe, Error *error) {
    ProvenLog *log = &probe->log;
    BlockSource *source = &probe->source;
    Settings *settings = &probe->base.settings;
    Problems problems = {0};
    bool is_big_endian = false;
    log->has_tip = false;
    if (!query_tip(source, &log->reply, error))
        return false;
    if (!tip_verify(log->reply, source->family->read_tip, &settings->root, &source->ledger,
                    &log->tip, &problems)) {
        probe_distrust(probe, &problems, error);
        return false;
    }
    clock_note(&probe->clock, log->tip.certificate.time);
    log->has_tip = plan_end(source, &log->tip, &log->tip_end, &is_big_endian, error);
    return log->has_tip && (!is_big_endian || settings->defaults.names_profile ||
                            profile_find("motoko", &settings->defaults.profile, error));
}

static void report_stale(uint64_t certified, uint64_t length, Error *error) {
    error_set(error, ERROR_INPUT,
              "the certified tip covers %" PRIu64 " blocks, but the ledger has %" PRIu64
              ", so its certified data is stale",
              certified, length);
}

/* A replica may lag for a moment. A ledger that has not certified its last block stays behind. */
bool log_take_tip(Probe *probe, Error *error) {
    BlockSource *source = &probe->source;
    Patience patience = {.retries = (unsigned)min_size(source->replica.retries, LAG_RETRIES)};
    if (!source->family && !take_any_tip(probe, error)) /* which tells the family */
        return false;
    probe->log.has_tip = false;
    if (!query_log_length(source, error))
        return false;
    uint64_t seen = max_u64(source->longest, probe->log.length);
    while (take_any_tip(probe, error)) {
        if (probe->log.tip_end >= seen)
            return true;
        report_stale(probe->log.tip_end, seen, error);
        if (!patience_wait(&patience, error->message))
            break;
    }
    return false;
}

uint64_t log_draw(const ProvenLog *log, Bytes key) {
    Sha256 state = sha256_start();
    sha256_add(&state, hash_bytes(&log->tip.hash));
    sha256_add(&state, key);
    Hash hash = sha256_finish(&state);
    return BIG_ENDIAN_64(load_word(hash.data));
}

static bool starts_an_archive(const LedgerState *state, IdRange range) {
    FOR_EACH (archive, state->archives)
        if (archive->blocks.start >= range.start && archive->blocks.start < range.end)
            return true;
    return false;
}

/* All of a short range. Of a long one: both ends, a part of each archive, and a draw. */
static void choose_samples(Probe *probe, IdRange all) {
    ProvenLog *log = &probe->log;
    uint64_t count = (all.end - all.start + SLICE_BLOCKS - 1) / SLICE_BLOCKS;
    for (uint64_t i = 0; i < count; i++) {
        IdRange range = {.start = all.start + i * SLICE_BLOCKS};
        range.end = min_u64(range.start + SLICE_BLOCKS, all.end);
        if (!i || i + 1 == count || starts_an_archive(&probe->state, range) ||
            log_draw(log, bytes_of(&i, sizeof i)) % count < MOST_SAMPLES)
            LIST_PUSH(log->samples,
                      (BlockSample){range, allocate(range.end - range.start, sizeof(Hash))});
    }
}

typedef struct {
    ProvenLog *log;
    const LogWatcher *watcher;
} Pass;

static bool take_block(void *context, const Block *block, ChainPlace place, Error *error) {
    const Pass *pass = context;
    ProvenLog *log = pass->log;
    if (place.above_tip || block->id != log->books->blocks)
        return true;
    replay_block(&log->replay, block);
    if (log->samples_filled < log->samples.count) {
        BlockSample *sample = &log->samples.items[log->samples_filled];
        if (block->id >= sample->range.start)
            sample->hashes[block->id - sample->range.start] = block->hash;
        log->samples_filled += block->id + 1 == sample->range.end;
    }
    return !pass->watcher || pass->watcher->see(pass->watcher->context, block, error);
}

bool log_save_tip(const Probe *probe, Error *error) {
    return archive_write_tip(probe_path(probe, TIP_FILE), probe->log.reply, error) &&
           archive_write_info(probe->folder, probe->source.family, &probe->info, error);
}

static bool prove(Probe *probe, const LogWatcher *watcher, Error *error) {
    ProvenLog *log = &probe->log;
    Result *base = &probe->base;
    Paths files = {0};
    base->ledgers = (Ledgers){.store.files = allocate(1, sizeof(Files))};
    if (!log_save_tip(probe, error) || !probe_folder_files(probe, &files, error) ||
        !ledgers_open(&files, &base->settings, &base->ledgers, error)) {
        base->ledgers.count = 0;
        return false;
    }
    Ledger *ledger = ledgers_find(&base->ledgers, &probe->source.ledger);
    if (!log->books) {
        log->books = books_new();
        replay_start(&log->replay, ledger, log->books, &log->findings);
    }
    status_set("Verifying the log");
    if (!ledger_prove(ledger, &base->settings,
                      &(BlockConsumer){take_block, .context = &(Pass){log, watcher}}, error))
        return false;
    const Proof *proof = &ledger->proof;
    probe->state.log_length = proof->history.log_length;
    probe->state.tip_hash = proof->tip_hash;
    if (proof->problems.count)
        return FAIL(error, "%s", proof->problems.items[0].message);
    /* Where only a hash is certified, this is the first sight of which block it is. */
    uint64_t proven = min_u64(proof->history.log_length, log->books->blocks);
    if (proven != log->length)
        report_stale(proven, log->length, error);
    return proven == log->length;
}

static bool fetch_and_prove(Probe *probe, const LogWatcher *watcher, Error *error) {
    ProvenLog *log = &probe->log;
    IdRange range = {log->length, log->tip_end};
    if (!download(&probe->crew, &probe->source, &(IdRanges){&range, .count = 1}, probe->folder,
                  error))
        return false;
    choose_samples(probe, range);
    log->length = range.end;
    return prove(probe, watcher, error);
}

static bool start_again(Probe *probe, Error *error) {
    ProvenLog *log = &probe->log;
    BlockSource *source = &probe->source;
    Paths files = {0};
    if (!probe_folder_files(probe, &files, error))
        return false;
    FOR_EACH (path, files)
        if (bytes_start_with(bytes_of_text(path_name(*path)), BYTES("blocks-")))
            unlink(*path);
    *log = (ProvenLog){log->reply, log->tip, log->tip_end, .has_tip = true};
    probe->base.ledgers.count = 0;
    source->keeps_to_standard = true;
    source->known.count = source->archived.count = 0;
    return fetch_and_prove(probe, NULL, error);
}

bool log_extend(Probe *probe, const LogWatcher *watcher, Error *error) {
    bool is_first = !probe->log.books;
    if (fetch_and_prove(probe, watcher, error))
        return true;
    /* The fault may be get_blocks' alone, which its own check then shows. */
    return is_first && error->kind == ERROR_INPUT && probe->source.took_shortcut &&
           ledgers_have_problems(&probe->base.ledgers) && start_again(probe, error);
}

bool log_catch_up(Probe *probe, const LogWatcher *watcher, Error *error) {
    const ProvenLog *log = &probe->log;
    Error lag;
    bool is_current = log_take_tip(probe, &lag);
    if (log->has_tip && log->tip_end >= log->length && !log_extend(probe, watcher, error))
        return false;
    if (!is_current)
        *error = lag;
    return is_current;
}
