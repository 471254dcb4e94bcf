#include "audit/journal/words.h"

#include "audit/certificate/request_status.h"
#include "decoders/value/fields.h"
#include "decoders/value/text.h"

static const char *const kinds[] = {[OUTCOME_UNKNOWN] = "unknown",
                                    [OUTCOME_SUCCESS] = "paid",
                                    [OUTCOME_REFUSAL] = "refused",
                                    [OUTCOME_UNSENT] = "unsent"};

/* A success in any case of letters counts, but a refusal only as spelled: each errs away from
 * `absent`. */
Outcome outcome_of_answer(Bytes name) {
    static const char *const successes[] = {"Ok", "Duplicate", "TxDuplicate"};
    for (size_t i = 0; i < COUNT_OF(successes); i++)
        if (text_equal_ignoring_case(text_trim(name), bytes_of_text(successes[i])))
            return OUTCOME_SUCCESS;
    return is_one_of(name, ledger_errors) ? OUTCOME_REFUSAL : OUTCOME_UNKNOWN;
}

static bool read_kind(const char *name, Outcome *out) {
    for (*out = 0; *out < COUNT_OF(kinds); ++*out)
        if (text_equal_ignoring_case(text_trim(bytes_of_text(name)), bytes_of_text(kinds[*out])))
            return true;
    return false;
}

bool meanings_check(const Mapping *mapping, Error *error) {
    Outcome outcome = OUTCOME_UNKNOWN;
    FOR_EACH (meaning, mapping->meanings)
        if (!read_kind(meaning->text, &outcome))
            return FAIL(
                error,
                "--means %s=%s: expected unsent (it was never sent), refused (it was tried, "
                "and cannot have executed), unknown or paid",
                meaning->field, meaning->text);
    return true;
}

/* Without a canister's interface, Candid shows a variant's tag as the hash of its name. */
static const char *meaning_of_hash(const Mapping *mapping, Bytes word) {
    uint64_t hash = 0;
    Error is_none;
    if (!word.size || !is_digit(word.data[0]) || !u64_parse(word, &hash, &is_none))
        return NULL;
    FOR_EACH (meaning, mapping->meanings)
        if (strlen(meaning->field) > 1 && candid_field_id(bytes_of_text(meaning->field)) == hash)
            return meaning->text;
    return NULL;
}

bool meaning_given(const Mapping *mapping, Bytes word, Outcome *out) {
    const char *kind = meaning_of_hash(mapping, word);
    kind = kind ? kind : mapping_meaning(mapping, word);
    return kind && read_kind(kind, out);
}

bool word_calls_off(const Mapping *mapping, Bytes word) {
    static const char *const stems[] = {"cancel", "refund",   "revers", "manual",
                                        "resent", "supersed", "void",   "queued"};
    static const char *const successes[] = {"success", "succeeded", "paid", "completed"};
    Outcome given = OUTCOME_UNKNOWN;
    if (meaning_given(mapping, word, &given))
        return given == OUTCOME_UNSENT || given == OUTCOME_SUCCESS;
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (text_has_word(word, stems[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(successes); i++)
        if (text_equal_ignoring_case(word, bytes_of_text(successes[i])))
            return true;
    return false;
}

static bool says_unknown(Bytes word) {
    static const char *const spellings[] = {"timeout",  "timed out", "timed_out", "timed-out",
                                            "timedout", "time-out",  "time_out"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (text_has_word(word, spellings[i]))
            return true;
    return text_equal_ignoring_case(word, BYTES("unknown"));
}

bool word_says_failure(const Mapping *mapping, Bytes word) {
    Outcome given = OUTCOME_UNKNOWN;
    if (outcome_of_answer(word) != OUTCOME_UNKNOWN)
        return false;
    if (meaning_given(mapping, word, &given))
        return given == OUTCOME_REFUSAL;
    bool says_error = text_has_word(word, "error") || text_fits_pattern(word, BYTES("err*")) ||
                      text_has_word(word, " err");
    return !says_unknown(word) && (says_error || text_has_word(word, "fail"));
}

static Word explain(const Mapping *mapping, Bytes text) {
    Word word = {(const char *)text.data, .is_explained = true};
    if (meaning_given(mapping, text, &word.outcome))
        return word;
    word.outcome = outcome_of_answer(text);
    word.is_explained =
        word.outcome != OUTCOME_UNKNOWN || (says_unknown(text) && !word_calls_off(mapping, text));
    return word;
}

Word vocabulary_look_up(Vocabulary *vocabulary, Bytes word) {
    typedef struct {
        Bytes text;
        Word word;
    } Known;
    vocabulary->known.row_size = sizeof(Known);
    Known *known = row_set_find(&vocabulary->known, &word);
    if (!known) {
        Bytes kept = arena_copy(lasting(), word);
        known = row_set_obtain(&vocabulary->known, &kept);
        known->word = explain(vocabulary->mapping, kept);
    }
    return known->word;
}
