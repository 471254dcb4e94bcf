#include "tests/support/parser_cases.h"

#include "tests/support/harness.h"

void check_cases(TreeParser *parse, bool is_hex, const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        Node *tree = NULL;
        bool ok = parse(is_hex ? unhex(cases[i][0]) : bytes_of_text(cases[i][0]), &test_arena,
                        &tree, &test_error);
        if (cases[i][1][0] == '!')
            EXPECT_FAILURE(ok, cases[i][1] + 1);
        else
            EXPECT_TEXT(ok ? render(tree) : test_error.message, cases[i][1]);
    }
}
