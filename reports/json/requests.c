#include "audit/commands/commands.h"
#include "reports/json/sections.h"

void json_requests_section(JsonWriter *json, const Result *base) {
    json_open_array(json, "requests");
    FOR_EACH (request, ((const CertificateResult *)base)->requests) {
        json_open_object(json, NULL);
        json_hex(json, "request_id", request->id);
        json_text(json, "status", request->status);
        JSON_IF(request->has_reply, json_hex, json, "reply", request->reply);
        json_text(json, "answer", request->answer);
        json_text(json, "reject_message", request->reject_message);
        json_close_object(json);
    }
    json_close_array(json);
}
