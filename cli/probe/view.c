/* The probe as its user sees it: its usage and its report. */
#include "cli/probe/probe.h"
#include "decoders/value/text.h"

static const char *conclude(const Result *base) {
    const Probe *probe = (const Probe *)base;
    size_t failed = probe_count(probe, PROBE_FAILED);
    size_t passed = probe_count(probe, PROBE_PASSED);
    const char *rest = lasting_printf("%zu skipped.%s", probe_count(probe, PROBE_SKIPPED),
                                      probe->state.ran_canaries ? "" : " No canary was sent.");
    if (failed)
        return lasting_printf("FAIL: %zu check%s failed, %zu passed, %s", failed, plural(failed),
                              passed, rest);
    return lasting_printf("PASS: %zu checks passed, %s", passed, rest);
}

static void add_checks(const Probe *probe, ProbeCheckResult result, Checklist *list) {
    FOR_EACH (check, probe->state.checks) {
        if (check->result != result)
            continue;
        Check *added = check_add(list, "probe", check->name, result != PROBE_FAILED,
                                 probe_result_name(result), check->reason);
        added->state = result == PROBE_SKIPPED ? CHECK_SKIPPED : added->state;
    }
}

static void check(const Result *base, Checklist *list) {
    add_checks((const Probe *)base, PROBE_FAILED, list);
    add_checks((const Probe *)base, PROBE_SKIPPED, list);
    add_checks((const Probe *)base, PROBE_PASSED, list);
}

static void fill_check(const Table *table, size_t row, Cell *cells, Arena *arena) {
    (void)arena;
    static const Tone tones[] = {
        [CHECK_PASSED] = TONE_GOOD, [CHECK_FAILED] = TONE_BAD, [CHECK_SKIPPED] = TONE_NEUTRAL};
    const Check *one = (const Check *)table->rows + row;
    cells[0] = cell_state(one->kind, tones[one->state]);
    cells[1] = cell_text(one->name);
    cells[2] = cell_text(one->detail);
}

static void present(const Result *base, Presenter *out) {
    static const TableColumn columns[] = {{"result", "Result", ROLE_FILTER},
                                          {"name", "Check", ROLE_PLAIN},
                                          {"reason", "Reason", ROLE_WIDE}};
    Checklist checks = {0};
    check(base, &checks);
    SECTION(out, "Checks");
    out->table(
        out, &(Table){COLUMNS(columns), checks.count, fill_check, checks.items, .name = "checks"});
}

static void write_json(JsonWriter *json, const Result *base) {
    probe_checks_write(json, &((const Probe *)base)->state);
}

static const View probe_view = {
    &probe_command, conclude,       "Do not rely on this ledger's answers.",
    present,        .check = check, .json = write_json};

const Command probe_command = {
    .usage.name = PROBE,
    .usage.own_view = &probe_view,
    .usage.synopsis = PROBE " LEDGER --url URL --out DIR",
    .usage.summary = "Test a running ledger, and save its log and state for icrc3-audit diff.",
    .usage.description =
        "It checks the ledger's endpoints, archives, balances and allowances against its\n"
        "certified log. With --identity it also sends canary calls, which cost real fees.\n"
        "DIR must be new or empty, or an earlier probe's, which is replaced.\n\n"
        "Exit codes: 0 no check failed, 1 a check failed, 2 bad usage or no usable answer,\n"
        "3 verification failed.",
    .usage.operand = "LEDGER",
    .usage.required = {OPTION_PROBE_URL, OPTION_OUT},
    .usage.optional = {OPTION_ROOT_KEY, OPTION_FETCH_ROOT_KEY, OPTION_IDENTITY, OPTION_SCENARIO,
                       OPTION_YES, OPTION_PROFILE, OPTION_PROBE_RETRIES, REPORT_OPTIONS},
    .result_size = sizeof(Probe),
    .run = probe_run,
};
