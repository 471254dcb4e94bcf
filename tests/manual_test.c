/* The commands that the README and the guides show, run as they are written. The upgrade's recipe
 * is in cli/probe/gate_test.c, and the nightly job in cli/export/nightly_test.c. */
#include "decoders/value/text.h"
#include "tests/support/mock_replica.h"
#include "tests/support/scenario.h"

#define ANYTHING "..."

/* The lines of all the page's code blocks of that kind. */
static const char *blocks_of(const char *page, const char *kind) {
    Run run = shell("sed -n '/^```%s$/,/^```$/{/^```/!p}' '%s/%s'", kind, SOURCE_FOLDER, page);
    EXPECT_EXIT(run, 0);
    return run.out;
}

typedef struct {
    const char *command;
    Buffer shown;
} Example;

typedef LIST(Example) Examples;

static Examples examples_of(const char *page) {
    Examples examples = {0};
    bool continues = false;
    char *rest = (char *)TEXT("%s", blocks_of(page, "console"));
    for (const char *line = NULL; (line = strtok_r(rest, "\n", &rest));) {
        bool is_command = continues || strncmp(line, "$ ", 2) == 0;
        if (is_command && !continues)
            LIST_PUSH(examples, (Example){.command = ""});
        MUST(examples.count);
        Example *last = &examples.items[examples.count - 1];
        if (is_command)
            last->command = TEXT("%s%s\n", last->command, continues ? line : line + 2);
        else
            buffer_printf(&last->shown, "%s " ANYTHING " ", line);
        continues = is_command && line[strlen(line) - 1] == '\\';
    }
    return examples;
}

/* A command that is shown with no output must succeed. */
static void check(Example *example, const char *output, int code) {
    const char *shown = buffer_text(&example->shown);
    cr_expect(*shown || !code, "%sexited with %d:\n%s", example->command, code, output);
    for (const char *end = NULL; (end = strstr(shown, ANYTHING)); shown = end + strlen(ANYTHING)) {
        const char *part =
            arena_text(&test_arena, text_trim(bytes_of(shown, (size_t)(end - shown))));
        const char *found = strstr(output, part);
        cr_assert(found, "%sdid not go on with \"%s\":\n%s", example->command, part, output);
        output = found + strlen(part);
    }
}

/* In one shell, and in a copy of the corpora. */
static void run_examples(const char *page) {
    Examples examples = examples_of(page);
    Buffer script = {0};
    MUST(examples.count);
    buffer_printf(&script, "top=$PWD; cp -r \"$C\" corpora\n");
    for (size_t i = 0; i < examples.count; i++)
        buffer_printf(&script,
                      "(exit ${code:-0}); { %s} >\"$top/%zu.out\" 2>&1; code=$?\n"
                      "echo $code >\"$top/%zu.code\"\n",
                      examples.items[i].command, i, i);
    EXPECT_EXIT(shell("%s", buffer_text(&script)), 0);
    for (size_t i = 0; i < examples.count; i++)
        check(&examples.items[i], (const char *)read_file(TEXT("%zu.out", i)).data,
              (int)strtol((const char *)read_file(TEXT("%zu.code", i)).data, NULL, 10));
}

/* Our replica stands in for mainnet, and its ledger for a known one. */
static Run run_for_mainnet(const char *page) {
    log_fill(&replica.log, 3);
    log_add(&replica.log, ORIGINAL);
    replica.length = replica.log.count;
    write_file("page", bytes_of_text(blocks_of(page, "sh")));
    write_journal("payments.csv", "id,ledger,caller,method,to,amount,created_at_time\n"
                                  "a,$L,$A,icrc1_transfer,$B,500,$T\n");
    return run_against(mock_serve,
                       "sed -En 's/^icrc3-export ck[A-Z]+ (.*)/icrc3-export $LEDGER \\1 --url $URL "
                       "--root-key root.der/p; s/^icrc3-audit .*/& --profile dfinity --root-key "
                       "root.der/p' page >job && test -s job && "
                       "test $(wc -l <job) = $(grep -vc ^./dev page) && sh -e job");
}

Test(manual, readme) {
    run_examples("README.md");
    Run run = run_for_mainnet("README.md");
    EXPECT_EXIT(run, 0);
    EXPECT_PART(run.out, "1 payment: 1 done.");
    EXPECT_EXIT(shell("for job in $(awk '/^.\\/dev/ { print $2 }' page); do "
                      "'%s/dev' help | grep -q \"^  $job \" || exit 1; done",
                      SOURCE_FOLDER),
                0);
}

Test(manual, incident) {
    run_examples("docs/first-report.md");
    EXPECT_EXIT(run_for_mainnet("docs/first-report.md"), 0);
}

Test(manual, audit) {
    run_examples("docs/periodic-audit.md");
    EXPECT_EXIT(run_for_mainnet("docs/periodic-audit.md"), 0);
}

Test(manual, upgrade) {
    run_examples("docs/upgrade-check.md");
}

Test(manual, receipts) {
    run_examples("docs/receipts.md");
}
