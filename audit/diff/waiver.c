#include "audit/diff/waiver.h"

#include "decoders/value/fields.h"
#include "decoders/value/text.h"

static const char *const numbered_kinds[] = {"fee_changed", "decimals_changed",
                                             "memo_limit_changed", NULL};
static const char *const account_kinds[] = {"collector_changed", "minting_account_changed", NULL};

static Bytes kind_of(const char *waiver) {
    return bytes_of(waiver, strcspn(waiver, ":="));
}

static bool names_no_account(const char *value) {
    return strcmp(value, "nobody") == 0 || strcmp(value, "none") == 0;
}

static bool spell_controllers(const char *value, const char **out, Error *error) {
    LIST(Principal) controllers = {0};
    for (const char *at = names_no_account(value) ? "" : value; *at;) {
        Bytes name = bytes_of(at, strcspn(at, ","));
        Principal controller;
        if (!principal_parse(text_trim(name), &controller, error))
            return false;
        LIST_PUSH(controllers, controller);
        at += name.size + (at[name.size] == ',');
    }
    *out = controllers_text(controllers.items, controllers.count);
    return true;
}

/* One spelling for each number and account. An identifier is the only one that ICP has. */
static bool spell(Bytes kind, const char *value, const char **out, Error *error) {
    Account account;
    Nat number;
    uint64_t duration = 0;
    *out = value;
    if (bytes_are(kind, "controllers_changed"))
        return spell_controllers(value, out, error);
    if (bytes_are(kind, "window_changed")) {
        if (!duration_parse(bytes_of_text(value), &duration, error))
            return false;
        *out = lasting_printf("%s", duration_text(duration).text);
    } else if (is_one_of(kind, numbered_kinds)) {
        if (!nat_parse(bytes_of_text(value), lasting(), &number, error))
            return FAIL(error, "expected a whole number%s",
                        bytes_are(kind, "fee_changed") ? " of base units, not tokens" : "");
        *out = nat_text(number, lasting());
    } else if (is_one_of(kind, account_kinds) && names_no_account(value)) {
        *out = "nobody";
    } else if (is_one_of(kind, account_kinds) &&
               !bytes_start_with(bytes_of_text(value), BYTES("block:"))) {
        if (!account_parse(bytes_of_text(value), &account, error))
            return false;
        account = account_identifier(&account);
        *out = lasting_printf("%s", account_text(&account).text);
    }
    return true;
}

bool waiver_check(const char *waiver, Error *error) {
    Bytes kind = kind_of(waiver);
    const char *spelled = NULL;
    if (is_one_of(kind, gate_checks) || is_one_of(kind, state_checks))
        return waiver[kind.size] != '=' || spell(kind, waiver + kind.size + 1, &spelled, error) ||
               FAIL_AT(error, "%s", waiver);
    Buffer kinds = {0};
    for (const char *const *known = gate_checks; *known; known++)
        buffer_printf(&kinds, "%s%s", kinds.size ? ", " : "", *known);
    for (const char *const *known = state_checks; *known; known++)
        buffer_printf(&kinds, ", %s", *known);
    return FAIL(error, "\"%.*s\" cannot be allowed; expected one of %s", QUOTED(kind),
                buffer_text(&kinds));
}

static const char *subject_of(const Change *change) {
    if (change->field)
        return change->field;
    return strcmp(change->kind, "type_appeared") == 0 ? change->block_type : NULL;
}

/* `rest` is what follows the kind and any field. What appeared or vanished is its own value. */
static bool accepts_value(const char *rest, const Change *change) {
    Bytes kind = bytes_of_text(change->kind);
    const char *actual = change->value ? change->value : subject_of(change);
    const char *meant = NULL;
    Error fits_no_change;
    return !*rest || (*rest == '=' && actual && spell(kind, rest + 1, &meant, &fits_no_change) &&
                      spell(kind, actual, &actual, &fits_no_change) && strcmp(meant, actual) == 0);
}

static bool accepts_field(const char *rest, const char *field, const Change *change) {
    return *rest == ':' && strncmp(rest + 1, field, strlen(field)) == 0 &&
           accepts_value(rest + 1 + strlen(field), change);
}

bool waiver_accepts(const char *waiver, const Change *change) {
    const char *subject = subject_of(change);
    const char *rest = waiver + kind_of(waiver).size;
    if (!change->is_breaking || !bytes_are(kind_of(waiver), change->kind))
        return false;
    return accepts_value(rest, change) ||
           (subject && (accepts_field(rest, subject, change) ||
                        (strcmp(subject, "fee") == 0 && accepts_field(rest, "tx.fee", change))));
}

void waiver_apply(const char *waiver, ExportComparison *comparison) {
    FOR_EACH (change, comparison->changes) {
        if (!waiver_accepts(waiver, change))
            continue;
        change->is_allowed = true;
        FOR_EACH (finding, comparison->findings)
            finding->resolved |= strcmp(change->kind, finding_kind_name(finding->kind)) == 0;
    }
}

const char *change_name(const Change *change) {
    const char *subject = subject_of(change);
    return subject ? lasting_printf("%s:%s", change->kind, subject) : change->kind;
}

const char *change_waiver(const Change *change) {
    return change->value ? lasting_printf("%s=%s", change_name(change), change->value)
                         : change_name(change);
}
