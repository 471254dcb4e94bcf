#include "audit/diff/measures.h"

#include "decoders/value/text.h"

typedef enum {
    MEASURE_NAME,
    MEASURE_SYMBOL,
    MEASURE_DECIMALS,
    MEASURE_FEE,
    MEASURE_MINTING_ACCOUNT,
    MEASURE_MEMO_LIMIT,
    MEASURE_WINDOW,
    MEASURE_COUNT
} MeasureId;

static const Measure measures[MEASURE_COUNT] = {
    {"name", "name_changed", "the name", "icrc1:name"},
    {"symbol", "symbol_changed", "the symbol", "icrc1:symbol"},
    {"decimals", "decimals_changed", "the number of decimals", "icrc1:decimals"},
    {"fee", "fee_changed", "the fee in base units", "icrc1:fee"},
    {"minting_account", "minting_account_changed", "the minting account", NULL},
    {"memo_limit", "memo_limit_changed", "the memo limit in bytes", "icrc1:max_memo_length"},
    {"window", "window_changed", "the window", NULL},
};

static const char *number_text(NatField number) {
    return HAS(number) ? nat_text(number.value, lasting()) : NULL;
}

static void list_values(const LedgerState *state, const char *values[MEASURE_COUNT]) {
    values[MEASURE_NAME] = state->name;
    values[MEASURE_SYMBOL] = state->symbol;
    values[MEASURE_DECIMALS] = number_text(state->decimals);
    values[MEASURE_FEE] = number_text(state->fee);
    values[MEASURE_MINTING_ACCOUNT] = state->has_minting_account ? "none" : NULL;
    if (HAS(state->minting_account))
        values[MEASURE_MINTING_ACCOUNT] =
            lasting_printf("%s", account_text(&state->minting_account.value).text);
    values[MEASURE_MEMO_LIMIT] = number_text(state->memo_limit);
    values[MEASURE_WINDOW] =
        HAS(state->window) ? lasting_printf("%s", duration_text(state->window.value).text) : NULL;
}

/* Blocks, ledger.json, the state and the metadata may each show one and the same change. */
static bool is_reported(const ExportComparison *comparison, const char *kind, const char *value) {
    FOR_EACH (change, comparison->changes)
        if (strcmp(change->kind, kind) == 0 && change->value && strcmp(change->value, value) == 0)
            return true;
    return false;
}

static const char *visible(const char *text) {
    return *text ? text : "empty";
}

void measure_is_missing(const char *name, const char *subject, const char *advice,
                        ExportComparison *comparison) {
    comparison_fail(comparison,
                    (Change){"not_measured", .field = name, .block = NO_BLOCK, .before = "measured",
                             .now = "not measured"},
                    "%s was measured for OLD, and not for NEW; %s", subject, advice);
}

void measure_compare(const Measure *measure, const char *before, const char *now,
                     ExportComparison *comparison) {
    if (!before)
        comparison_leave_unchecked(comparison, measure->kind,
                                   lasting_printf("%s was not measured for %s", measure->subject,
                                                  now ? "OLD" : "either archive"));
    else if (!now)
        measure_is_missing(measure->name, measure->subject, "make NEW in the same way as OLD",
                           comparison);
    else if (strcmp(before, now) != 0 && !is_reported(comparison, measure->kind, now))
        comparison_add_failure(comparison, measure->subject,
                               (Change){measure->kind, .block = NO_BLOCK, .before = visible(before),
                                        .now = visible(now), .value = now});
}

/* False, after saying so, unless both sides have the list. */
static bool have_both(const Measure *list, bool has_old, bool has_new,
                      ExportComparison *comparison) {
    measure_compare(list, has_old ? "" : NULL, has_new ? "" : NULL, comparison);
    return has_old && has_new;
}

static bool claims(const LedgerState *state, Bytes standard) {
    FOR_EACH (name, state->standards)
        if (text_equal_ignoring_case(bytes_of_text(*name), standard))
            return true;
    return false;
}

static void add_note(ExportComparison *comparison, const char *kind, const char *field,
                     const char *message) {
    LIST_PUSH(comparison->changes,
              (Change){kind, .field = field, .block = NO_BLOCK, .message = message});
}

static void compare_standards(const LedgerState *old, const LedgerState *new,
                              ExportComparison *comparison) {
    FOR_EACH (name, old->standards)
        if (!claims(new, bytes_of_text(*name)))
            comparison_fail(comparison,
                            (Change){"standard_vanished", .field = *name, .block = NO_BLOCK,
                                     .before = "claimed", .now = "not claimed"},
                            "the ledger no longer claims %s", *name);
    FOR_EACH (name, new->standards)
        if (!claims(old, bytes_of_text(*name)))
            add_note(comparison, "standard_appeared", *name,
                     lasting_printf("the ledger now claims %s", *name));
}

/* A ledger's metadata by key. A key that it repeats has all its values, in order. */
typedef struct {
    LIST(MetadataEntry) entries;
    Dict by_key;
} Metadata;

static const MetadataEntry *metadata_find(const Metadata *metadata, const char *key) {
    size_t index = dict_get(&metadata->by_key, bytes_of_text(key));
    return index == DICT_MISSING ? NULL : &metadata->entries.items[index];
}

/* A logo is too long to show or to type, so its hash stands for it. */
static const char *in_brief(const char *value) {
    enum {
        LONGEST_SHOWN = 100
    };
    Bytes text = bytes_of_text(value);
    if (text.size <= LONGEST_SHOWN)
        return value;
    Hash hash = sha256(text);
    return lasting_printf("sha256:%s", hash_text(&hash).text);
}

static Metadata metadata_of(const LedgerState *state) {
    Metadata metadata = {0};
    FOR_EACH (entry, state->metadata) {
        size_t index = dict_get(&metadata.by_key, bytes_of_text(entry->key));
        if (index >= metadata.entries.count) {
            dict_put(&metadata.by_key, bytes_of_text(entry->key), metadata.entries.count);
            LIST_PUSH(metadata.entries,
                      (MetadataEntry){entry->key, entry->type, in_brief(entry->value)});
        } else {
            MetadataEntry *first = &metadata.entries.items[index];
            first->value = in_brief(lasting_printf("%s,%s", first->value, entry->value));
        }
    }
    return metadata;
}

static MeasureId measure_under(const char *key) {
    MeasureId id = 0;
    while (id < MEASURE_COUNT &&
           !(measures[id].metadata_key && strcmp(measures[id].metadata_key, key) == 0))
        id++;
    return id;
}

/* icrc103:max_take_value comes with ICRC-103. */
static bool came_with_a_standard(const char *key, const LedgerState *old, const LedgerState *new) {
    if (!bytes_start_with(bytes_of_text(key), BYTES("icrc")) || !old->has_standards)
        return false;
    const char *number = key + strlen("icrc");
    Bytes standard = bytes_of_text(lasting_printf("ICRC-%.*s", (int)strcspn(number, ":"), number));
    return claims(new, standard) && !claims(old, standard);
}

static const char *entry_in_words(const MetadataEntry *entry, bool with_type) {
    if (!entry)
        return "absent";
    return with_type ? lasting_printf("the %s %s", entry->type, entry->value)
                     : visible(entry->value);
}

/* One of the two may be NULL. */
static void report_entry(const char *key, const MetadataEntry *before, const MetadataEntry *now,
                         ExportComparison *comparison) {
    bool is_retyped = before && now && strcmp(before->type, now->type) != 0;
    comparison_add_failure(comparison, lasting_printf("the metadata %s", key),
                           (Change){"metadata_changed", .field = key, .block = NO_BLOCK,
                                    .before = entry_in_words(before, is_retyped),
                                    .now = entry_in_words(now, is_retyped),
                                    .value = now ? now->value : "absent"});
}

static void compare_entry(const MetadataEntry *before, const MetadataEntry *now,
                          ExportComparison *comparison) {
    MeasureId id = measure_under(before->key);
    bool has_same_type = now && strcmp(before->type, now->type) == 0;
    if (has_same_type && id < MEASURE_COUNT)
        measure_compare(&(Measure){.kind = measures[id].kind,
                                   .subject = lasting_printf("the metadata %s", before->key)},
                        before->value, now->value, comparison);
    else if (!has_same_type || strcmp(before->value, now->value) != 0)
        report_entry(before->key, before, now, comparison);
}

/* `values` are NEW's. */
static void compare_metadata(const LedgerState *old, const LedgerState *new,
                             const char *const *values, ExportComparison *comparison) {
    Metadata before = metadata_of(old);
    Metadata now = metadata_of(new);
    FOR_EACH (entry, before.entries)
        compare_entry(entry, metadata_find(&now, entry->key), comparison);
    FOR_EACH (entry, now.entries) {
        if (metadata_find(&before, entry->key))
            continue;
        MeasureId id = measure_under(entry->key);
        bool repeats_a_measure =
            id < MEASURE_COUNT && values[id] && strcmp(values[id], entry->value) == 0;
        if (repeats_a_measure || came_with_a_standard(entry->key, old, new))
            add_note(comparison, "metadata_appeared", entry->key,
                     lasting_printf("the metadata %s appeared, as %s", entry->key, entry->value));
        else
            report_entry(entry->key, NULL, entry, comparison);
    }
}

void measures_compare(const LedgerState *old, const LedgerState *new,
                      ExportComparison *comparison) {
    const char *before[MEASURE_COUNT];
    const char *now[MEASURE_COUNT];
    list_values(old, before);
    list_values(new, now);
    for (MeasureId id = 0; id < MEASURE_COUNT; id++)
        measure_compare(&measures[id], before[id], now[id], comparison);
    if (have_both(&(Measure){"standards", "standard_vanished", "the list of standards", NULL},
                  old->has_standards, new->has_standards, comparison))
        compare_standards(old, new, comparison);
    if (have_both(&(Measure){"metadata", "metadata_changed", "the metadata", NULL},
                  old->has_metadata, new->has_metadata, comparison))
        compare_metadata(old, new, now, comparison);
}
