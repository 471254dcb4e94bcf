/* Plays each cases.json in corpora/, whose format corpora/README.md gives. */
#include "decoders/value/fields.h"
#include "decoders/value/text.h"
#include "tests/support/harness.h"

typedef LIST(const Node *) Found;

/* Where a case allows an intent several actions: the one that docs/payments.md gives. */
static const struct {
    const char *name;
    const char *intent;
    const char *action;
} pins[] = {
    {"cancelled-too-late", "a", "ask"},
    {"a-refusal-in-the-applications-words", "a", "ask"},
    {"block-0-as-a-placeholder", "b", "resend"},
    {"a-status-column-that-nobody-mapped", "a", "ask"},
    {"attempts-that-count-retries", "a", "done"},
    {"attempts-that-count-retries", "b", "wait"},
    {"a-retry-that-is-still-queued", "b", "done"},
    {"the-wrong-time-zone", "a", "ask"},
    {"a-numeric-memo-on-icp", "a", "ask"},
    {"a-number-as-an-8-byte-memo", "a", "ask"},
    {"a-cycles-withdrawal-as-a-transfer", "a", "ask"},
    {"resent-after-the-window", "a", "ask"},
    {"an-airdrop-list", "r3", "ask"},
    {"refunds-less-the-fee-without-keys", "a", "ask"},
    {"refunds-less-the-fee-without-keys", "c", "ask"},
    {"refunds-less-the-fee-without-keys", "d", "resend"},
    {"a-customers-number-and-a-lost-answer", "nov", "ask"},
    {"a-key-for-each-request", "a", "ask"},
    {"an-export-older-than-the-journal", "a", "ask"},
    {"retry-without-a-key", "a", "ask"},
    {"retry-without-key-or-memo", "a", "ask"},
    {"retry-with-a-fresh-memo", "a", "ask"},
    {"one-key-two-methods", "a", "done"},
    {"one-key-two-payees", "b", "ask"},
    {"refunded-and-tried-again", "b", "ask"},
    {"sent-again-after-it-was-recorded", "a", "wait"},
    {"a-longer-window-than-the-profile", "a", "wait"},
    {"still-on-its-way", "a", "ask"},
};

static bool is_named(const Node *entry, Bytes name) {
    return bytes_are(name, text_at(entry, "id")) || bytes_are(name, text_at(entry, "account"));
}

static void walk(const Node *node, const char *path, Found *found) {
    Bytes name = bytes_of(path, strcspn(path, "/"));
    if (!name.size) {
        LIST_PUSH(*found, node);
        return;
    }
    for (const Node *child = node->kind == NODE_ARRAY || node->kind == NODE_MAP ? node->first
                                                                                : NULL;
         child; child = child->next)
        if (node->kind == NODE_MAP ? bytes_equal(child->label.name, name)
                                   : bytes_are(name, "*") || is_named(child, name))
            walk(child, path + name.size + (path[name.size] == '/'), found);
}

static size_t count_equal(const Found *found, const Node *value) {
    size_t count = 0;
    FOR_EACH (item, *found)
        count += strcmp(render(*item), render(value)) == 0;
    return count;
}

static bool holds(Bytes check, const Found *found, const Node *wanted) {
    Found listed = {0};
    if (bytes_are(check, "has") || bytes_are(check, "lacks"))
        return (count_equal(found, wanted) > 0) == bytes_are(check, "has");
    if (bytes_are(check, "at_most_one"))
        return found->count && count_equal(found, wanted) <= 1;
    walk(wanted, "*", &listed);
    if (bytes_are(check, "at_most"))
        return found->count &&
               count_equal(found, wanted->first) <= strtoull(text_at(wanted, "1"), NULL, 10);
    if (bytes_are(check, "is"))
        return found->count == 1 && count_equal(&listed, found->items[0]);
    FOR_EACH (item, listed)
        if (count_equal(found, *item) != count_equal(&listed, *item))
            return false;
    return found->count == listed.count;
}

static void check_pins(const char *name, const Node *wanted, const Found *found) {
    for (size_t i = 0; i < COUNT_OF(pins) && wanted->count > 1 && found->count; i++)
        if (strcmp(name, pins[i].name) == 0 &&
            bytes_are(wanted->label.name, TEXT("intents/%s/action", pins[i].intent)))
            EXPECT_TEXT(TEXT("%s: %s", name, text_at(found->items[0], "")),
                        TEXT("%s: %s", name, pins[i].action));
}

static void check_report(const char *name, const Node *step, const Node *report) {
    static const char *const checks[] = {"is",          "has",     "lacks", "all",
                                         "at_most_one", "at_most", NULL};
    FOR_CHILDREN (check, step) {
        for (const Node *wanted = is_one_of(check->label.name, checks) ? check->first : NULL;
             wanted; wanted = wanted->next) {
            Found found = {0};
            walk(report, arena_text(&test_arena, wanted->label.name), &found);
            cr_expect(holds(check->label.name, &found, wanted), "%s: %s %s", name,
                      wanted->label.name.data, render(wanted));
            check_pins(name, wanted, &found);
        }
    }
}

/* False if the case ends here. */
static bool play_step(const char *folder, const char *name, const Node *step) {
    Buffer words = {0};
    FOR_CHILDREN (word, node_field(step, "run")) {
        if (bytes_are(word->bytes, "LOG"))
            buffer_printf(&words, " \"$here/%s\"", name);
        else
            shell_append_word(&words, text_at(word, ""));
    }
    Run run = shell(
        "here=$PWD && cd $C/%s && icrc3-audit %s --root-key ../test-root-key.der --format json",
        folder, buffer_text(&words));
    const Node *exits = node_field(step, "exit");
    if (run.code == 2 && node_field(step, "or_refused") &&
        strstr(run.err, text_at(step, "or_refused")))
        return false;
    cr_expect(strchr(exits ? render(exits) : "01", '0' + run.code), "%s: exit %d: %s", name,
              run.code, run.err);
    for (const Node *text = node_item(node_field(step, "mentions"), 0); text; text = text->next)
        EXPECT_PART(TEXT("%s%s", run.out, run.err), text_at(text, ""));
    check_report(name, step, run.json ? run.json : &EMPTY_NODE(NODE_MAP));
    return true;
}

static void play_folder(const char *folder) {
    const Node *cases = read_json(TEXT(CORPORA "/%s/cases.json", folder));
    cr_expect_gt(cases->count, 0);
    FOR_CHILDREN (one, cases) {
        const Node *step = node_field(one, "steps")->first;
        while (step && play_step(folder, arena_text(&test_arena, one->label.name), step))
            step = step->next;
    }
}

Test(recorded, slips) {
    play_folder("slips");
}

Test(recorded, records) {
    play_folder("records");
}

Test(recorded, earned) {
    play_folder("earned");
}

Test(recorded, clear) {
    play_folder("clear");
}

Test(recorded, calls) {
    play_folder("calls");
}

Test(recorded, company) {
    play_folder("company");
}

Test(recorded, client) {
    play_folder("client");
}

Test(recorded, upgrades) {
    play_folder("upgrades");
}
