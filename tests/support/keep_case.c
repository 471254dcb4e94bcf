#include "tests/support/keep_case.h"

#include "decoders/json/json.h"
#include "tests/support/harness.h"
#include "tests/support/notation.h"

static const char *option_of(const char *arguments, const char *flag, const char *key) {
    const char *value = strstr(arguments, flag);
    value = value ? value + strlen(flag) + 1 : NULL;
    return value ? TEXT(",'%s':'%.*s'", key, (int)strcspn(value, " "), value) : "";
}

void keep_case(const char *arguments, const char *expected) {
    static int kept;
    const char *corpus = getenv("ICRC3_KEEP_CASES");
    const char *name = criterion_current_test->name;
    const char *row = strstr(name, "field_case");
    if (!corpus || (!row && !strstr(expected, "first_problem")))
        return;
    const char *folder = TEXT("%s/%s/%s%s", corpus, row ? "field" : "forged",
                              row ? strchr(row + strlen("field_case"), '_') + 1 : name,
                              kept ? TEXT("_%d", kept + 1) : "");
    kept++;
    bool has_journal = strstr(arguments, "--journal");
    const char *text = TEXT("{'format':1,'archive':'archive',%s'options':{'root_key':'../../"
                            "signer-root-key.der'%s%s%s},'expected':%s}",
                            has_journal                     ? "'journal':'journal.jsonl',"
                            : strstr(arguments, "balances") ? "'balances':true,"
                                                            : "",
                            option_of(arguments, "--profile", "profile"),
                            option_of(arguments, "--window", "window"),
                            option_of(arguments, "--ledger", "ledger"), expected);
    Node *document = NULL;
    MUST(json_parse(bytes_of_text(quoted(expand(text))), &test_arena, &document, &test_error));
    write_json(TEXT("%s/case.json", folder), document);
    MUST(shell("cp root.der %s/signer-root-key.der && cp -rT a %s/archive && %s", corpus, folder,
               has_journal ? TEXT("cp j %s/journal.jsonl", folder) : "true")
             .code == 0);
}
