/* The ICP ledger: its recording, mainnet's blocks, and each known way to a wrong verdict. */
#include "audit/family/icp.h"
#include "tests/support/scenario.h"

#define ON_RECORDING(command, name)                                                                \
    "icrc3-audit " command " $C/icp/" name " --root-key $C/test-root-key.der --format json "

static void check_export(const Node *truth, const char *name) {
    Run calls = shell(ON_RECORDING("reconcile", "%s") "--journal $C/icp/journal.jsonl", name);
    Run blocks = shell(ON_RECORDING("find", "%s"), name);
    FOR_CHILDREN (intent, node_at(calls.json, "intents")) {
        const Node *known = node_at(truth, TEXT("intents.%s", text_at(intent, "id")));
        EXPECT_TEXT(text_at(intent, "status"), text_at(known, name));
        if (!node_field(intent, "block"))
            continue;
        EXPECT_TEXT(text_at(intent, "block"), text_at(known, "executed_in.0"));
        EXPECT_TEXT(text_at(blocks.json, TEXT("transactions.%s.tx_hash", text_at(intent, "block"))),
                    text_at(known, "transaction_hash"));
    }
    FOR_CHILDREN (finding, node_at(truth, "findings"))
        EXPECT_PART(text_at(calls.json, "findings"),
                    TEXT("\"%s\",\"ledger\":\"%s\",\"intents\":%s", text_at(finding, "kind"),
                         text_at(truth, "ledger"), text_at(finding, "intents")));
    Run books = shell("jq '.exports.%s | del(.log_length)' $C/icp/truth.json | " ON_RECORDING(
                          "balances", "%s") "--expect -",
                      name, name);
    EXPECT_EXIT(books, 0);
    EXPECT_TEXT(text_at(books.json, "compared"),
                TEXT("%zu", node_at(truth, TEXT("exports.%s.balances", name))->count + 1));
}

Test(icp, the_recorded_incident) {
    const Node *truth = read_json(CORPORA "/icp/truth.json");
    check_export(truth, "early");
    check_export(truth, "final");
    Run busy = shell(ON_RECORDING("verify", "busy"));
    EXPECT_EXIT(busy, 0);
    EXPECT_TEXT(text_at(busy.json, "ledgers.0.ids_certified"), "false");
    EXPECT_TEXT(text_at(busy.json, "ledgers.0.log_length"), text_at(truth, "busy.log_length"));
    EXPECT_TEXT(text_at(busy.json, "ledgers.0.certified_time"),
                text_at(truth, "busy.certified_time"));
    EXPECT_PART(shell(ON_RECORDING("verify", "final") "--profile dfinity").err,
                "does not fit the ICP blocks");
    EXPECT_PART(shell("icrc3-audit verify $C/dfinity/final --profile icp").err,
                "does not fit the ICRC-3 blocks");
}

Test(icp, every_form_gives_one_tip) {
    const char *tip =
        text_at(shell(ON_RECORDING("pack", "final") "--out packed").json, "ledgers.0.tip_hash");
    EXPECT_TEXT(text_at(read_json("packed/ledger.json"), "format"), "2");
    Bytes packed = read_file("packed/blocks-000000000000.cbor");
    Buffer lines = {0};
    for (Input input = input_of_bytes(packed); input.window.size;) {
        const Node *value = NULL;
        MUST(icp_family.split(&input, true, &test_arena, &value, &test_error));
        buffer_printf(&lines, "%s\r\n", hex(value->bytes));
    }
    write_file("lines", keep(&lines));
    shell("rows() { tr -d '\\r' <lines | awk \"{ print \\\"insert into blocks values(\\\" NR - 1 "
          "\\\", x'\\\" \\$0 \\\"');\\\" }\"; }; "
          "(echo 'begin; create table blocks(block_idx, encoded_block);'; rows; echo 'commit;') | "
          "sqlite3 new; "
          "(echo 'begin; create table blocks(idx, block);'; rows; echo 'delete from blocks where "
          "idx between 1 and 99; commit;') | sqlite3 pruned");
    const char *const forms[] = {"packed", "lines packed/tip.cbor", "new packed/tip.cbor",
                                 "pruned packed/tip.cbor"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Run run =
            shell("icrc3-audit verify %s --root-key $C/test-root-key.der --format json", forms[i]);
        EXPECT_EXIT(run, 0);
        EXPECT_TEXT(text_at(run.json, "ledgers.0.tip_hash"), tip);
        EXPECT_TEXT(text_at(run.json, "ledgers.0.log_length"), "369");
    }
}

static void check_published_block(const char *line, const Node *known) {
    Block block;
    Buffer cbor = {0};
    block_read(&icp_family, &BYTES_NODE(NODE_BLOB, unhex(line)), 0, &block);
    icp_write_transaction(&cbor, &block);
    EXPECT_TEXT(hash_text((Hash[]){sha256(unhex(line))}).text, text_at(known, "hash"));
    EXPECT_TEXT(hash_text((Hash[]){sha256(keep(&cbor))}).text, text_at(known, "transaction_hash"));
    EXPECT_TEXT(account_text(&block.tx.party[PARTY_TO].value).text, text_at(known, "to"));
    EXPECT_TEXT(TEXT("%" PRIu64 " %" PRIu64 " %" PRIu64, block.time.value,
                     block.tx.amount.value.small, block.tx.icp_memo.number),
                TEXT("%s %s %s", text_at(known, "timestamp"), text_at(known, "amount"),
                     text_at(known, "memo")));
}

Test(icp, mainnet_blocks) {
    size_t checked = 0;
    FOR_CHILDREN (entry, node_at(read_json(public_file("icp/manifest.json")), "files")) {
        const char *path = public_file(TEXT("icp/%s", text_at(entry, "file")));
        const char *line = (const char *)read_file(path).data;
        for (const Node *known = strstr(path, ".pb.hex") ? node_at(entry, "blocks.0") : NULL; known;
             known = known->next, checked++) {
            check_published_block(TEXT("%.*s", (int)strcspn(line, "\n"), line), known);
            line += strcspn(line, "\n") + 1;
        }
        if (strstr(path, "_blocks-"))
            EXPECT_PART(shell("icrc3-audit verify '%s' --uncertified", path).err, "are decoded");
    }
    cr_expect_eq(checked, 4);
}

static AccountField published_account(const Node *vector, const char *name) {
    Error error;
    AccountField field = {.state = node_field(vector, name) ? FIELD_PRESENT : FIELD_ABSENT};
    MUST(!HAS(field) || account_parse(node_field(vector, name)->bytes, &field.value, &error));
    return field;
}

static uint64_t published_number(const Node *vector, const char *name) {
    return strtoull(text_at(vector, name), NULL, 10);
}

Test(icp, published_identifiers) {
    const Node *vectors = read_json(public_file("icp/accounts.json"));
    FOR_CHILDREN (vector, node_field(vectors, "derived")) {
        Account account = published_account(vector, "owner").value;
        if (node_field(vector, "subaccount")->kind == NODE_TEXT)
            MUST(account_set_subaccount(&account, unhex(text_at(vector, "subaccount"))));
        account = account_identifier(&account);
        EXPECT_TEXT(account_text(&account).text, text_at(vector, "account"));
    }
    FOR_CHILDREN (vector, node_field(vectors, "checksums")) {
        Account account;
        EXPECT_TEXT(account_from_identifier(unhex(text_at(vector, "account")), &account) ? "true"
                                                                                         : "false",
                    text_at(vector, "valid"));
    }
}

Test(icp, published_transaction_hashes) {
    FOR_CHILDREN (vector, read_json(public_file("icp/transaction-hashes.json"))) {
        bool is_stamped = node_field(vector, "created_at_time")->kind == NODE_TEXT;
        Block block = {
            .tx = {.operation = node_field(vector, "to") ? OPERATION_TRANSFER : OPERATION_APPROVE,
                   .party = {published_account(vector, "from"), published_account(vector, "to"),
                             published_account(vector, "spender")},
                   .amount = {FIELD_PRESENT, nat_of(published_number(vector, "amount"))},
                   .stamp = {is_stamped ? FIELD_PRESENT : FIELD_ABSENT,
                             published_number(vector, "created_at_time")},
                   .icp_memo.number = published_number(vector, "memo")}};
        block.decoded.fee = (NatField){FIELD_PRESENT, nat_of(published_number(vector, "fee"))};
        Buffer cbor = {0};
        icp_write_transaction(&cbor, &block);
        EXPECT_TEXT(hex(keep(&cbor)), text_at(vector, "cbor"));
    }
}

#define TRANSFER(id, fields)                                                                       \
    "{'id':'" id "','ledger':'$L','caller':'$A','method':'transfer','arg':{'to':'$B','amount':{'"  \
    "e8s':500},'fee':10," fields "}}\n"
#define STAMPED "'created_at_time':{'timestamp_nanos':$T}"
#define UNSTAMPED(method, fields)                                                                  \
    "{'id':'a','ledger':'$L','caller':'$A','method':'" method                                      \
    "','arg':{'to':'$B','amount':500" fields "},'sends':[{'sent_at':$T}]}\n"
#define ICP(name, ...) SCENARIO(icp, name, .is_icp = true, __VA_ARGS__)

ICP(shifted_ids_satisfy_no_floor, .blocks = {"ts:$T+1m,tx:{op:'mint',to:[F],amt:1,ts:$T}"},
    .from = 3, .journal = WITH("'floor':3"), .verdicts = "unreadable ask 4")
ICP(an_early_block_covers_the_call, .from = 2, .journal = WITH("'floor':99"),
    .options = "--lookback 1h", .verdicts = ABSENT)
ICP(the_fee_is_not_compared, .blocks = {ORIGINAL}, .journal = WITH_ARG("a", ARG ",'fee':10"),
    .verdicts = FOUND)
ICP(a_lost_subaccount_is_a_lookalike,
    .blocks = {BLOCK("op:'xfer',from:[A],to:[B,s1],amt:500,ts:$T")}, .verdicts = SUSPECT)
ICP(a_lost_subaccount_without_a_stamp, .blocks = {BLOCK("op:'xfer',from:[A],to:[B,s1],amt:500")},
    .journal = UNSTAMPED("icrc1_transfer", ""), .options = "--send-lifetime 10m",
    .verdicts = SUSPECT)
ICP(a_mistyped_identifier_is_a_fault,
    .journal = WITH_ARG(
        "a",
        "'to':'082ecf2e3f647ac600f43f38a68342fba5b8e68b085f02592b77f39808a8d2b4','amount':500"),
    .verdicts = "unreadable ask 1", .shows = {{"intents.0.reason", "checksum"}})
ICP(a_rounded_memo, .blocks = {BLOCK(TX ",number:3544580464453892767")},
    .journal = TRANSFER("a", STAMPED ",'memo':3544580464453892600"), .verdicts = SUSPECT)
ICP(a_rounded_memo_without_a_stamp,
    .blocks = {BLOCK("op:'xfer',from:[A],to:[B],amt:500,number:3544580464453892767,ts:$T+3s")},
    .journal = UNSTAMPED("transfer", ",'memo':3544580464453892600"),
    .options = "--send-lifetime 10m --unique-memos", .verdicts = SUSPECT)
ICP(a_capped_approval,
    .blocks = {BLOCK("op:'approve',from:[A],spender:[B],amt:18446744073709551615,ts:$T")},
    .journal = CALLING("a", "icrc2_approve", "'spender':'$B','amount':99999999999999999999"),
    .verdicts = SUSPECT)
ICP(a_reject_is_no_refusal,
    .journal = "{'id':'a','ledger':'$L','caller':'$A','method':'send_dfx','arg':{" ARG
               "},'sends':[{'outcome':'reject','answered_at':$T+1s}]}",
    .tip.time = "$T+1h", .verdicts = OPEN)
ICP(a_wrong_minting_account, .blocks = {BLOCK("op:'burn',from:[A],amt:500,ts:$T")},
    .options = "--minting-account $E", .verdicts = SUSPECT)
ICP(an_approval_is_no_transfer_of_nothing,
    .blocks = {BLOCK("op:'approve',from:[A],spender:[B],amt:7,ts:$T")},
    .journal = WITH_ARG("a", "'to':'$B','amount':0,'created_at_time':$T"), .verdicts = ABSENT)
ICP(the_spender_counts, .blocks = {BLOCK(TX ",spender:[A]")}, .verdicts = SUSPECT)
ICP(the_two_memos_are_apart, .blocks = {BLOCK(TX ",number:7")},
    .journal = WITH_ARG("a", ARG ",'memo':'0000000000000007'"), .verdicts = SUSPECT)
ICP(an_empty_memo_is_not_none, .blocks = {BLOCK(TX ",memo:#")}, .verdicts = SUSPECT)
ICP(a_block_that_looks_stamped_is_only_a_candidate, .blocks = {"ts:$T,tx:{" TX "}"},
    .journal = UNSTAMPED("transfer", ""), .options = "--send-lifetime 10m", .verdicts = SUSPECT)
ICP(two_methods_do_not_share_a_block, .blocks = {ORIGINAL},
    .journal = INTENT TRANSFER("b", STAMPED ",'memo':0"), .verdicts = "found ask 2; found ask 2",
    .findings = "block_shared a b 3")
ICP(an_unknown_field_may_be_any_call,
    .blocks = {BLOCK("op:'xfer',from:[C],to:[D],amt:1,unknown:1")}, .verdicts = SUSPECT)
SCENARIO(icp, its_methods_mean_nothing_elsewhere, .blocks = {ORIGINAL},
         .journal = TRANSFER("a", STAMPED), .verdicts = "unreadable ask 1")

Test(icp, one_key_joins_two_methods_and_two_spellings_of_the_payee) {
    play((Scenario){
        .is_icp = true,
        .blocks = {ORIGINAL},
        .verdicts = FOUND "; absent done 8",
        .journal =
            TEXT(KEYED("a", "$T") "{'id':'b','key':'k','ledger':'$L','caller':'$A','method':'send_"
                                  "dfx','arg':{'to':'%s','amount':500,'created_at_time':$T+1h}}",
                 identifier_of("[B]"))});
    Run found = audit("find a --owner $B --memo-number 0");
    EXPECT_TEXT(text_at(found.json, "transactions.0.to"), identifier_of("[B]"));
    EXPECT_PART(text_at(found.json, "caveats"), "subaccounts CANNOT be seen");
}

Test(icp, the_time_and_the_tip_are_of_one_certificate) {
    Log log = {.is_icp = true};
    log_fill(&log, 3);
    write_archive("a", &log, 0, (TipSpec){.time = "$T+1m"});
    log_add(&log, ORIGINAL);
    write_tip("a/later", log_tip(&log, 4, (TipSpec){.time = "$T+3d"}));
    write_journal("j", INTENT);
    EXPECT_TEXT(verdicts(audit("reconcile a --journal j")), OPEN);
}
