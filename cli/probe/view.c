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

const View probe_view = {&probe_command, conclude,       "Do not rely on this ledger's answers.",
                         present,        .check = check, .json = write_json};
