#include "audit/model/describe.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

static const char *value_in_words(const Node *value) {
    static const char *const accounts[] = {"from",          "to", "spender", "fee_col",
                                           "fee_collector", NULL};
    static const char *const times[] = {"ts", "expires_at", "timestamp", "created_at_time", NULL};
    Account account;
    if (is_one_of(value->label.name, accounts) && account_from_value(value, &account))
        return lasting_printf(" %s%s", account_text(&account).text,
                              account.subaccount_given && account_is_default(&account)
                                  ? " (zero subaccount spelled out)"
                                  : "");
    if ((value->kind == NODE_ARRAY || value->kind == NODE_MAP) && value->count)
        return NULL;
    Buffer text = {0};
    buffer_printf(&text, " ");
    describe_value(&text, value);
    if (value->kind == NODE_NAT && value->nat.small && is_one_of(value->label.name, times))
        buffer_printf(&text, " (%s)", time_text_exact(value->nat.small).text);
    return arena_adopt(lasting(), &text);
}

static void present_children(Presenter *out, const Node *parent, int depth) {
    size_t index = 0;
    FOR_CHILDREN (value, parent) {
        Buffer name = {0};
        const char *words = value_in_words(value);
        if (parent->kind == NODE_MAP)
            text_append_escaped(&name, value->label.name);
        else
            buffer_printf(&name, "%zu", index++);
        SAY(out, NULL, "%*s%s:%s", 2 * depth, "", buffer_text(&name), words ? words : "");
        buffer_free(&name);
        if (!words)
            present_children(out, value, depth + 1);
    }
}

static const char *conclude(const Result *base) {
    const ShowResult *result = (const ShowResult *)base;
    return lasting_printf("Block %s is %s.",
                          result->block
                              ? block_name(&base->ledgers.items[0].proof.history, result->id).text
                              : base->request->values[OPTION_BLOCK],
                          result->is_proven ? "proven" : "NOT PROVEN");
}

static void present(const Result *base, Presenter *out) {
    const ShowResult *result = (const ShowResult *)base;
    const Block *block = result->block;
    const Ledger *ledger = base->ledgers.items;
    if (!block)
        return;
    SECTION(out, "Block %s: %s", block_name(&ledger->proof.history, block->id).text,
            result->is_proven ? "proven" : "NOT PROVEN");
    show(out, "Hash", cell_code(hash_text(&block->hash).text));
    show(out, "Tx hash", cell_code(block->has_tx_hash ? hash_text(&block->tx_hash).text : NULL));
    present_transaction(out, &block->tx, NULL, ledger);
    SECTION(out, "Fields");
    Node alone = *block->family->fields(block, lasting());
    alone.next = NULL;
    present_children(
        out,
        alone.kind == NODE_MAP ? &alone : &(Node){.kind = NODE_ARRAY, .first = &alone, .count = 1},
        0);
}

const View show_view = {&show_command, conclude, .present = present, .json = json_block_section,
                        .has_no_checks = true};
