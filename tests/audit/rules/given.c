#include "tests/audit/rules/given.h"

#include "audit/family/icrc3.h"
#include "decoders/cbor/cbor.h"
#include "decoders/json/json.h"

Rules given_rules(const char *profile) {
    const Profile *found = NULL;
    MUST(profile_find(profile, &found, &test_error));
    return rules_make(found, (TimeField){0}, DEFAULT_MARGIN, (AccountField){0});
}

Call given_call(char caller, const char *method, const char *argument) {
    Call call = {method_find(method, "icp"), .caller = principal_named(caller)};
    Bytes json = bytes_of_text(quoted(expand(TEXT("{%s}", argument))));
    Node *fields = NULL;
    MUST(json_parse(json, &test_arena, &fields, &test_error));
    MUST(call_read_argument(&call, fields, &test_arena, &test_error));
    return call;
}

Block given_block(const Rules *rules, const char *fields) {
    Node *value = NULL;
    Block block;
    MUST(cbor_parse(encode_value(expand(TEXT("{%s}", fields))).cbor, &test_arena, &value,
                    &test_error));
    block_read(&icrc3_family, value, 3, &block);
    rules_record_accounts(rules, &block.tx);
    return block;
}
