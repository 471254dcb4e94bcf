#include "audit/diff/census.h"

#include "decoders/value/fields.h"

enum {
    DEEPEST_FIELD = 3
};

typedef struct {
    Census *census;
    Side side;
    uint64_t id;
    size_t type_entry;
    size_t type_size;
    const BlockFamily *family;
    bool is_derived;
    bool has_standard_type;
    Error *error;
} Counter;

/* `count` old blocks of its type have come by, and the last of them has it. */
static void note_recent(CensusEntry *entry, uint64_t count) {
    entry->recent = entry->recent ? entry->recent : allocate(RECENT_OLD_BLOCKS / 8, 1);
    for (uint64_t at = max_u64(entry->recent_end, time_minus(count, RECENT_OLD_BLOCKS)); at < count;
         at++) {
        uint8_t *byte = &entry->recent[at % RECENT_OLD_BLOCKS / 8];
        *byte = (uint8_t)((*byte & ~(1U << at % 8)) | (unsigned)(at + 1 == count) << at % 8);
    }
    entry->recent_end = count;
}

static uint64_t count_recent(const CensusEntry *entry, uint64_t count) {
    uint64_t having = 0;
    for (uint64_t at = time_minus(count, RECENT_OLD_BLOCKS); at < entry->recent_end; at++)
        having += entry->recent[at % RECENT_OLD_BLOCKS / 8] >> at % 8 & 1;
    return having;
}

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
        fresh.is_derived = counter->is_derived;
        fresh.is_standard = is_type ? counter->has_standard_type
                                    : counter->is_derived || !counter->family->is_standard_field ||
                                          counter->family->is_standard_field(fresh.path);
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
    if (census->is_strict && counter->side == SIDE_OLD && !is_type)
        note_recent(entry, census->entries.items[entry->type_entry].blocks[SIDE_OLD]);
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
        if ((depth || !label_is(&field->label, counter->family->parent_field)) &&
            !(count_entry(counter, field->kind) && count_fields(counter, field, depth + 1)))
            return false;
    }
    return true;
}

#define DERIVED_MARK "has "

static bool count_derived(Counter *counter, const Block *block, const Charges *charges) {
    static const char *const names[] = {DERIVED_MARK "fee", DERIVED_MARK "subaccount",
                                        DERIVED_MARK "stamp"};
    const Transaction *tx = &block->tx;
    bool has[] = {charges->fee.state, false,
                  HAS(tx->stamp) && tx->stamp.value != block->time.value};
    for (const AccountField *party = tx->party; party < tx->party + PARTY_COUNT; party++)
        has[1] |= HAS(*party) && !party->value.is_opaque && !account_is_default(&party->value);
    counter->is_derived = true;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        counter->census->name.size = counter->type_size;
        buffer_append_byte(&counter->census->name, '\0');
        buffer_append(&counter->census->name, bytes_of_text(names[i]));
        if (has[i] && !count_entry(counter, NODE_NAT))
            return false;
    }
    return true;
}

static void follow_fee(Census *census, Side side, const Block *block, NatField fee,
                       ExportComparison *comparison) {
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
    Charges charges = block->family->read_charges(block);
    census->counted++;
    census->name.size = 0;
    Bytes type = operation ? bytes_of_text(operation) : block->type_name;
    buffer_printf(&census->name, "%.*s", QUOTED(type.size ? type : BYTES("(no type)")));
    Counter counter = {census,
                       side,
                       block->id,
                       .type_size = census->name.size,
                       .family = block->family,
                       .has_standard_type = operation || charges.has_no_effect ||
                                            charges.appoints_collector ||
                                            charges.operation != block->tx.operation,
                       .error = error};
    if (!census->is_strict)
        follow_fee(census, side, block, charges.fee, comparison);
    arena_clear(&census->scratch);
    const Node *fields = block->family->fields(block, &census->scratch);
    return count_entry(&counter, fields->kind) && count_fields(&counter, fields, 0) &&
           (!census->is_strict || count_derived(&counter, block, &charges));
}

const char *census_kinds_text(unsigned kinds) {
    Buffer text = {0};
    for (NodeKind kind = NODE_NAT; kind <= NODE_MAP; kind++)
        if (kinds >> kind & 1)
            buffer_printf(&text, "%s%s", text.size ? " or " : "",
                          node_kind_name(&(Node){.kind = kind}));
    return arena_adopt(lasting(), &text);
}

/* The chance that the k of m + n blocks that have a field are all among the first m. */
static double chance_of_vanishing(uint64_t k, uint64_t m, uint64_t n) {
    double chance = 1;
    for (uint64_t i = 0; i < k; i++)
        chance *= (double)(m - i) / (double)(m + n - i);
    return chance;
}

/* Whether a block has it only if its call did. */
static bool is_set_by_caller(const CensusEntry *entry) {
    static const char *const names[] = {
        "memo",       "icrc1_memo",         "spender", "subaccount", "stamp", "created_at_time",
        "expires_at", "expected_allowance", NULL};
    const char *name = entry->path + (entry->is_derived ? strlen(DERIVED_MARK) : 0);
    if (bytes_start_with(bytes_of_text(name), BYTES("tx.")))
        name += strlen("tx.");
    return entry->is_standard &&
           (is_one_of(bytes_of_text(name), names) || strcmp(entry->path, "tx.ts") == 0);
}

/* The probe has checked the block of each of its calls, field by field. It cannot mint. */
static bool is_left_to_canaries(const Census *census, const CensusEntry *entry) {
    static const char *const types[] = {"xfer", "approve", "burn", NULL};
    return census->has_canaries && is_set_by_caller(entry) &&
           is_one_of(bytes_of_text(entry->type), types);
}

/* No call sets these, and collector_changed judges them by what they mean. */
static bool names_collector(const CensusEntry *entry) {
    return bytes_start_with(bytes_of_text(entry->path), BYTES("fee_col"));
}

static void judge_vanished(const CensusEntry *entry, const CensusEntry *type, Change *change,
                           ExportComparison *comparison) {
    uint64_t recent = min_u64(type->blocks[SIDE_OLD], RECENT_OLD_BLOCKS);
    uint64_t having = count_recent(entry, type->blocks[SIDE_OLD]);
    bool is_a_fee =
        strcmp(entry->path, "fee") == 0 || strcmp(entry->path, "tx.fee") == 0; /* judged as one */
    bool is_beyond_chance = chance_of_vanishing(having, recent, type->blocks[SIDE_NEW]) < 1e-6;
    change->before = lasting_printf("%" PRIu64 " of the last %" PRIu64 " old %s blocks have it",
                                    having, recent, entry->type);
    change->now = lasting_printf("none of the %" PRIu64 " new ones does", type->blocks[SIDE_NEW]);
    change->block = type->first_new;
    if (having && !is_a_fee && !names_collector(entry) && !is_beyond_chance && !change->is_breaking)
        comparison_leave_unchecked(comparison, "field_vanished",
                                   lasting_printf("%s: %s, and %s, which can be chance; %s",
                                                  change->field, change->before, change->now,
                                                  is_set_by_caller(entry)
                                                      ? "send more calls that have it"
                                                      : "export again when there are more"));
    change->is_breaking |= is_beyond_chance && !is_a_fee;
}

static Change change_of(const Census *census, const CensusEntry *entry, const CensusEntry *type,
                        ExportComparison *comparison) {
    Change change = {.block_type = entry->type,
                     .field = entry->is_derived ? entry->path + strlen(DERIVED_MARK) : entry->path,
                     .block = NO_BLOCK};
    const char *subject =
        entry->path ? lasting_printf("the field %s of %s blocks", change.field, entry->type)
                    : lasting_printf("the block type %s", entry->type);
    if (!entry->blocks[SIDE_OLD]) {
        change.kind = entry->path ? "field_appeared" : "type_appeared";
        change.block = entry->first_new;
        change.is_breaking = comparison->is_strict && !entry->is_standard;
        change.message = lasting_printf("%s appeared%s", subject,
                                        change.is_breaking ? ", and no standard knows it" : "");
        change.before = "no old block has it";
        change.now = lasting_printf("%" PRIu64 " new ones do", entry->blocks[SIDE_NEW]);
    } else if (!entry->blocks[SIDE_NEW]) {
        change.kind = entry->path ? "field_vanished" : "type_vanished";
        bool follows_traffic = entry->path && census->has_canaries && is_set_by_caller(entry);
        change.is_breaking = entry->path && !entry->is_derived && !follows_traffic &&
                             entry->blocks[SIDE_OLD] == type->blocks[SIDE_OLD];
        change.message =
            lasting_printf("%s %s", subject,
                           change.is_breaking ? "is gone, although every old one had it"
                                              : "is in none of the new blocks");
        if (comparison->is_strict && entry->path && !is_left_to_canaries(census, entry))
            judge_vanished(entry, type, &change, comparison);
        else if (comparison->is_strict && !entry->path)
            LIST_PUSH(comparison->unchecked,
                      (Unchecked){"field_vanished",
                                  lasting_printf(
                                      "no new block is of the type %s; send a call that leaves one",
                                      entry->type)});
    } else if (entry->first_of_new_kind != NO_BLOCK) {
        change.kind = "field_changed_type";
        change.block = entry->first_of_new_kind;
        change.is_breaking = true;
        change.before = census_kinds_text(entry->kinds[SIDE_OLD]);
        change.now = change.value = census_kinds_text(entry->kinds[SIDE_NEW]);
        change.message = lasting_printf("%s changed type: it was %s, and is now %s", subject,
                                        change.before, change.now);
    }
    return change;
}

/* A ledger names its collector once, and later blocks point to that one. */
static bool gave_way_to_pointer(const Census *census, const CensusEntry *entry) {
    if (entry->blocks[SIDE_NEW] ||
        (strcmp(entry->path, "fee_col") != 0 && strcmp(entry->path, "fee_collector") != 0))
        return false;
    Buffer name = {0};
    buffer_printf(&name, "%s%c%s_block", entry->type, '\0', entry->path);
    size_t index = dict_get(&census->by_name, buffer_bytes(&name));
    buffer_free(&name);
    return index != DICT_MISSING && census->entries.items[index].blocks[SIDE_NEW] ==
                                        census->entries.items[entry->type_entry].blocks[SIDE_NEW];
}

void census_report(const Census *census, ExportComparison *comparison) {
    FOR_EACH (entry, census->entries) {
        const CensusEntry *type = &census->entries.items[entry->type_entry];
        bool is_foreign = comparison->is_strict && type->is_standard && !entry->is_standard;
        if (entry->path && !(type->blocks[SIDE_NEW] && (type->blocks[SIDE_OLD] || is_foreign)))
            continue;
        if (entry->path && gave_way_to_pointer(census, entry))
            continue;
        Change change = change_of(census, entry, type, comparison);
        if (change.kind && (change.is_breaking || !entry->is_derived))
            LIST_PUSH(comparison->changes, change);
    }
}

static int compare_entries(const void *left, const void *right) {
    const CensusEntry *a = *(const CensusEntry *const *)left;
    const CensusEntry *b = *(const CensusEntry *const *)right;
    int order = a->type_entry != b->type_entry ? compare_u64(a->type_entry, b->type_entry)
                                               : compare_u64(a->path != NULL, b->path != NULL);
    return order || !a->path || !b->path ? order : strcmp(a->path, b->path);
}

const CensusEntry **census_sorted(const Census *census) {
    const CensusEntry **sorted = allocate(census->entries.count, sizeof(const CensusEntry *));
    for (size_t i = 0; i < census->entries.count; i++)
        sorted[i] = &census->entries.items[i];
    qsort((void *)sorted, census->entries.count, sizeof(const CensusEntry *), compare_entries);
    return sorted;
}
