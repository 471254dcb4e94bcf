#include "audit/wording/cause.h"

#include "audit/model/describe.h"
#include "audit/rules/agreement.h"
#include "audit/wording/question.h"
#include "decoders/value/text.h"

enum {
    SECONDS_IN_HOUR = 3600,
};

static JournalColumns columns_of(const Disagreement *d) {
    return d->call->ledger->run->journal->columns;
}

/* NULL for a journal that is no table, or that has no such column. */
static const char *reading_as(const char *field, const char *column, Arena *arena) {
    return column ? option_text("--column", field, column, arena) : NULL;
}

static Cause by_unit(const Disagreement *d, Nat own, Nat its, Arena *arena) {
    JournalColumns columns = columns_of(d);
    const LedgerInfo *token = token_of_call(d->call);
    size_t digits[] = {strlen(nat_text(own, arena)), strlen(nat_text(its, arena))};
    bool is_too_large = digits[0] > digits[1];
    size_t power = is_too_large ? digits[0] - digits[1] : digits[1] - digits[0];
    bool is_the_decimals = token->has_decimals && power == token->decimals &&
                           is_too_large == columns.amounts_are_tokens;
    return (Cause){
        arena_printf(arena, "its amounts are read 10^%zu times too %s, so their unit may be wrong",
                     power, is_too_large ? "large" : "small"),
        is_the_decimals
            ? reading_as(is_too_large ? "amount" : "amount_tokens", columns.amount, arena)
            : NULL};
}

static Cause by_amount(const Disagreement *d, Arena *arena) {
    Nat own = d->expected->amount.value;
    Nat its = d->block->tx.amount.value;
    if (nat_equal(nat_significand(own, arena), nat_significand(its, arena)))
        return by_unit(d, own, its, arena);
    Nat difference = nat_distance(own, its, arena);
    bool is_gross = nat_compare(own, its) > 0;
    bool is_the_fee = nat_equal(difference, d->call->ledger->fee);
    Buffer sentence = {0};
    buffer_printf(&sentence, "each block is for ");
    describe_amount(&sentence, difference, token_of_call(d->call));
    buffer_printf(&sentence, " %s than its entry%s", is_gross ? "less" : "more",
                  is_the_fee ? ", which is the ledger's fee" : "");
    if (is_gross && !is_the_fee)
        buffer_printf(&sentence, ", as if the business kept a service_fee");
    return (Cause){arena_adopt(arena, &sentence),
                   is_gross && columns_of(d).id
                       ? option_text("--set", "service_fee", nat_text(difference, arena), arena)
                       : NULL};
}

/* Whether the block's memo is this text, read as a number or as hex. */
static const char *form_of_memo(Bytes text, Memo its, Arena *arena) {
    uint64_t number = 0;
    uint8_t word[sizeof number];
    Bytes bytes;
    Error is_not;
    if (u64_parse(text, &number, &is_not) &&
        memos_equal((Memo){memo_number_bytes(number, word), true}, its))
        return "memo_number";
    if (text_equal_ignoring_case(text, its.bytes))
        return "memo_text";
    return hex_decode(text, arena, &bytes, &is_not) && bytes_equal(bytes, its.bytes) ? "memo"
                                                                                     : NULL;
}

static Cause by_memo(const Disagreement *d, Arena *arena) {
    Bytes own = d->expected->memo.value;
    Memo its = memo_of(&d->block->tx);
    /* What the cell may have held: text, hex or a number. */
    const Bytes texts[] = {
        own, bytes_of_text(hex_text(own, arena)),
        bytes_of_text(nat_text(nat_of(transaction_memo_number(d->expected)), arena))};
    if (!its.bytes.size)
        return (Cause){.sentence = "its entries have memos, and their blocks have none"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *field = form_of_memo(texts[i], its, arena);
        if (field)
            return (Cause){
                arena_printf(arena, "its memos are read in the wrong form, and are a %s", field),
                reading_as(field, columns_of(d).memo, arena)};
    }
    return (Cause){.sentence = "its memos are not those that were sent"};
}

/* By how much the call's times are off, in whole units; or 0 if that would not mend them. */
static uint64_t shift_in(const Disagreement *d, uint64_t unit) {
    uint64_t block = d->block->time.value;
    uint64_t call = intent_time(d->call->intent).value;
    uint64_t shift = (max_u64(block, call) - min_u64(block, call) + unit / 2) / unit * unit;
    return shift <= MOST_HOURS_APART * HOUR &&
                   span_holds(d->flight, call < block ? block - shift : block + shift)
               ? shift
               : 0;
}

static Cause by_time(const Disagreement *d, Arena *arena) {
    uint64_t call = intent_time(d->call->intent).value;
    uint64_t shift = shift_in(d, HOUR) ? shift_in(d, HOUR) : shift_in(d, HOUR / 2);
    bool is_early = call < d->block->time.value;
    if (!shift)
        return (Cause){0};
    int64_t zone = zone_offset(&d->mapping->zone, (int64_t)(call / SECOND)) +
                   (is_early ? -1 : 1) * (int64_t)(shift / SECOND);
    return (Cause){arena_printf(arena, "its times are %s %s, so their --time-zone may be wrong",
                                duration_text(shift).text, is_early ? "early" : "late"),
                   d->mapping->zone.name
                       ? arena_printf(arena, "--time-zone%s%02" PRId64 ":%02" PRId64,
                                      zone < 0 ? "=-" : " +", imaxabs(zone) / SECONDS_IN_HOUR,
                                      imaxabs(zone) / 60 % 60)
                       : NULL};
}

static Cause by_party(const Disagreement *d, Arena *arena) {
    const Transaction *tx = &d->block->tx;
    const AccountField *payer = &tx->party[PARTY_FROM];
    Party receiver = receiver_of(tx);
    if (!HAS(*payer) ||
        !account_equal(&tx->party[receiver].value, &d->expected->party[receiver].value))
        return (Cause){0};
    const Account *account = &payer->value;
    const char *option = NULL;
    if (!account->is_opaque && !principal_equal(&account->owner, &d->call->intent->call.caller))
        option = option_text("--set", "caller", principal_text(&account->owner).text, arena);
    else if (!account->is_opaque)
        option =
            option_text("--set", "from_subaccount",
                        hex_text(bytes_of(account->subaccount, SUBACCOUNT_BYTES), arena), arena);
    return (Cause){
        arena_printf(arena, "the blocks have another payer, %s", account_text(account).text),
        option};
}

Cause cause_of(const Disagreement *disagreement, Arena *arena) {
    unsigned how = disagreement->how;
    if (how & DISAGREES_IN_PARTY) /* with more, it is simply another payment's block */
        return how == DISAGREES_IN_PARTY ? by_party(disagreement, arena) : (Cause){0};
    if (how & DISAGREES_IN_AMOUNT)
        return by_amount(disagreement, arena);
    if (how & DISAGREES_IN_MEMO)
        return by_memo(disagreement, arena);
    return how ? by_time(disagreement, arena) : (Cause){0};
}

const char *disagreement_in_words(unsigned how, const char *block, Arena *arena) {
    static const char *const names[] = {"amount", "party", "memo", "time"};
    if (how == DISAGREES_WITHOUT_BLOCK)
        return "it says that it was paid, and no block fits it, other than those of other payments";
    Buffer words = {0};
    buffer_printf(&words, "it says that it was paid, but block %s has another ", block);
    describe_bits(&words, how, names);
    return arena_adopt(arena, &words);
}
