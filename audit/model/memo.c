#include "audit/model/memo.h"

enum {
    DOUBLE_BITS = 53
};

/* A spreadsheet keeps 15 digits, which is fewer than a double does. */
#define SPREADSHEET_PRECISION UINT64_C(100000000000000)

static bool is_word(Bytes memo) {
    return memo.size == sizeof(uint64_t);
}

bool memos_equal(Memo a, Memo b) {
    return bytes_equal(a.bytes, b.bytes) ||
           ((a.is_number || b.is_number) && is_word(a.bytes) && is_word(b.bytes) &&
            load_word(a.bytes.data) == __builtin_bswap64(load_word(b.bytes.data)));
}

bool memos_differ(Memo a, Memo b) {
    return a.bytes.size && b.bytes.size && !memos_equal(a, b);
}

uint64_t memo_hash(Bytes memo) {
    if (!is_word(memo))
        return memo.size ? quick_hash(memo) : 0;
    uint64_t word = load_word(memo.data);
    return quick_mix(0, max_u64(word, __builtin_bswap64(word)));
}

bool has_exact_memo(const Transaction *expected, const Transaction *logged) {
    if (logged->memo.state != expected->memo.state ||
        !memos_equal(memo_of(expected), memo_of(logged)))
        return false;
    return expected->memo_is_number || (logged->icp_memo.number == expected->icp_memo.number &&
                                        logged->icp_memo.has_bytes == expected->icp_memo.has_bytes);
}

bool memo_may_be_rounded(const Transaction *expected) {
    return expected->icp_memo.number >> DOUBLE_BITS != 0;
}

bool memo_is_rounded(const Transaction *expected, const Transaction *logged) {
    uint64_t own = expected->icp_memo.number;
    uint64_t its = logged->icp_memo.number;
    return memo_may_be_rounded(expected) &&
           max_u64(own, its) - min_u64(own, its) <= own / SPREADSHEET_PRECISION;
}
