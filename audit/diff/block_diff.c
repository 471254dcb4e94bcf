#include "audit/diff/comparison.h"
#include "audit/model/describe.h"

enum {
    MOST_FIELDS = 100,
    WIDEST_MAP = 1000 /* pairing up keys is quadratic, so a wider map is shown whole */
};

static const char *value_text(const Node *value) {
    Buffer text = {0};
    if (value)
        describe_value(&text, value);
    return value ? arena_adopt(lasting(), &text) : NULL;
}

/* The entry of `map` that has the key of `entry`, and as many with that key before it. */
static const Node *counterpart(const Node *own_map, const Node *entry, const Node *map) {
    size_t earlier = 0;
    for (const Node *before = own_map->first; before != entry; before = before->next)
        earlier += bytes_equal(before->label.name, entry->label.name);
    FOR_CHILDREN (other, map)
        if (bytes_equal(other->label.name, entry->label.name) && !earlier--)
            return other;
    return NULL;
}

static void compare(const char *path, const Node *old_value, const Node *new_value,
                    ExportComparison *comparison) {
    if (comparison->fields.count == MOST_FIELDS)
        return;
    if (!node_is(old_value, NODE_MAP) || !node_is(new_value, NODE_MAP) ||
        old_value->count + new_value->count > WIDEST_MAP) {
        FieldDifference field = {path, value_text(old_value), value_text(new_value)};
        if (!old_value || !new_value || strcmp(field.old_value, field.new_value) != 0)
            LIST_PUSH(comparison->fields, field);
        return;
    }
    const char *dot = *path ? "." : "";
    FOR_CHILDREN (entry, old_value)
        compare(lasting_printf("%s%s%.*s", path, dot, QUOTED(entry->label.name)), entry,
                counterpart(old_value, entry, new_value), comparison);
    FOR_CHILDREN (entry, new_value)
        if (!counterpart(new_value, entry, old_value))
            compare(lasting_printf("%s%s%.*s", path, dot, QUOTED(entry->label.name)), NULL, entry,
                    comparison);
}

void list_differing_fields(const Node *old_value, const Node *new_value,
                           ExportComparison *comparison) {
    compare("", old_value, new_value, comparison);
}
