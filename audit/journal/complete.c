/* What a table's row gets from its sheet, for an entry of JSON. */
#include "audit/journal/row.h"
#include "decoders/value/fields.h"

static void set_if_lacking(Node *map, Column column, const EntryContext *context) {
    const char *name = journal_fields[column].name;
    Bytes value = mapping_value(&context->journal->settings->mapping, name);
    Node *field = node_field(map, name);
    if (!value.size || !node_is(map, NODE_MAP) || (field && field->kind != NODE_NULL))
        return;
    field = field ? field : node_add(context->scratch, map, name, EMPTY_NODE(NODE_NULL));
    field->kind = NODE_TEXT;
    field->bytes = value;
}

static const Method *method_of(const Node *entry, const EntryContext *context) {
    const Node *name = node_field(entry, "method");
    const Node *ledger = node_field(entry, "ledger");
    return node_is(name, NODE_TEXT)
               ? journal_method(context, node_is(ledger, NODE_TEXT) ? ledger->bytes : (Bytes){0},
                                name->bytes)
               : NULL;
}

static bool is_given_in_other_unit(const Node *argument, Column column) {
    for (Column other = COLUMN_AMOUNT; other < COLUMN_COUNT; other++)
        if (other != column && column_in_base_units(other) == column_in_base_units(column) &&
            optional_value(node_field(argument, journal_fields[other].name)))
            return true;
    return false;
}

static void set_fields(Node *entry, const EntryContext *context) {
    for (Column column = COLUMN_ID; column <= COLUMN_FLOOR; column++)
        set_if_lacking(entry, column, context);
    const Method *method = method_of(entry, context);
    Node *argument = node_field(entry, "arg");
    for (Column column = COLUMN_FROM; column < COLUMN_COUNT; column++) {
        Column meant = column_in_base_units(column);
        if (meant == COLUMN_SERVICE_FEE) /* only a table has that */
            continue;
        if (method && method_takes(method, journal_fields[meant].name) &&
            !is_given_in_other_unit(argument, column))
            set_if_lacking(argument, column, context);
    }
    Node *sends = node_field(entry, "sends");
    if (!sends)
        node_add(context->scratch,
                 sends = node_add(context->scratch, entry, "sends", EMPTY_NODE(NODE_ARRAY)), NULL,
                 EMPTY_NODE(NODE_MAP));
    for (Node *send = node_item(sends, 0); send; send = send->next)
        for (Column column = COLUMN_SENT_AT; column <= COLUMN_REQUEST_ID; column++)
            set_if_lacking(send, column, context);
}

static void take_out(Node *map, const Node *field) {
    Node **link = &map->first;
    while (*link != field)
        link = &(*link)->next;
    *link = field->next;
    map->count--;
}

static bool scale(Node *entry, Column column, const EntryContext *context, bool *needs_archive,
                  Error *error) {
    const JournalContext *journal = context->journal;
    const char *name = journal_fields[column_in_base_units(column)].name;
    const Node *ledger = node_field(entry, "ledger");
    Node *argument = node_field(entry, "arg");
    const Node *tokens = node_field(argument, journal_fields[column].name);
    const char *text = NULL;
    Principal canister;
    unsigned decimals = 0;
    Bytes digits;
    if (!tokens)
        return true;
    take_out(argument, tokens);
    if (tokens->kind == NODE_NULL)
        return true;
    if (node_field(argument, name))
        return FAIL(error, "%s is given too; keep one", name);
    *needs_archive =
        !(ledger && ledger->kind != NODE_TEXT
              ? read_principal(ledger, &canister, error)
              : journal_ledger(journal, ledger ? ledger->bytes : (Bytes){0}, &canister, error)) ||
        !ledger_decimals(ledgers_find(journal->ledgers, &canister), &decimals, error);
    if (*needs_archive || !read_name(tokens, context->scratch, &text, error) ||
        !cell_to_base_units(bytes_of_text(text),
                            &(NumberStyle){.point_is_decimal = !strchr(text, ',')}, decimals,
                            context->scratch, &digits, error))
        return false;
    node_add(context->scratch, argument, name, BYTES_NODE(NODE_TEXT, digits));
    return true;
}

bool entry_complete(Node *entry, const EntryContext *context, bool *needs_archive, Error *error) {
    if (context->journal->settings->mapping.values.count)
        set_fields(entry, context);
    bool is_known = method_of(entry, context);
    for (Column column = COLUMN_AMOUNT_TOKENS; is_known && column < COLUMN_SERVICE_FEE_TOKENS;
         column++)
        if (!scale(entry, column, context, needs_archive, error))
            return FAIL_IN(error, journal_fields[column].name);
    return true;
}

static Node copy_of(const Node *node, Arena *arena) {
    Node copy = *node;
    Node **link = &copy.first;
    if (node->kind != NODE_ARRAY && node->kind != NODE_MAP)
        return copy;
    FOR_CHILDREN (child, node) {
        *link = arena_alloc(arena, sizeof **link);
        **link = copy_of(child, arena);
        link = &(*link)->next;
    }
    return copy;
}

static bool has_amount_in_tokens(const Node *entry) {
    for (Column column = COLUMN_AMOUNT_TOKENS; column < COLUMN_SERVICE_FEE_TOKENS; column++)
        if (node_field(node_field(entry, "arg"), journal_fields[column].name))
            return true;
    return false;
}

const Hash *json_unmapped_fingerprint(const Node *entry, EntryContext context) {
    bool has_settings = context.journal->settings->mapping.values.count;
    if (!has_settings && !has_amount_in_tokens(entry))
        return NULL;
    Node copy = copy_of(entry, context.scratch);
    EntryContext unmapped = context;
    unmapped.maps_no_method = true;
    if (has_settings)
        set_fields(&copy, &unmapped);
    return method_was_unmapped(method_of(&copy, &context))
               ? entry_unmapped_fingerprint(&copy, &unmapped)
               : NULL;
}
