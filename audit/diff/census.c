#include "audit/diff/census.h"

enum {
    DEEPEST_FIELD = 3
};

typedef struct {
    Census *census;
    Side side;
    uint64_t id;
    size_t type_entry;
    size_t type_size;
    const char *parent_field;
    Error *error;
} Counter;

/* The entry's name is in `census->name`: the type, and for a field a NUL and its path. */
static bool count_entry(Counter *counter, NodeKind kind) {
    Census *census = counter->census;
    size_t index = dict_get(&census->by_name, buffer_bytes(&census->name));
    bool is_type = census->name.size == counter->type_size;
    if (index == DICT_MISSING) {
        index = census->entries.count;
        if (index == LIMIT_CENSUS_ENTRIES)
            return FAIL(counter->error,
                        "the blocks have more than the limit of %d different types and fields",
                        LIMIT_CENSUS_ENTRIES);
        Bytes name = arena_copy(lasting(), buffer_bytes(&census->name));
        CensusEntry fresh = {(const char *)name.data,
                             is_type ? NULL : (const char *)name.data + counter->type_size + 1,
                             is_type ? index : counter->type_entry, .first_of_new_kind = NO_BLOCK};
        LIST_PUSH(census->entries, fresh);
        dict_put(&census->by_name, name, index);
    }
    CensusEntry *entry = &census->entries.items[index];
    unsigned bit = 1U << (kind == NODE_NEGATIVE ? NODE_INT : kind);
    counter->type_entry = entry->type_entry;
    if (entry->counted_at == census->counted)
        return true;
    entry->counted_at = census->counted;
    entry->kinds[counter->side] |= bit;
    if (!entry->blocks[counter->side]++)
        entry->first_new = counter->id;
    if (!(entry->kinds[SIDE_OLD] & bit) && entry->first_of_new_kind == NO_BLOCK)
        entry->first_of_new_kind = counter->id;
    return true;
}

static bool count_fields(Counter *counter, const Node *map, int depth) {
    Buffer *name = &counter->census->name;
    size_t start = name->size;
    if (map->kind != NODE_MAP || depth == DEEPEST_FIELD)
        return true;
    FOR_CHILDREN (field, map) {
        name->size = start;
        buffer_append_byte(name, depth ? '.' : '\0');
        buffer_append(name,
                      bytes_of(field->label.name.data, min_size(field->label.name.size, 100)));
        /* The chain check sees to the parent's hash, which block 0 rightly lacks. */
        if ((depth || !label_is(&field->label, counter->parent_field)) &&
            !(count_entry(counter, field->kind) && count_fields(counter, field, depth + 1)))
            return false;
    }
    return true;
}

static void follow_fee(Census *census, Side side, const Block *block,
                       ExportComparison *comparison) {
    NatField fee = block->family->read_charges(block).fee;
    Operation operation = block->tx.operation;
    if (!HAS(fee) || (operation != OPERATION_TRANSFER && operation != OPERATION_APPROVE) ||
        (HAS(census->fee) && nat_equal(fee.value, census->fee.value)))
        return;
    if (side == SIDE_NEW && HAS(census->fee) && census->fee_changes++ <= LIMIT_LISTED_PER_KIND) {
        const char *message = lasting_printf(
            "the fee changed from %s to %s base units%s", nat_text(census->fee.value, lasting()),
            nat_text(fee.value, lasting()),
            census->fee_changes > LIMIT_LISTED_PER_KIND ? "; later changes are not listed" : "");
        LIST_PUSH(comparison->changes,
                  (Change){"fee_changed", .block = block->id, .message = message});
    }
    census->fee = (NatField){FIELD_PRESENT, nat_copy(lasting(), fee.value)};
}

/* A transfer is one type whether `tx.op` or `btype` says so, or an upgrade from one to the other
 * would hide every change to its fields. */
bool census_count(Census *census, Side side, const Block *block, ExportComparison *comparison,
                  Error *error) {
    const char *operation = operation_name(block->tx.operation);
    census->counted++;
    census->name.size = 0;
    buffer_printf(&census->name, "%.*s",
                  QUOTED(operation               ? bytes_of_text(operation)
                         : block->type_name.size ? block->type_name
                                                 : BYTES("(no type)")));
    Counter counter = {census,
                       side,
                       block->id,
                       .type_size = census->name.size,
                       .parent_field = block->family->parent_field,
                       .error = error};
    follow_fee(census, side, block, comparison);
    arena_clear(&census->scratch);
    const Node *fields = block->family->fields(block, &census->scratch);
    return count_entry(&counter, fields->kind) && count_fields(&counter, fields, 0);
}

static const char *kinds_text(unsigned kinds) {
    Buffer text = {0};
    for (NodeKind kind = NODE_NAT; kind <= NODE_MAP; kind++)
        if (kinds >> kind & 1)
            buffer_printf(&text, "%s%s", text.size ? " or " : "",
                          node_kind_name(&(Node){.kind = kind}));
    return arena_adopt(lasting(), &text);
}

static void report_entry(const CensusEntry *entry, const CensusEntry *type,
                         ExportComparison *comparison) {
    Change change = {.block_type = entry->type, .field = entry->path, .block = NO_BLOCK};
    if (entry->path && !(type->blocks[SIDE_OLD] && type->blocks[SIDE_NEW]))
        return;
    const char *subject =
        entry->path ? lasting_printf("the field %s of %s blocks", entry->path, entry->type)
                    : lasting_printf("the block type %s", entry->type);
    if (!entry->blocks[SIDE_OLD]) {
        change.kind = entry->path ? "field_appeared" : "type_appeared";
        change.block = entry->first_new;
        change.message = lasting_printf("%s appeared", subject);
    } else if (!entry->blocks[SIDE_NEW]) {
        change.kind = entry->path ? "field_vanished" : "type_vanished";
        change.is_breaking = entry->path && entry->blocks[SIDE_OLD] == type->blocks[SIDE_OLD];
        change.message =
            lasting_printf("%s %s", subject,
                           change.is_breaking ? "is gone, although every old one had it"
                                              : "is in none of the new blocks");
    } else if (entry->first_of_new_kind != NO_BLOCK) {
        change.kind = "field_changed_type";
        change.block = entry->first_of_new_kind;
        change.is_breaking = true;
        change.message =
            lasting_printf("%s changed type: it was %s, and is now %s", subject,
                           kinds_text(entry->kinds[SIDE_OLD]), kinds_text(entry->kinds[SIDE_NEW]));
    } else {
        return;
    }
    LIST_PUSH(comparison->changes, change);
}

void census_report(const Census *census, ExportComparison *comparison) {
    FOR_EACH (entry, census->entries)
        report_entry(entry, &census->entries.items[entry->type_entry], comparison);
}
