#include "audit/journal/json_form.h"

#include "audit/journal/row.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"

/* What the first records show. */
typedef struct {
    const Mapping *mapping;
    bool is_mapped;
    bool has_entry;
    bool has_flat_answer;
    bool has_bytes;
    size_t records;
    size_t like_entries; /* of them, with no other fields */
} Signs;

static bool has_only_entry_fields(const Node *record) {
    FOR_CHILDREN (field, record)
        if (!is_one_of(field->label.name, entry_fields))
            return false;
    return true;
}

static void note_signs(void *context, const Node *record, const Node *holder) {
    (void)holder;
    Signs *signs = context;
    if (record->kind != NODE_MAP)
        return;
    signs->is_mapped |= sheet_maps_record(&journal_layout, signs->mapping, record);
    signs->has_entry |= node_field(record, "arg") ||
                        node_is(node_field(record, "sends"), NODE_ARRAY) ||
                        node_field(record, "signed_transaction") || is_signed_message(record);
    signs->has_flat_answer |= optional_value(node_field(record, "outcome")) ||
                              optional_value(node_field(record, "block"));
    signs->has_bytes |= node_field(record, "arg_hex") != NULL;
    signs->records++;
    signs->like_entries += has_only_entry_fields(record);
}

bool json_has_entries(Input *input, const Mapping *mapping, bool *out, Error *error) {
    Signs signs = {.mapping = mapping};
    if (!json_preview(input, NULL, note_signs, &signs, error))
        return false;
    bool may_have_entries =
        signs.has_bytes || (signs.records && signs.like_entries == signs.records);
    *out = !signs.is_mapped && (signs.has_entry || (may_have_entries && !signs.has_flat_answer));
    return true;
}
