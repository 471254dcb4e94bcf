#include "reports/views/parts.h"

#include "audit/model/system_memo.h"
#include "audit/wording/finding_title.h"
#include "decoders/value/text.h"

static void list_problems(Presenter *out, const char *label, Tone tone, const Problems *problems) {
    FOR_EACH (problem, *problems)
        WARN(out, label, tone, "%s", problem->message);
    if (problems->total > problems->count)
        SAY(out, label, "and %" PRIu64 " more of these kinds", problems->total - problems->count);
}

void present_problems(Presenter *out, const Problems *problems, const Problems *warnings) {
    list_problems(out, "Problem", TONE_BAD, problems);
    list_problems(out, "Warning", TONE_WAIT, warnings);
}

typedef enum {
    STEP_ROOT_KEY,
    STEP_SUBNET,
    STEP_CERTIFICATE,
    STEP_TIP,
    STEP_BLOCKS,
    STEP_COUNT
} Link;

static Link step_of(ProblemKind kind) {
    switch (kind) {
    case PROBLEM_BAD_DELEGATION_SIGNATURE:
    case PROBLEM_BAD_DELEGATION:
    case PROBLEM_NESTED_DELEGATION:
    case PROBLEM_STALE_DELEGATION:
    case PROBLEM_NO_CANISTER_RANGES:
    case PROBLEM_CANISTER_OUT_OF_RANGE:
        return STEP_SUBNET;
    case PROBLEM_NO_CERTIFICATE:
    case PROBLEM_MALFORMED_CERTIFICATE:
    case PROBLEM_BAD_SIGNATURE:
    case PROBLEM_WRONG_LEDGER:
        return STEP_CERTIFICATE;
    case PROBLEM_MALFORMED_TREE:
    case PROBLEM_TREE_NOT_CERTIFIED:
    case PROBLEM_NO_TIP_HASH:
    case PROBLEM_OLDER_TIP_OFF_CHAIN:
        return STEP_TIP;
    default:
        return STEP_BLOCKS;
    }
}

/* A step with no detail was not checked, unless a later one is the first to fail. */
static void present_steps(Presenter *out, const char *const *details, const Problems *problems) {
    static const char *const names[] = {"Root key", "Subnet", "Certificate", "Tip", "Blocks"};
    const Problem *first = problems->count ? problems->items : NULL;
    Link failing = first ? step_of(first->kind) : STEP_COUNT;
    bool is_known_to_hold = failing == STEP_TIP || (first && first->kind == PROBLEM_BAD_SIGNATURE);
    Cell cells[STEP_COUNT][3];
    for (Link step = 0; step < STEP_COUNT; step++) {
        bool holds = step < failing && (details[step] || is_known_to_hold);
        cells[step][0] = cell_text(names[step]);
        if (first && step == failing) {
            cells[step][1] = cell_state("fails", TONE_BAD);
            cells[step][2] = cell_text(problem_kind_name(first->kind));
        } else if (holds) {
            cells[step][1] = cell_state(step ? "holds" : "trusted", TONE_GOOD);
            cells[step][2] = cell_text(details[step]);
        } else {
            cells[step][1] = cell_state("not checked", TONE_NEUTRAL);
            cells[step][2] = cell_text(NULL);
        }
    }
    out->table(out, &(Table){.column_count = 3,
                             .row_count = STEP_COUNT,
                             .rows = cells,
                             .layout = LAYOUT_STEPS});
}

static void present_subnet(Presenter *out, const Certificate *certificate) {
    const Delegation *delegation = &certificate->delegation;
    Buffer line = {0};
    buffer_printf(&line, "%s", principal_text(&delegation->subnet).text);
    if (delegation->subnet_type)
        buffer_printf(&line, " (%s)", delegation->subnet_type);
    if (delegation->time && delegation->time <= certificate->time)
        buffer_printf(&line, ", delegated to %s earlier",
                      duration_text((certificate->time - delegation->time) / SECOND * SECOND).text);
    show(out, "Subnet", cell_text(buffer_text(&line)));
}

void present_chain(Presenter *out, const Settings *settings, const Problems *problems,
                   const Certificate *certificate, const Tip *tip, const char *blocks) {
    bool is_mainnet = settings->root.is_mainnet;
    const char *details[STEP_COUNT] = {[STEP_BLOCKS] = blocks};
    if (!settings->uncertified)
        details[STEP_ROOT_KEY] = is_mainnet ? "Mainnet's" : "Not mainnet's";
    if (certificate) {
        details[STEP_SUBNET] = certificate->delegated ? "The root key delegated to it"
                                                      : "The root key signed directly";
        details[STEP_CERTIFICATE] = in_words(cell_time(time_field(certificate->time)));
    }
    if (tip)
        details[STEP_TIP] = tip->is_empty ? "The ledger is empty" : "It is in the certified data";
    present_steps(out, details, problems);
    if (!certificate)
        return;
    SAY(out, "Certified", "%s, under %s", details[STEP_CERTIFICATE],
        is_mainnet ? "mainnet's root key" : "a root key that is NOT mainnet's");
    if (certificate->delegated)
        present_subnet(out, certificate);
}

const char *ledger_in_words(const Ledger *ledger) {
    const char *symbol = ledger->archive.info.symbol;
    return lasting_printf(
        "%s%s", ledger->has_canister ? principal_text(&ledger->canister).text : "of unknown id",
        symbol ? lasting_printf(" (%s)", symbol) : "");
}

void present_canister(Presenter *out, const CertifiedCanister *canister) {
    if (canister->has_module_hash)
        SAY(out, "Module", "%s, as of %s", hash_text(&canister->module_hash).text,
            time_text(canister->time).text);
    if (canister->has_controllers && !canister->controllers.count)
        SAY(out, "Controller", "none, so nobody can change its code");
    FOR_EACH (controller, canister->controllers)
        show(out, "Controller", cell_code(principal_text(controller).text));
}

static Cell cell_of_proof(const Proof *proof) {
    if (proof->history.defect)
        return cell_state("VERIFICATION FAILED", TONE_BAD);
    return proof->verified ? cell_state("verified", TONE_GOOD)
                           : cell_state("UNCERTIFIED", TONE_WAIT);
}

static const char *proven_in_words(const Proof *proof) {
    const History *history = &proof->history;
    if (!history->log_length)
        return proof->has_end ? "that the ledger has no block yet" : "no block";
    if (history_is_unnumbered(history))
        return lasting_printf("%" PRIu64 " blocks up to the tip, which nothing numbers",
                              history->log_length - history->first_proven);
    return lasting_printf("blocks %" PRIu64 " to %" PRIu64 ", of a log of %" PRIu64 "%s",
                          history->first_proven, history->log_length - 1, history->log_length,
                          history->ids_are_uncertified ? " (these numbers are uncertified)" : "");
}

static void present_ledger(Presenter *out, const char *title, const Ledger *ledger,
                           const Settings *settings) {
    const Proof *proof = &ledger->proof;
    const History *history = &proof->history;
    const Tip *tip = proof->has_tip ? &proof->tip : NULL;
    const char *blocks = proven_in_words(proof);
    out->entry(out, lasting_printf("%s %s", title, ledger_in_words(ledger)), cell_of_proof(proof));
    present_chain(out, settings, &proof->problems, tip ? &tip->certificate : NULL, tip, blocks);
    show(out, settings->uncertified ? "Linked" : "Proven", cell_text(blocks));
    if (history->log_length)
        show(out, "Tip hash", cell_code(hash_text(&proof->tip_hash).text));
    if (tip && !tip->is_empty)
        SAY(out, "Dialect", "%s, with %s", tip->hash_label,
            index_encoding_text(proof->has_end ? proof->index_encoding : tip->index.encoding));
    present_canister(out, &proof->canister);
    present_problems(out, &proof->problems, &proof->warnings);
}

void present_proofs(const Result *result, Presenter *out) {
    const SettlementLog *log = &result->log;
    if (result->ledgers.count || log->path)
        SECTION(out, "Proof");
    FOR_EACH (ledger, result->ledgers)
        present_ledger(out, ledger->title ? ledger->title : "Ledger", ledger, &result->settings);
    if (!log->path)
        return;
    out->entry(out, lasting_printf("Settlement log %s", log->path),
               log->problems.count
                   ? cell_state("VERIFICATION FAILED, so none of it applies", TONE_BAD)
                   : cell_state("verified", TONE_GOOD));
    if (!log->problems.count)
        SAY(out, "Holds", "%" PRIu64 " record%s, %zu of them new", log->end.count,
            plural(log->end.count), log->appended);
    if (!log->problems.count && log->end.count)
        show(out, "Head hash", cell_code(hash_text(&log->end.head).text));
    present_problems(out, &log->problems, &log->warnings);
}

void present_findings(Presenter *out, const Result *result) {
    const Findings *findings = &result->findings;
    uint64_t unlisted = 0; /* less the line of each kind that counts them */
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        unlisted += time_minus(findings->at_blocks[kind], LIMIT_LISTED_PER_KIND + 1);
    if (unlisted)
        SECTION(out, "Findings: %" PRIu64 ", with the first %d of each kind listed",
                findings->count + unlisted, LIMIT_LISTED_PER_KIND);
    else if (findings->count)
        SECTION(out, "Findings: %zu, of which %zu open", findings->count,
                findings_unresolved(findings));
    FOR_EACH (finding, *findings) {
        Buffer title = {0};
        buffer_printf(&title, "%s", finding_title(finding->kind));
        const char *opening = finding->blocks.count > 1 ? ", blocks " : ", block ";
        FOR_EACH (block, finding->blocks)
            buffer_printf(&title, "%s%s", block > finding->blocks.items ? ", " : opening,
                          block_name(history_of_finding(result, finding), *block).text);
        out->entry(out, buffer_text(&title),
                   finding->resolved ? cell_state("resolved", TONE_GOOD)
                                     : cell_state("open", TONE_BAD));
        show(out, NULL, cell_text(finding->message));
        if (finding->accepted)
            SAY(out, finding->resolved ? "Accepted" : "It has grown since it was accepted",
                "by %s on %s: %s", finding->accepted->by,
                in_words(cell_time((TimeField){FIELD_PRESENT, finding->accepted->at})),
                finding->accepted->reason);
        if (finding->id && !finding->resolved) /* which starts with its kind */
            show(out, "Id", cell_code(finding->id));
        else
            show(out, "Kind", cell_code(finding_kind_name(finding->kind)));
    }
}

static const char *ruling_in_words(const SettlementRecord *record, Arena *arena) {
    if (record_rules_out_all(record))
        return record->is_unnumbered ? arena_printf(arena, "all up to block %s ruled out",
                                                    hash_text(&record->evidence.tip_hash).text)
                                     : arena_printf(arena, "all below block %" PRIu64 " ruled out",
                                                    record->evidence.log_length);
    if (record->ruling == RULING_FAILED)
        return "failed";
    if (record->result)
        return arena_printf(arena, "succeeded with the result %s", record->result);
    const char *block = "a block that cannot be told in this archive";
    if (record_block_number(record) != NO_BLOCK)
        block = arena_printf(arena, "block %" PRIu64, record->block);
    else if (record->block_hash)
        block = arena_printf(arena, "block %s", hash_text(record->block_hash).text);
    return arena_printf(
        arena, record->ruling == RULING_SUCCEEDED ? "succeeded in %s" : "%s ruled out", block);
}

const char *settlement_in_words(const SettlementRecord *record, Arena *arena) {
    return arena_printf(arena, "%s, by %s at %s%s: %s", ruling_in_words(record, arena), record->by,
                        time_text(record->at).text, record->checked ? "" : ", unchecked",
                        record->reason);
}

/* In the order of the DIFFERS bits. */
static void field_cells(const Transaction *tx, const char *operation, const LedgerInfo *token,
                        Cell *cells) {
    for (Party party = 0; party < PARTY_COUNT; party++)
        *cells++ = cell_account(&tx->party[party]);
    *cells++ = cell_text(tx->operation == OPERATION_TRANSFER ? "transfer" : operation);
    *cells++ = cell_nat(tx->amount, token);
    *cells++ = cell_stamp(tx->stamp);
    *cells++ = cell_nat(tx->fee, token);
    *cells++ = tx->memo_is_number && transaction_memo_number(tx)
                   ? (Cell){CELL_NUMBER, .number = transaction_memo_number(tx)}
                   : cell_memo(tx->memo);
    *cells++ = cell_stamp(tx->expires_at);
    *cells = cell_nat(tx->expected_allowance, token);
}

void present_transaction(Presenter *out, const Transaction *tx, const Lookalike *lookalike,
                         const Ledger *archive) {
    const LedgerInfo *token = archive ? &archive->archive.info : NULL;
    static const char *const names[] = {"From",  "To",  "Spender", "Operation", "Amount",
                                        "Stamp", "Fee", "Memo",    "Expires",   "Allowance"};
    Cell own[COUNT_OF(names)];
    Cell logged[COUNT_OF(names)];
    field_cells(tx, operation_name(tx->operation), token, own);
    Transaction its = lookalike ? transaction_unpack(&lookalike->tx) : *tx;
    field_cells(&its, lookalike ? lookalike->type_name : NULL, token, logged);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (archive && lookalike && lookalike->differing >> i & 1)
            WARN(out, names[i], TONE_WAIT, "%s, but block %s has %s",
                 own[i].kind ? in_words(own[i]) : "none",
                 block_name(&archive->proof.history, lookalike->block).text,
                 logged[i].kind ? in_words(logged[i]) : "none");
        else
            show(out, names[i], own[i]);
    }
    SystemMemo memo = archive ? system_memo_of(&archive->rules, tx) : (SystemMemo){0};
    if (memo.kind)
        show(out, "Memo says", cell_text(system_memo_text(&memo, lasting())));
    if (!archive || !lookalike || !(lookalike->differing & DIFFERS_MEMO))
        return;
    memo = system_memo_of(&archive->rules, &its);
    if (memo.kind)
        show(out, "Block's memo", cell_text(system_memo_text(&memo, lasting())));
}
