#include "tests/simulation/trial.h"

#include "tests/simulation/office_files.h"
#include "tests/simulation/traces.h"

enum {
    MOST_FAULTS_SHOWN = 12
};

/* One office, under one set of options. */
typedef struct {
    size_t number;
    Reading reading;
    const char *options;
    bool is_answered; /* the decisions are in the log */
    bool has_fault;
} Trial;

static bool says(const Node *node, const char *path, const char *text) {
    return strcmp(text_at(node, path), text) == 0;
}

/* The run goes on, so that its figures are whole. */
static void note_fault(Trial *trial, const char *fault, const char *detail) {
    static size_t faults_shown;
    if (!trial->has_fault && faults_shown++ < MOST_FAULTS_SHOWN)
        cr_expect_fail("office %zu%s: %s\n%s\n%.1800s", trial->number,
                       trial->is_answered ? ", after its answers" : "", fault,
                       expand(trial->options), detail);
    trial->has_fault = true;
}

static const Payout *payout_named(const Trial *trial, const char *id) {
    return &trial->reading.office->payouts.items[strtoull(id, NULL, 10)];
}

static bool is_in_a_question(const Node *report, const char *id) {
    const Node *questions = node_field(report, "questions");
    if (!questions)
        return false;
    FOR_CHILDREN (question, questions)
        FOR_CHILDREN (asked, node_field(question, "intents"))
            if (says(asked, "", id))
                return true;
    return false;
}

/* This and the next return what is wrong, or NULL. */
static const char *judge_ask(const Trial *trial, const Node *intent, const Payout *payout) {
    bool is_about_blocks = says(intent, "way_out.kind", "blocks");
    if (trial->is_answered && is_about_blocks)
        return "it is still asked about blocks";
    if (trial->reading.slip != COLUMNS_EXACT)
        return NULL;
    if (!is_about_blocks)
        return "its table is read rightly, and yet it is asked about";
    return gives_reason_to_ask(&trial->reading, payout) ? NULL : "a needless question";
}

static const char *judge_action(const Trial *trial, const Node *intent, Tally *tally) {
    const Payout *payout = payout_named(trial, text_at(intent, "id"));
    bool is_unsent = payout->fate == FATE_UNSENT;
    if (says(intent, "action", "ask")) {
        tally->asked++;
        tally->asked_about_blocks += says(intent, "way_out.kind", "blocks");
        return judge_ask(trial, intent, payout);
    }
    if (says(intent, "action", "resend") && (payout->is_made || is_unsent)) {
        bool has_trace = leaves_trace(&trial->reading, payout);
        tally->wrong_resends += has_trace;
        tally->traceless_resends += !has_trace;
        return has_trace ? "resend, but it is paid or was never sent" : NULL;
    }
    if (says(intent, "action", "done") && !payout->is_made) {
        tally->wrong_dones++;
        return "done, but it is not paid";
    }
    if (says(intent, "action", "unsent") && !is_unsent)
        return "unsent, but it was sent";
    if (says(intent, "action", "wait") && !trial->reading.office->customs.exports_at_once)
        return "wait, days after its end";
    return NULL;
}

static Tally reconcile(Trial *trial) {
    Tally tally = {0};
    Run run = audit(TEXT("reconcile a --settlements log %s", trial->options));
    if (!run.json) {
        note_fault(trial, "no report", run.err);
        return tally;
    }
    FOR_CHILDREN (intent, node_at(run.json, "intents")) {
        const char *fault = judge_action(trial, intent, &tally);
        if (!fault && says(intent, "action", "ask") &&
            !is_in_a_question(run.json, text_at(intent, "id")))
            fault = "it is in none of the questions";
        if (fault)
            note_fault(trial, fault, render(intent));
        tally.rows++;
    }
    return tally;
}

/* The block among `blocks` that made the payment, its own call's if it can be; or 0. */
static size_t true_block(const Office *office, const Payout *payout, const char *blocks) {
    size_t found = 0;
    FOR_EACH (transfer, office->transfers)
        if (&office->payouts.items[transfer->payout] == payout && transfer->block &&
            strstr(TEXT(" %s ", blocks), TEXT(" %zu ", transfer->block)) &&
            (!found || !transfer->is_by_hand))
            found = transfer->block;
    return found;
}

/* No cell up to `blocks` holds a comma. */
static const char *cell_of(const char *line, size_t column) {
    for (; column && line[strcspn(line, ",\r\n")] == ','; column--)
        line += strcspn(line, ",") + 1;
    line += *line == '"';
    return column ? "" : TEXT("%.*s", (int)strcspn(line, "\",\r\n"), line);
}

/* Fills in the table of decisions as one who knows the truth, and hands it back. */
static void answer(Trial *trial) {
    static const char header[] = "intent,outcome,block,reason,blocks";
    const char *options = TEXT("--settlements log --root-key root.der %s", expand(trial->options));
    Run asked = shell("icrc3-audit reconcile a --format decisions %s", options);
    const char *line = strstr(asked.out, header);
    if (!line) {
        note_fault(trial, "no table of decisions", asked.out);
        return;
    }
    const Office *office = trial->reading.office;
    Buffer table = {0};
    buffer_printf(&table, "%s\n", header);
    for (line = strchr(line, '\n'); line && line[1]; line = strchr(line + 1, '\n')) {
        const char *id = cell_of(line + 1, 0);
        const char *blocks = cell_of(line + 1, 4);
        const Payout *payout = payout_named(trial, id);
        size_t block = true_block(office, payout, blocks);
        if (block && payout->block && block != payout->block &&
            payout->block < office_exported_blocks(office))
            continue; /* it was paid twice, which is for the journal to say */
        if (block)
            buffer_printf(&table, "%s,succeeded,%zu,,%s\n", id, block, blocks);
        else if (*blocks)
            buffer_printf(&table, "%s,not_original,,,%s\n", id, blocks);
    }
    write_file("decisions.csv", keep(&table));
    Run settled = shell(
        "icrc3-audit settle --archive a --decisions decisions.csv --reason known %s", options);
    if (settled.code)
        note_fault(trial, "true answers are refused", settled.err);
    trial->is_answered = !settled.code;
}

Tally try_options(const Office *office, size_t number, bool is_mended) {
    Trial trial = {number, reading_of(office, is_mended),
                   .options = office_options(office, is_mended)};
    write_file("log", BYTES(""));
    Tally tally = reconcile(&trial);
    if (tally.asked_about_blocks)
        answer(&trial);
    if (trial.is_answered) {
        settle_disagreements(&trial.reading);
        Tally second = reconcile(&trial);
        tally.wrong_resends = max_u64(tally.wrong_resends, second.wrong_resends);
        tally.wrong_dones = max_u64(tally.wrong_dones, second.wrong_dones);
        tally.traceless_resends = max_u64(tally.traceless_resends, second.traceless_resends);
    }
    return tally;
}
