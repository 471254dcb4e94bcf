#include "audit/commands/commands.h"
#include "audit/corpus/corpus.h"
#include "audit/diff/waiver.h"
#include "audit/wording/verdict.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"

/* "5" and 5 are one number. */
static const char *json_of(const Node *node) {
    if (!node || node->kind == NODE_TEXT || node->kind == NODE_NUMERAL)
        return node ? arena_text(lasting(), node->bytes) : "nothing";
    JsonWriter json;
    json_start(&json, NULL, false);
    bool is_whole = json_node(&json, NULL, node);
    Bytes text = json_finish(&json, lasting());
    return is_whole ? arena_text(lasting(), text) : "a deeply nested value";
}

static void compare(const char *path, const Node *expected, const Node *actual, Notes *notes);

/* Only what is expected is compared, but an intent or an account too many is a change as well. */
static void compare_maps(const char *path, const Node *expected, const Node *actual, Notes *notes) {
    bool is_listing = strcmp(path, "intents") == 0 || strcmp(path, "balances") == 0;
    LIST(const Node *) unmatched = {0};
    Dict by_name = {0};
    FOR_CHILDREN (field, actual) {
        dict_put(&by_name, field->label.name, unmatched.count);
        LIST_PUSH(unmatched, field);
    }
    FOR_CHILDREN (field, expected) {
        size_t index = dict_get(&by_name, field->label.name);
        if (!*path && index < unmatched.count && field->kind == NODE_ARRAY &&
            label_is(&field->label, "failures"))
            continue;
        compare(lasting_printf("%s%s%s", path, *path ? "." : "", field->label.name.data), field,
                index < unmatched.count ? unmatched.items[index] : NULL, notes);
        if (index < unmatched.count)
            unmatched.items[index] = NULL;
    }
    FOR_EACH (field, unmatched)
        if (is_listing && *field)
            compare(lasting_printf("%s.%s", path, (*field)->label.name.data), NULL, *field, notes);
    row_set_clear(&by_name);
}

static void compare(const char *path, const Node *expected, const Node *actual, Notes *notes) {
    if (node_is(expected, NODE_MAP) && node_is(actual, NODE_MAP)) {
        compare_maps(path, expected, actual, notes);
        return;
    }
    const char *before = json_of(expected);
    const char *now = json_of(actual);
    if (strcmp(before, now) != 0)
        LIST_PUSH(*notes, lasting_printf("%s: expected %s, now %s", path, before, now));
}

void note_changes(const Node *expected, const Node *actual, Notes *notes) {
    compare("", expected, actual, notes);
}

/* "found" or "absent", which no later export may change; or NULL. */
static const char *final_status(const Node *intent) {
    const Node *given = node_field(intent, "status");
    const char *status = !given && node_field(intent, "block") ? "found" : json_of(given);
    return strcmp(status, "found") == 0 || strcmp(status, "absent") == 0 ? status : NULL;
}

void note_no_verdicts(const Node *intents, Notes *notes) {
    FOR_CHILDREN (intent, intents)
        if (final_status(intent))
            return;
    LIST_PUSH(*notes, "it expects no call to be found or absent, so no verdict was compared");
}

/* A hash says nothing of a number. */
static bool is_another_block(const char *before, const char *now) {
    Hash hash;
    return hash_parse(bytes_of_text(before), &hash) == hash_parse(bytes_of_text(now), &hash) &&
           strcmp(before, now) != 0;
}

void note_changed_verdicts(const Node *intents, const Reconciliation *calls, Notes *notes) {
    FOR_CHILDREN (intent, intents) {
        const char *id = (const char *)intent->label.name.data;
        const Node *block = node_field(intent, "block");
        const char *before = final_status(intent);
        const Facts *call = facts_of_intent(calls, journal_find(&calls->input->journal, id));
        if (!before)
            continue;
        if (!call) {
            LIST_PUSH(*notes, lasting_printf("%s: was %s, now not in the journal", id, before));
            continue;
        }
        const Verdict *verdict = &call->verdict;
        const char *now = lasting_printf("%s", block_name_for(call, verdict->block).text);
        if (strcmp(before, status_name(verdict->status)) != 0)
            LIST_PUSH(*notes, lasting_printf("%s: was %s, now %s: %s", id, before,
                                             status_name(verdict->status), call->words.reason));
        else if (block && is_another_block(json_of(block), now))
            LIST_PUSH(*notes, lasting_printf("%s: was found in block %s, now in block %s", id,
                                             json_of(block), now));
    }
}

/* A case that lists no findings has still seen every block below its log's length. */
static bool was_there(const Node *expected, const Finding *finding) {
    uint64_t length = 0;
    Error is_not_stated;
    return !node_field(expected, "findings") &&
           read_u64(node_field(expected, "log_length"), &length, &is_not_stated) &&
           finding->blocks.count && finding->blocks.items[finding->blocks.count - 1] < length;
}

void note_new_double_payments(const Node *expected, const Result *result, Notes *notes) {
    Dict known = {0};
    for (const Node *line = node_item(node_field(expected, "findings"), 0); line; line = line->next)
        dict_put(&known, bytes_of_text(json_of(line)), 0);
    FOR_EACH (finding, result->findings) {
        const char *brief = finding_in_brief(result, finding);
        bool is_listed =
            dict_get(&known, bytes_of_text(brief)) != DICT_MISSING ||
            dict_get(&known, bytes_of_text(lasting_printf("%s resolved", brief))) != DICT_MISSING;
        if ((finding->kind == FINDING_EXECUTED_TWICE || finding->kind == FINDING_PAID_TWICE) &&
            !is_listed &&
            (history_is_unnumbered(&result->ledgers.items[0].proof.history) ||
             !was_there(expected, finding)))
            LIST_PUSH(*notes, lasting_printf("%s is new: %s", finding_kind_name(finding->kind),
                                             finding->message));
    }
}

void note_gate_failures(const Node *failures, const ExportComparison *comparison, Notes *notes) {
    FOR_EACH (change, comparison->changes) {
        const Node *accepted = node_item(failures, 0);
        while (accepted && !waiver_accepts(json_of(accepted), change))
            accepted = accepted->next;
        if (change_fails(change) && !accepted)
            LIST_PUSH(*notes, lasting_printf("%s: %s", change_name(change), change->message));
    }
}

void note_missing_failures(const Node *failures, const ExportComparison *comparison, Notes *notes) {
    for (const Node *expected = node_item(failures, 0); expected; expected = expected->next) {
        bool has_occurred = false;
        FOR_EACH (change, comparison->changes)
            has_occurred |= change_fails(change) && waiver_accepts(json_of(expected), change);
        if (!has_occurred)
            LIST_PUSH(*notes,
                      lasting_printf("failures: expected %s, which is gone", json_of(expected)));
    }
}

void note_reservations(const Result *result, Notes *notes) {
    if (result->settings.uncertified)
        LIST_PUSH(*notes, "it is uncertified, so nothing in it is proven");
    if (result->command != &diff_command)
        return;
    const ExportComparison *comparison = &((const DiffResult *)result)->comparison;
    FOR_EACH (change, comparison->changes)
        if (change->is_breaking)
            LIST_PUSH(*notes, lasting_printf("accepted: %s", change_waiver(change)));
    FOR_EACH (unchecked, comparison->unchecked)
        LIST_PUSH(*notes,
                  lasting_printf("not checked: %s: %s", unchecked->kind, unchecked->reason));
}
