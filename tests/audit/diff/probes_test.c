/* diff --strict over two folders of icrc3-probe: state.json and canister.cbor. */
#include "audit/diff/state.h"
#include "decoders/json/json.h"
#include "tests/support/test_ledger.h"

#define PLAIN "ts:$T,fee:1,tx:{op:'xfer',from:[A],to:[B],amt:1"
#define ENTRY(key, type, value) "{'key':'" key "','type':'" type "','value':'" value "'}"
#define METADATA(name, fee, rest)                                                                  \
    "'metadata':[" ENTRY("icrc1:name", "Text", name) "," ENTRY("icrc1:fee", "Nat", fee) rest "]"
#define LOGO(text) "," ENTRY("icrc1:logo", "Text", text)
#define CHECKS(result) "'checks':[{'name':'supply','result':'" result "','reason':'so'}]"

static Log ledger;

/* The fields of `changed` take the place of the usual ones. */
static void write_state(const char *folder, size_t length, const char *changed) {
    const char *usual = TEXT(
        "{'format':1,'ledger':'$L','tip':{'log_length':'%zu','hash':'%s'},'name':'A','symbol':'A',"
        "'decimals':'8','fee':'1','minting_account':'none'," METADATA(
            "A", "1",
            LOGO("x")) ",'standards':['ICRC-1','ICRC-2'],'archives':[],'module_hash':null,'"
                       "controllers':['$E'],"
                       "'memo_limit':'32','window':'24h','canaries':true," CHECKS("passed") "}",
        length, hex(hash_bytes(&ledger.blocks[length - 1].hash)));
    Node *state = NULL;
    Node *changes = NULL;
    MUST(json_parse(bytes_of_text(quoted(expand(usual))), &test_arena, &state, &test_error));
    MUST(json_parse(bytes_of_text(quoted(expand(TEXT("{%s}", changed)))), &test_arena, &changes,
                    &test_error));
    FOR_CHILDREN (change, changes) {
        Node *field = node_field(state, (const char *)change->label.name.data);
        Node *next = field->next;
        *field = *change;
        field->next = next;
    }
    write_json(TEXT("%s/state.json", folder), state);
}

/* 40 old transfers have a memo, and 40 new ones have none. */
static void probe_twice(void) {
    log_add(&ledger, "ts:$T,tx:{op:'mint',to:[A],amt:1000}");
    for (size_t i = 0; i < 80; i++) {
        if (i == 40)
            write_archive("old", &ledger, 0, (TipSpec){.time = "$T+1d"});
        log_add(&ledger, i < 40 ? PLAIN ",memo:#01}" : PLAIN "}");
    }
    write_archive("new", &ledger, 0, (TipSpec){0});
    write_state("old", 41, "");
    write_state("new", 81, "");
}

static Run gate(const char *options) {
    return audit(TEXT("diff old new --strict %s", options));
}

/* Each as --allow would name it. */
static const char *failures(Run run) {
    Buffer text = {0};
    if (!run.json)
        return run.err;
    FOR_CHILDREN (change, node_at(run.json, "changes"))
        if (strcmp(text_at(change, "allowed"), "false") == 0) {
            bool has_value = node_is(node_at(change, "value"), NODE_TEXT);
            buffer_printf(&text, "%s%s%s%s", text.size ? " " : "", text_at(change, "allow"),
                          has_value ? "=" : "", has_value ? text_at(change, "value") : "");
        }
    EXPECT_EXIT(run, text.size > 0);
    return arena_adopt(&test_arena, &text);
}

Test(probes, each_change_fails_once_and_its_allow_accepts_it) {
    const char *const cases[][2] = {
        {"'name':''," METADATA("", "1", LOGO("x")), "name_changed="},
        {"'symbol':'B'", "symbol_changed=B"},
        {"'decimals':'6'", "decimals_changed=6"},
        {"'fee':'2'," METADATA("A", "2", LOGO("x")), "fee_changed=2"},
        {METADATA("A", "2", LOGO("x")), "fee_changed=2"},
        {"'minting_account':'$F'", "minting_account_changed=$F"},
        {METADATA("A", "1", ""), "metadata_changed:icrc1:logo=absent"},
        {METADATA("A", "1", LOGO("y")), "metadata_changed:icrc1:logo=y"},
        {METADATA("A", "1", LOGO("x") LOGO("y")), "metadata_changed:icrc1:logo=x,y"},
        {METADATA("A", "1", "," ENTRY("icrc1:logo", "Blob", "x")), "metadata_changed:icrc1:logo=x"},
        {METADATA("A", "1", LOGO("x") "," ENTRY("icrc2:a", "Nat", "1")),
         "metadata_changed:icrc2:a=1"},
        {"'standards':['ICRC-1']", "standard_vanished:ICRC-2"},
        {"'controllers':[]", "controllers_changed=none"},
        {"'controllers':['$F']", "controllers_changed=$F"},
        {"'memo_limit':'80'", "memo_limit_changed=80"},
        {"'window':'1h'", "window_changed=1h"},
        {CHECKS("failed"), "check_failed:supply"},
        {"'memo_limit':null", "not_measured:memo_limit"},
        {"'metadata':null", "not_measured:metadata"},
        {"'standards':null", "not_measured:standards"},
        {"'controllers':null", "not_measured:controllers"},
    };
    probe_twice();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_state("new", 81, cases[i][0]);
        EXPECT_TEXT(failures(gate("")), expand(cases[i][1]));
        EXPECT_TEXT(failures(gate(TEXT("--allow %s", cases[i][1]))), "");
    }
}

Test(probes, a_value_is_accepted_in_any_spelling_and_no_other_is) {
    probe_twice();
    write_state("new", 81, "'window':'1h','controllers':['$A','$B']");
    EXPECT_EXIT(gate("--allow window_changed=60m --allow controllers_changed=$B,$A"), 0);
    EXPECT_EXIT(gate("--allow window_changed=2h --allow controllers_changed"), 1);
    EXPECT_EXIT(gate("--allow window_changed --allow controllers_changed=$A"), 1);
    EXPECT_EXIT(gate("--allow window_changed=soon"), 2);
    EXPECT_PART(shell("icrc3-audit diff old new --strict --root-key root.der --format junit").out,
                "<failure type=\"window_changed\"");
}

/* As between DFINITY's modules. */
Test(probes, what_an_honest_upgrade_adds_is_no_change) {
    probe_twice();
    write_tip(
        "old/tip.cbor",
        log_tip(&ledger, 41, (TipSpec){.label = "tip_hash", .index_leaf = "0000000000000028"}));
    write_state("new", 81,
                "'standards':['ICRC-103','ICRC-2','ICRC-1'],"
                "'archives':[{'canister':'$L','start':'0','end':'9'}]," METADATA(
                    "A", "1",
                    "," ENTRY("icrc103:max_take_value", "Nat", "500")
                        LOGO("x") "," ENTRY("icrc1:max_memo_length", "Nat", "32")));
    EXPECT_TEXT(failures(gate("")), "");
}

Test(probes, canaries_decide_only_if_both_have_them) {
    probe_twice();
    EXPECT_TEXT(failures(gate("")), "");
    write_state("old", 41, "'canaries':false,'memo_limit':null");
    Run run = gate("");
    EXPECT_TEXT(failures(run), "field_vanished:tx.memo");
    EXPECT_PART(text_at(run.json, "unchecked"), "canaries did not run on both");
    EXPECT_PART(text_at(run.json, "unchecked"), "the memo limit in bytes was not measured for OLD");
    write_state("old", 41, "");
    write_state("new", 81, "'canaries':false");
    EXPECT_TEXT(failures(gate("--allow field_vanished")), "not_measured:canaries");
}

Test(probes, a_check_that_passed_may_not_be_skipped) {
    probe_twice();
    write_state("old", 41, CHECKS("passed"));
    write_state("new", 81, CHECKS("skipped"));
    EXPECT_TEXT(failures(gate("")), "not_measured:supply");
    EXPECT_EXIT(gate("--allow not_measured:supply"), 0);
}

Test(probes, a_check_that_was_not_made_is_listed) {
    probe_twice();
    write_state("old", 41, CHECKS("failed"));
    EXPECT_TEXT(failures(gate("")), "");
    write_state("new", 81, CHECKS("skipped"));
    EXPECT_PART(text_at(gate("").json, "unchecked"), "supply was skipped: so");
    write_state("new", 81, "'checks':[]");
    EXPECT_PART(text_at(gate("").json, "unchecked"), "supply was run on OLD, and not on NEW");
}

#define REST "--profile dfinity --allow field_vanished"

Test(probes, a_state_that_is_not_the_archives_own_is_never_used) {
    probe_twice();
    const char *const others[] = {"'ledger':'aaaaa-aa'",
                                  TEXT("'tip':{'log_length':'81','hash':'%s'}", repeat("0", 64))};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        write_state("new", 81, others[i]);
        EXPECT_TEXT(failures(gate(REST " --allow not_measured")), "state_mismatch:new");
    }
    write_state("new", 81, "");
    shell("cp new/state.json new/again.json");
    EXPECT_TEXT(failures(gate(REST " --allow not_measured")), "state_mismatch:new");
    shell("rm new/again.json new/state.json");
    EXPECT_PART(failures(gate(REST)), "not_measured:state");
    EXPECT_PART(gate("").err, "needs the ledger's window");
    write_state("new", 81, CHECKS("failed"));
    write_state("old", 40, "");
    EXPECT_TEXT(failures(gate(REST)), "state_mismatch:old check_failed:supply");
    shell("rm old/state.json");
    Run run = gate(REST);
    EXPECT_TEXT(failures(run), "check_failed:supply");
    EXPECT_PART(text_at(run.json, "unchecked"), "no state was compared");
}

Test(probes, a_damaged_state_stops_only_the_gate) {
    const char *const cases[][2] = {{"'format':2", "newer"},
                                    {"'fee':'x'", "fee"},
                                    {"'canaries':null", "canaries"},
                                    {"'checks':null", "checks"},
                                    {CHECKS("FAILED"), "expected passed, failed or skipped"}};
    probe_twice();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_state("new", 81, cases[i][0]);
        EXPECT_PART(gate(REST).err, cases[i][1]);
    }
    EXPECT_EXIT(audit("verify new"), 0);
    shell(": >old/state.json; : >new/state.json");
    EXPECT_PART(gate(REST).err, "old/state.json: it holds no ledger's state");
}

Test(probes, a_state_is_written_as_it_was_read) {
    probe_twice();
    write_state("old", 41,
                TEXT("'minting_account':'$F','archives':[{'canister':'$L','start':'0','end':'9'}],"
                     "'module_hash':'%s','name':null",
                     repeat("ab", 32)));
    LedgerState state;
    MUST(ledger_state_read(read_file("old/state.json"), &state, &test_error));
    MUST(ledger_state_write("new", &state, &test_error));
    EXPECT_TEXT(render(read_json("new/state.json")), render(read_json("old/state.json")));
}

/* The module's hash is 32 times the byte. */
static void write_module(const char *folder, uint8_t byte, TipSpec spec) {
    spec.is_bare = true;
    spec.data_label = "module_hash";
    memset(spec.hash.data, byte, HASH_BYTES);
    write_file(TEXT("%s/canister.cbor", folder), sign_tip(spec).certificate);
}

Test(probes, an_upgrade_changes_the_certified_module) {
    probe_twice();
    EXPECT_PART(gate("--upgraded").err, "OLD has no canister.cbor");
    write_module("old", 1, (TipSpec){.time = "$T+1d"});
    write_module("new", 2, (TipSpec){0});
    Run run = gate("--upgraded");
    EXPECT_TEXT(failures(run), "");
    EXPECT_TEXT(text_at(run.json, "ledgers.1.module_hash"), repeat("02", 32));
    write_module("new", 1, (TipSpec){0});
    write_state("new", 81, TEXT("'module_hash':'%s'", repeat("02", 32)));
    EXPECT_TEXT(failures(gate("--upgraded")), "not_upgraded");
    EXPECT_TEXT(failures(gate("")), "");
    write_state("new", 81, "");
    write_module("new", 2, (TipSpec){.time = "$T"});
    EXPECT_PART(gate("--upgraded").err, "NEW has no canister.cbor of its own");
}

Test(probes, a_module_is_believed_only_as_a_tip_is) {
    const struct {
        TipSpec spec;
        const char *problem;
    } cases[] = {{{.subnet_secret = STRANGER_SECRET}, "bad_signature"},
                 {{.root_secret = STRANGER_SECRET}, "bad_signature"},
                 {{.ranges = RANGES_ELSEWHERE}, "canister_out_of_range"},
                 {{.canister = 'M'}, "wrong_ledger"}};
    probe_twice();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_module("new", 1, cases[i].spec);
        Run run = audit("verify new");
        EXPECT_EXIT(run, 3);
        EXPECT_TEXT(text_at(run.json, "ledgers.0.problems.0.kind"), cases[i].problem);
        EXPECT_TEXT(text_at(run.json, "ledgers.0.module_hash"), "(none)");
    }
    write_module("new", 1, (TipSpec){0});
    EXPECT_TEXT(text_at(audit("verify new --uncertified").json, "ledgers.0.module_hash"), "(none)");
    EXPECT_TEXT(text_at(audit("certificate new/canister.cbor --ledger $L").json, "module_hash"),
                repeat("01", 32));
}

Test(probes, a_pack_keeps_both_files) {
    probe_twice();
    write_module("old", 1, (TipSpec){.time = "$T+1d"});
    write_module("new", 2, (TipSpec){0});
    write_state("new", 81, "'name':'B'");
    EXPECT_EXIT(audit("pack new --out packed"), 0);
    Run run = audit("diff old packed --strict --upgraded");
    EXPECT_TEXT(failures(run), "name_changed=B");
    EXPECT_TEXT(text_at(run.json, "ledgers.1.warnings"), "[]");
}
