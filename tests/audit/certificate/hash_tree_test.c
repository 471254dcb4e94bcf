#include "audit/certificate/hash_tree.h"
#include "tests/support/harness.h"
#include "tests/support/notation.h"

static bool read_tree(const char *notation, const HashTree **tree) {
    return hash_tree_parse(encode_value(notation).cbor, &test_arena, tree, &test_error);
}

Test(hash_tree, well_formedness) {
    const HashTree *tree = NULL;
    EXPECT_FAILURE(read_tree("[1,[2,#62,[0]],[2,#61,[0]]]", &tree), "ascend");
    EXPECT_FAILURE(read_tree("[1,[2,#61,[0]],[1,[0],[2,#61,[0]]]]", &tree), "ascend");
    EXPECT_FAILURE(read_tree("[2,#61,[1,[3,#],[0]]]", &tree), "leaf");
    EXPECT_FAILURE(read_tree("[4,#00]", &tree), "not 32");
    EXPECT_FAILURE(read_tree("[3,'text']", &tree), "wrong items");
    EXPECT_FAILURE(read_tree("[0,[0]]", &tree), "wrong items");
    EXPECT_FAILURE(read_tree("[5]", &tree), "0 to 4");
}

Test(hash_tree, lookups) {
    static const struct {
        const char *label;
        Lookup result;
    } cases[] = {{"", LOOKUP_ABSENT},   {"a", LOOKUP_FOUND},  {"aa", LOOKUP_ERROR},
                 {"b", LOOKUP_UNKNOWN}, {"d", LOOKUP_ABSENT}, {"e", LOOKUP_UNKNOWN},
                 {"f", LOOKUP_ABSENT}};
    const HashTree *tree = NULL;
    MUST(read_tree(
        "[1,[1,[2,#61,[3,#01]],[2,#6161,[2,#00,[0]]]],[1,[4,s0],[1,[2,#64,[0]],[2,#65,[4,s0]]]]]",
        &tree));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes label = bytes_of_text(cases[i].label);
        Bytes value;
        cr_expect_eq(hash_tree_lookup(tree, &label, 1, &value), cases[i].result, "%s",
                     cases[i].label);
    }
}
