/* Which intents each decision is about. */
#include "audit/decisions/decision.h"
#include "audit/payments/calls.h"
#include "audit/payments/records.h"

static bool find_target(Decision *decision, const Journal *journal, Error *error) {
    const char *id = decision->record.intent;
    decision->target = journal_find(journal, id);
    if (!decision->target && decision->table && *id == '\'') /* which marks a cell as text */
        decision->target = journal_find(journal, id + 1);
    if (decision->target) {
        decision->record.intent = decision->target->id;
        return true;
    }
    error_set(error, ERROR_INPUT, "no call in the journal has the id \"%s\"", id);
    return decision->table ? decision_fail(decision, error) : FAIL_AT(error, "%s", journal->path);
}

static const Intent *element_at(const Journal *journal, const char *batch, size_t index) {
    const Intent *intent = journal_find(journal, element_name(batch, index));
    return intent && call_is_element(&intent->call) ? intent : NULL;
}

/* A decision on a batch is one on each of its elements. */
static bool spread_over_elements(Decisions *decisions, const Journal *journal, Error *error) {
    Decisions spread = {.undecided = decisions->undecided};
    FOR_EACH (decision, *decisions) {
        SettlementRecord *record = &decision->record;
        const char *id = record->intent;
        if (journal_find(journal, id) || !element_at(journal, id, 0)) {
            LIST_PUSH(spread, *decision);
            continue;
        }
        if (record->ruling == RULING_SUCCEEDED && (record->block != NO_BLOCK || record->block_hash))
            return FAIL(error,
                        "\"%s\" is a batch, and a block is one element's; name that, as in \"%s\"",
                        id, element_name(id, 0)) ||
                   decision_fail(decision, error);
        for (size_t i = 0; element_at(journal, id, i); i++) {
            record->intent = element_name(id, i);
            LIST_PUSH(spread, *decision);
        }
    }
    release(decisions->items);
    *decisions = spread;
    return true;
}

static bool check_block_name(const Decision *decision, const Ledgers *ledgers, Error *error) {
    const SettlementRecord *record = &decision->record;
    const Ledger *archive = ledgers_find(ledgers, &decision->target->ledger);
    if (record->is_elsewhere)
        return FAIL(error, "the archive does not prove a block %s; give one that does",
                    hash_text(record->block_hash).text);
    return !archive || !history_is_unnumbered(&archive->proof.history) ||
           record->block == NO_BLOCK || record->block_hash ||
           FAIL(error,
                "nothing numbers the blocks of this archive, so none can be told to be block "
                "%" PRIu64 "; give the block's hash, as the report does",
                record->block);
}

static bool find_blocks(Decisions *decisions, const ReconciliationInput *input, Error *error) {
    RecordsToPlace by_hash = records_to_place(input);
    FOR_EACH (decision, *decisions)
        if (decision->record.block_hash)
            LIST_PUSH(by_hash.records, &decision->record);
    if (!records_place(&by_hash, error))
        return false;
    FOR_EACH (decision, *decisions)
        if (!check_block_name(decision, input->ledgers, error))
            return FAIL_AT(error, "cannot settle %s", decision->target->id) ||
                   decision_fail(decision, error);
    return true;
}

static bool lists_block(const Facts *call, uint64_t id) {
    FOR_EACH (block, call->resembling->blocks)
        if (*block == id)
            return true;
    return false;
}

/* A block that only another attempt has on its list is that attempt's. */
static void aim_success(Decision *decision, const Facts *named) {
    const Payment *payment = named->payment;
    for (size_t i = 0; i < payment->count && !lists_block(named, decision->record.block); i++)
        if (lists_block(payment->attempts[i], decision->record.block))
            decision->target = payment->attempts[i]->intent;
}

/* The names in a row's `blocks`, as Bytes. */
static RowSet names_in(const char *listed) {
    static const char separators[] = " ,;\t\r\n";
    RowSet names = {.row_size = sizeof(Bytes)};
    while (listed && *(listed += strspn(listed, separators))) {
        Bytes name = bytes_of(listed, strcspn(listed, separators));
        row_set_obtain(&names, &name);
        listed += name.size;
    }
    return names;
}

static bool was_shown(const RowSet *shown, const Facts *call, uint64_t block) {
    HashText name = block_name_for(call, block);
    return !shown->count || row_set_find(shown, (Bytes[]){bytes_of_text(name.text)});
}

/* To rule out all would take away a block that a declaration gave it, or one that has turned up
 * since the table was written. Each is then named. */
static void rule_out(const Facts *call, Decision row, const RowSet *shown, Decisions *out) {
    bool may_be_all = call->execution.fate != FATE_EXECUTED;
    FOR_EACH (block, call->resembling->blocks)
        may_be_all = may_be_all && was_shown(shown, call, *block);
    if (may_be_all) {
        LIST_PUSH(*out, row);
        return;
    }
    FOR_EACH (block, call->resembling->blocks) {
        row.record.block = *block;
        if (was_shown(shown, call, *block))
            LIST_PUSH(*out, row);
    }
}

/* `is_taken` marks the attempts that have a row of their own, or that one has been spread to. */
static bool spread_over_attempts(Decision row, const Facts *named, const Reconciliation *all,
                                 bool *is_taken, Decisions *out, Error *error) {
    const Payment *payment = named->payment;
    size_t before = out->count;
    RowSet shown = names_in(row.listed);
    for (size_t i = 0; i < payment->count; i++) {
        const Facts *attempt = payment->attempts[i];
        if (attempt != named &&
            (is_taken[attempt - all->calls.items] || !attempt->resembling->blocks.count))
            continue;
        is_taken[attempt - all->calls.items] = true;
        row.target = attempt->intent;
        rule_out(attempt, row, &shown, out);
    }
    row_set_clear(&shown);
    return out->count > before ||
           FAIL(error,
                "none of the row's blocks is in question for %s in this archive; write the table "
                "anew with --format decisions",
                id_of(named)) ||
           decision_fail(&row, error);
}

/* Far less resembles a call once it is paid, and the rest needs no record. */
static bool would_stay_in_question(const Reconciliation *all, const Facts *paid,
                                   const KeptBlock *block) {
    OutlinedCall outlined = outlined_call(all, paid);
    Outline its = kept_outline(block, &paid->ledger->archive->rules);
    return block_may_repeat(&outlined, false, &its) || could_have_sent(all, paid, block);
}

/* To name one block of a row says that its others are other payments. Not so the candidate of
 * another attempt, which may have executed too. */
static void rule_out_the_rest(Decision success, const Reconciliation *all, Decisions *out) {
    const Facts *paid = facts_of_intent(all, success.target);
    RowSet shown = names_in(success.listed);
    Decision row = success;
    row.record.ruling = RULING_NOT_ORIGINAL;
    row.record.block_hash = NULL;
    for (size_t i = 0; i < paid->payment->count; i++) {
        const Facts *attempt = paid->payment->attempts[i];
        row.target = attempt->intent;
        FOR_EACH (id, attempt->resembling->blocks) {
            const KeptBlock *block = kept_block_of(all, attempt, *id);
            row.record.block = *id;
            if (*id != success.record.block && block && !block->claimed_by &&
                was_shown(&shown, attempt, *id) &&
                (attempt == paid ? would_stay_in_question(all, paid, block)
                                 : attempt->execution.fate != FATE_UNKNOWN))
                LIST_PUSH(*out, row);
        }
    }
    row_set_clear(&shown);
}

static bool aim_rows(Decisions *decisions, const Reconciliation *all, Error *error) {
    Decisions aimed = {.undecided = decisions->undecided};
    bool *is_taken = allocate(all->calls.count, sizeof *is_taken);
    size_t *rows_of = allocate(all->payments.count, sizeof *rows_of);
    FOR_EACH (row, *decisions) {
        const Facts *named = facts_of_intent(all, row->target);
        is_taken[named - all->calls.items] = true;
        rows_of[named->payment - all->payments.items]++;
    }
    FOR_EACH (row, *decisions) {
        const Facts *named = facts_of_intent(all, row->target);
        if (row->record.ruling == RULING_SUCCEEDED && !row->record.supersedes) {
            aim_success(row, named);
            if (row->listed && rows_of[named->payment - all->payments.items] == 1)
                rule_out_the_rest(*row, all, &aimed);
        }
        if (!row->is_of_its_row)
            LIST_PUSH(aimed, *row);
        else if (!spread_over_attempts(*row, named, all, is_taken, &aimed, error))
            return false;
    }
    release(decisions->items);
    *decisions = aimed;
    return true;
}

bool decisions_aim(Decisions *decisions, const ReconciliationInput *input, Error *error) {
    bool needs_report = false;
    if (!spread_over_elements(decisions, &input->journal, error))
        return false;
    FOR_EACH (decision, *decisions) {
        if (!find_target(decision, &input->journal, error))
            return false;
        bool may_have_attempts = decision->target->key || input->settings->has_unique_memos;
        needs_report |=
            decision->is_of_its_row || decision->listed ||
            (decision->table && may_have_attempts && decision->record.ruling == RULING_SUCCEEDED);
    }
    if (!find_blocks(decisions, input, error))
        return false;
    Reconciliation reported;
    return !needs_report || !input->ledgers->count ||
           (reconcile(input, &(BlockIds){0}, &reported, error) &&
            aim_rows(decisions, &reported, error));
}
