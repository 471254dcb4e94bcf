#include "audit/describe.h"
#include "decoders/value/fields.h"
#include "reports/text/sections.h"

#include <inttypes.h>

static void append_scalar(TextWriter *text, const Node *value) {
    bool is_time = label_is(&value->label, "ts") || label_is(&value->label, "expires_at");
    describe_value(&text->line, value);
    if (value->kind == NODE_NAT && is_time && value->nat.small) {
        TimeText date = time_text_exact(value->nat.small);
        buffer_printf(&text->line, " (%s)", date.text);
    }
}

static bool is_account(const Node *value, Account *account) {
    static const char *const names[] = {"from", "to", "spender", "fee_col", "fee_collector", NULL};
    return is_one_of(value->label.name, names) && account_from_value(value, account);
}

static void write_children(TextWriter *text, const Node *parent, int depth) {
    size_t index = 0;
    FOR_CHILDREN (value, parent) {
        Account account;
        bool nests = false;
        buffer_printf(&text->line, "%*s", 2 * depth, "");
        if (parent->kind == NODE_MAP)
            buffer_append(&text->line, value->label.name);
        else
            buffer_printf(&text->line, "%zu", index++);
        buffer_printf(&text->line, ":");
        if (is_account(value, &account)) {
            AccountText name = account_text(&account);
            buffer_printf(&text->line, " %s%s", name.text,
                          account.subaccount_given && account_is_default(&account)
                              ? " (zero subaccount spelled out)"
                              : "");
        } else if ((value->kind == NODE_ARRAY || value->kind == NODE_MAP) && value->count) {
            nests = true;
        } else {
            buffer_printf(&text->line, " ");
            append_scalar(text, value);
        }
        text_end_line(text, "    ");
        if (nests)
            write_children(text, value, depth + 1);
    }
}

void text_block_section(TextWriter *text, const Report *report) {
    const Block *block = report->shown;
    HashText hash = hash_text(&block->hash);
    const LedgerInfo *info = &report->ledgers.items[0].archive.info;
    text_heading(text, "Block %" PRIu64 ": %s", block->id,
                 report->shown_is_proven ? "proven" : "NOT PROVEN");
    text_line(text, "  Hash       ", "%s", hash.text);
    if (operation_name(block->tx.operation)) {
        describe_movement(&text->line, &block->tx, info);
        text_end_line(text, "  Meaning    ");
        describe_particulars(&text->line, &block->tx, info);
        text_end_line(text, "             ");
    }
    text_line(text, "  ", "Fields");
    Node alone = *block->value;
    alone.next = NULL;
    write_children(
        text,
        alone.kind == NODE_MAP ? &alone : &(Node){.kind = NODE_ARRAY, .first = &alone, .count = 1},
        0);
}

void text_packed_section(TextWriter *text, const Packed *packed) {
    if (!packed->written)
        text_heading(text, "Nothing was written to %s.", packed->folder);
    else
        text_heading(text, "Wrote %" PRIu64 " block%s, from id %" PRIu64 ", to %s.", packed->count,
                     plural(packed->count), packed->first_id, packed->folder);
}
