#include "audit/watch/alert.h"

#include "audit/model/describe.h"
#include "audit/wording/advice.h"

const char *alert_kind_name(AlertKind kind) {
    static const char *const names[] = {"forked", "unverified", "stale",  "idle",
                                        "owed",   "to_decide",  "finding"};
    return names[kind];
}

static Bytes identity_of(const Alert *alert) {
    const char *subject = alert->finding ? alert->finding : alert->intent;
    return bytes_of_text(lasting_printf(
        "%d %s %s", alert->kind, principal_text(&alert->ledger).text, subject ? subject : ""));
}

void alerts_add(Alerts *alerts, Alert alert) {
    Bytes identity = identity_of(&alert);
    if (dict_get(&alerts->by_identity, identity) != DICT_MISSING)
        return;
    dict_put(&alerts->by_identity, identity, alerts->count);
    LIST_PUSH(*alerts, alert);
}

const Alert *alerts_find(const Alerts *alerts, const Alert *alert) {
    size_t index = dict_get(&alerts->by_identity, identity_of(alert));
    return index == DICT_MISSING ? NULL : &alerts->items[index];
}

static void add_of_call(Alerts *alerts, AlertKind kind, const Judgement *judgement,
                        const char *advice) {
    const Facts *call = judgement->facts;
    Transaction asked = asked_of(call);
    Buffer message = {0};
    if (asked.operation) {
        describe_movement(&message, &asked, token_of_call(call));
        buffer_printf(&message, ". ");
    }
    buffer_printf(&message, "%s", advice ? advice : advice_for(judgement, lasting()));
    alerts_add(alerts,
               (Alert){kind, call->intent->ledger, id_of(call),
                       .message = arena_adopt(lasting(), &message), .judgement = judgement});
}

/* A payment's action is that of its latest attempt. A finding speaks for the intents that it names,
 * so that accepting it ends the matter. */
static void add_of_judgement(Alerts *alerts, const Judgement *judgement, const Dict *in_findings) {
    const Facts *call = judgement->facts;
    bool is_latest = call == latest_attempt(call->payment);
    bool may_be_paid_twice = judgement->action == ACTION_DONE && needs_a_person(judgement) &&
                             dict_get(in_findings, bytes_of_text(id_of(call))) == DICT_MISSING;
    bool is_held = judgement->action == ACTION_ASK || judgement->doubt.kind == DOUBT_LINE_TORN;
    if (judgement->action == ACTION_RESEND)
        add_of_call(alerts, ALERT_OWED, judgement, NULL);
    else if ((is_latest && is_held) || may_be_paid_twice)
        add_of_call(alerts, ALERT_TO_DECIDE, judgement, NULL);
    else if (judgement->action == ACTION_WAIT && call->verdict.needs_profile)
        add_of_call(alerts, ALERT_TO_DECIDE, judgement,
                    "It would wait for ever, since nothing says how long this ledger takes a call. "
                    "Give the ledger its profile or window in the settings.");
}

void alerts_add_of_journal(Alerts *alerts, const Journal *journal, const Reconciliation *calls) {
    Dict in_findings = {0};
    if (journal->torn.line)
        alerts_add(alerts, (Alert){ALERT_TO_DECIDE,
                                   .message = lasting_printf(
                                       "Line %" PRIu64 " is torn, and was not read. It may be of a "
                                       "call that was sent: complete it, or remove it.",
                                       journal->torn.line)});
    FOR_EACH (finding, calls->findings) {
        FOR_EACH (intent, finding->intents)
            dict_put(&in_findings, bytes_of_text(*intent), 0);
        if (finding->resolved)
            continue;
        alerts_add(alerts,
                   (Alert){ALERT_FINDING, finding->ledger ? *finding->ledger : (Principal){0},
                           finding->intents.count ? finding->intents.items[0] : NULL, finding->id,
                           finding->blocks.count + finding->intents.count,
                           .message = finding->message});
    }
    FOR_EACH (judgement, calls->judgements)
        add_of_judgement(alerts, judgement, &in_findings);
    row_set_clear(&in_findings);
}
