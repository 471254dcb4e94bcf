#include "audit/commands/commands.h"
#include "reports/json/sections.h"

static void write_alert(JsonWriter *json, const Alert *alert, bool has_ended) {
    json_open_object(json, NULL);
    json_text(json, "kind", alert_kind_name(alert->kind));
    JSON_IF(alert->ledger.size, json_principal, json, "ledger", &alert->ledger);
    if (alert->intent)
        json_text(json, "intent", alert->intent);
    if (alert->finding)
        json_text(json, "finding", alert->finding);
    if (!has_ended) {
        json_bool(json, "new", alert->is_new);
        json_bool(json, "checked", !alert->is_unchecked);
    }
    json_u64(json, "since", alert->since);
    json_text(json, "message", alert->message);
    json_close_object(json);
}

void json_alerts_section(JsonWriter *json, const Result *base) {
    const Night *night = &((const WatchResult *)base)->night;
    json_u64(json, "now", night->now);
    json_open_array(json, "alerts");
    FOR_EACH (alert, night->next.alerts)
        write_alert(json, alert, false);
    json_close_array(json);
    json_open_array(json, "ended_alerts");
    FOR_EACH (alert, night->ended)
        write_alert(json, *alert, true);
    json_close_array(json);
    json_count(json, "waiting", payments_counted(&night->calls, ACTION_WAIT));
}
