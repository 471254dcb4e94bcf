/* Applies blocks to the books, and reports what a correct ledger never does. */
#include "audit/balances/replay.h"

#include "audit/model/describe.h"

void replay_start(Replay *replay, const Ledger *ledger, Books *books, Findings *findings) {
    *replay = (Replay){books, findings, ledger, .fees.rules = &ledger->rules};
    replay->stamps = stamp_check_new(&ledger->rules);
}

static const char *amount_text(Replay *replay, const Amount *amount) {
    Buffer text = {0};
    describe_amount(&text, amount_value(amount, &replay->scratch).magnitude,
                    &replay->ledger->archive.info);
    return arena_adopt(&replay->scratch, &text);
}

static bool is_in_scope(const Replay *replay, const Account *account) {
    return account && (!replay->scope || party_set_has(replay->scope, account));
}

static void tally(BlockTally *blocks, bool counts, const Block *block) {
    if (counts && !blocks->count++)
        blocks->first = block->id;
}

static void post(Replay *replay, const Block *block, const Account *account, Nat value, int sign) {
    Books *books = replay->books;
    Holding *holding = row_set_obtain(&books->holdings, account);
    amount_add(&holding->balance, value, sign);
    amount_add(&books->supply, value, sign);
    if (sign < 0 && amount_is_negative(&holding->balance) && !nat_equal(value, nat_of(0))) {
        finding_at_block(replay->findings, FINDING_OVERDRAFT, block->id,
                         "it leaves %s overdrawn by %s", account_text(account).text,
                         amount_text(replay, &holding->balance));
    }
}

static Allowance *allowance_for(Replay *replay, const Block *block) {
    Account key[] = {block->tx.party[PARTY_FROM].value, block->tx.party[PARTY_SPENDER].value};
    key[0].subaccount_given = key[1].subaccount_given = false;
    Allowance *allowance = row_set_obtain(&replay->books->allowances, key);
    if (HAS(allowance->expires_at) && allowance->expires_at.value <= block->time.value)
        amount_clear(&allowance->amount);
    return allowance;
}

static void approve(Replay *replay, const Block *block, NatField granted) {
    Allowance *allowance = allowance_for(replay, block);
    amount_clear(&allowance->amount);
    allowance->expires_at = block->tx.expires_at;
    amount_add(&allowance->amount, HAS(granted) ? granted.value : block->tx.amount.value, 1);
}

static void spend(Replay *replay, const Block *block, Nat total) {
    const Account *from = &block->tx.party[PARTY_FROM].value;
    const Account *spender = &block->tx.party[PARTY_SPENDER].value;
    Allowance *allowance = allowance_for(replay, block);
    amount_add(&allowance->amount, total, -1);
    if (!amount_is_negative(&allowance->amount))
        return;
    if (!bytes_equal(account_holder(from),
                     account_holder(spender))) { /* an owner needs no allowance */
        finding_at_block(replay->findings, FINDING_ALLOWANCE_EXCEEDED, block->id,
                         "%s spends %s beyond its allowance", account_text(spender).text,
                         amount_text(replay, &allowance->amount));
    }
    amount_clear(&allowance->amount);
}

/* The minters of ckBTC and ckETH once burned by allowance, and their ledgers logged no spender. */
static bool may_have_spent_allowance(const Replay *replay, const Block *block) {
    static const uint64_t of_ckbtc[] = {100785, 101298, 104447, 116240,
                                        454395, 455558, 458776, 460251};
    const Ledger *ledger = replay->ledger;
    Account key[] = {block->tx.party[PARTY_FROM].value, ledger->rules.minting_account.value};
    key[0].subaccount_given = key[1].subaccount_given = false;
    const Allowance *to_minter = row_set_find(&replay->books->allowances, key);
    if (HAS(block->tx.party[PARTY_SPENDER]) || (to_minter && !amount_is_zero(&to_minter->amount)))
        return !HAS(block->tx.party[PARTY_SPENDER]);
    for (size_t i = 0; i < COUNT_OF(of_ckbtc); i++)
        if (block->id == of_ckbtc[i])
            return strcmp(principal_text(&ledger->canister).text, "mxzaz-hqaaa-aaaar-qaada-cai") ==
                   0;
    return block->id >= 4 && block->id <= 2574 &&
           strcmp(principal_text(&ledger->canister).text, "ss2fx-dyaaa-aaaar-qacoq-cai") == 0;
}

/* Adds a line to the statement, if it is of this account. */
static void note(Replay *replay, const Block *block, const Effect *effect, Posting posting) {
    Books *books = replay->books;
    Statement *statement = &books->statement;
    const Account *account = posting_account(effect, posting);
    if (!statement->has_started || !(replay->scope || account_equal(account, &statement->account)))
        return;
    Movement line = posting_movement(block, effect, posting);
    Transaction kept = block->tx;
    kept.memo = line.memo;
    SystemMemo memo = system_memo_of(&replay->ledger->rules, &kept);
    line.system_memo = memo.kind ? LASTING_COPY(memo) : NULL;
    line.balance = books_balance(books, account, lasting());
    LIST_PUSH(statement->movements, line);
}

static void apply(Replay *replay, const Block *block, const Effect *effect, NatField granted) {
    const AccountField *spender = &block->tx.party[PARTY_SPENDER];
    bool approves = block->tx.operation == OPERATION_APPROVE;
    Nat fee = effect->fee;
    if (is_in_scope(replay, effect->from)) {
        Nat total = nat_add(effect->amount, fee, &replay->scratch);
        post(replay, block, effect->from, total, -1);
        if (!replay->lacks_allowances && approves)
            approve(replay, block, granted);
        else if (!replay->lacks_allowances && HAS(*spender))
            spend(replay, block, total);
        else if (block->tx.operation == OPERATION_BURN)
            tally(&replay->burns_without_spender, may_have_spent_allowance(replay, block), block);
        note(replay, block, effect, POSTING_PAYER);
    }
    if (is_in_scope(replay, effect->to)) {
        Nat mint_fee = effect->from ? nat_of(0) : fee;
        post(replay, block, effect->to, nat_subtract(effect->amount, mint_fee, &replay->scratch),
             1);
        note(replay, block, effect, POSTING_PAYEE);
    }
    if (is_in_scope(replay, posting_account(effect, POSTING_COLLECTOR))) {
        post(replay, block, &effect->collector.value, fee, 1);
        note(replay, block, effect, POSTING_COLLECTOR);
    }
}

static void check_schema(Replay *replay, const Block *block, const Effect *effect) {
    const FieldFault *fault = &block->fault;
    Findings *findings = replay->findings;
    replay->books->is_complete &= !effect->schema_fault && !effect->is_unknown_type;
    if (effect->is_unknown_type)
        finding_at_block(findings, FINDING_UNKNOWN_EFFECT, block->id,
                         "the effect of the type \"%.*s\" is not known, so it is left out",
                         QUOTED(block->type_name));
    else if (effect->schema_fault)
        finding_at_block(findings, FINDING_SCHEMA_VIOLATION, block->id, "%s, so it is left out",
                         effect->schema_fault);
    else if (fault->field && HAS(block->tx.amount))
        finding_at_block(findings, FINDING_SCHEMA_VIOLATION, block->id, "%s is %s, expected %s",
                         fault->field, fault->found, fault->expected);
    else if (HAS(block->time) && block->time.value < SECOND * SECOND)
        finding_at_block(findings, FINDING_SCHEMA_VIOLATION, block->id,
                         "its time, %" PRIu64 ", is below 10^18, so it is not in nanoseconds",
                         block->time.value);
    else if (!HAS(block->time) &&
             !HAS(block->tx.stamp)) /* an old Motoko transfer_from has its time in tx */
        finding_at_block(findings, FINDING_SCHEMA_VIOLATION, block->id, "it has no ts");
}

Effect replay_block(Replay *replay, const Block *block) {
    Charges charges = block->family->read_charges(block);
    Effect effect = effect_of(&replay->fees, block, &charges);
    bool concerns_us =
        !replay->scope || is_in_scope(replay, effect.from) || is_in_scope(replay, effect.to);
    arena_clear(&replay->scratch);
    replay->books->blocks++;
    tally(&replay->nft_blocks, charges.is_of_nft, block);
    tally(&replay->ignored_collectors, effect.ignores_collector, block);
    tally(&replay->feeless_approvals, effect.lacks_fee && concerns_us, block);
    if (concerns_us || !effect.kind)
        check_schema(replay, block, &effect);
    if (!replay->lacks_balances && (concerns_us || HAS(effect.collector)))
        apply(replay, block, &effect, charges.granted);
    if (concerns_us)
        stamp_check_block(&replay->stamps, block, &charges.identity, replay->findings);
    return effect;
}

void replay_foresee(const Replay *replay, const Block *blocks, size_t count) {
    const void *accounts[2 * FORESEEN_BLOCKS];
    for (size_t i = 0; i < count; i++) {
        accounts[2 * i] = &blocks[i].tx.party[PARTY_FROM].value;
        accounts[2 * i + 1] = &blocks[i].tx.party[PARTY_TO].value;
    }
    row_set_prefetch(&replay->books->holdings, accounts, 2 * count);
}

static void warn(Replay *replay, ProblemKind kind, BlockTally blocks, const char *what,
                 const char *meaning) {
    if (blocks.count)
        problems_add(&replay->books->quirks, kind, blocks.first,
                     "%s: %" PRIu64 ", from block %" PRIu64 " on; %s", what, blocks.count,
                     blocks.first, meaning);
}

/* What is sent there is burned, so a balance means that the log was misread, or the ledger errs. */
void replay_check_minting_account(Replay *replay) {
    const AccountField *minting = &replay->ledger->rules.minting_account;
    const Holding *holding =
        HAS(*minting) ? row_set_find(&replay->books->holdings, &minting->value) : NULL;
    if (holding && !amount_is_zero(&holding->balance) && !amount_is_negative(&holding->balance))
        finding_add(
            replay->findings, FINDING_MINTING_ACCOUNT_FUNDED,
            "the minting account, %s, holds %s, which the ledger may count as burned; check "
            "--profile and the minting account",
            account_text(&minting->value).text, amount_text(replay, &holding->balance));
}

void replay_end(Replay *replay) {
    warn(replay, PROBLEM_APPROVAL_WITHOUT_FEE, replay->feeless_approvals,
         "approvals that record no fee",
         replay->fees.rules->profile->charged_unlogged_approvals
             ? "each is charged the fee of the transfer before it, as DFINITY's index does"
             : "none is charged for them, although the ledger may have");
    warn(replay, PROBLEM_BURN_WITHOUT_SPENDER, replay->burns_without_spender,
         "burns that name no spender, but may have spent an allowance to the minter",
         "those allowances may be too high here");
    warn(replay, PROBLEM_COLLECTOR_IGNORED, replay->ignored_collectors,
         "blocks that name another fee collector than the last 107feecol block did",
         "ICRC-107 has it ignored, but a Motoko ledger may have paid it");
    warn(replay, PROBLEM_NOT_FUNGIBLE, replay->nft_blocks, "blocks of ICRC-7 or ICRC-37",
         "they move NFTs, which no balance or statement here shows; list them with find");
}
