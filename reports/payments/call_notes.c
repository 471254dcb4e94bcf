#include "reports/payments/calls.h"

typedef struct {
    Account identifier;
    Account account;
} Owner;

static bool has_identifiers(const Facts *call) {
    return call->ledger->archive && !profile_shows_owners(call->ledger->archive->rules.profile);
}

static void note_owners(CallNotes *notes, const Facts *call) {
    Transaction asked = asked_of(call);
    for (const AccountField *party = asked.party; party < asked.party + PARTY_COUNT; party++) {
        if (!HAS(*party) || party->value.is_opaque)
            continue;
        Account identifier = account_identifier(&party->value);
        ((Owner *)row_set_obtain(&notes->owners, &identifier))->account = party->value;
    }
}

Spellings spellings_of(const CallNotes *notes, const Facts *call, const AccountField *party) {
    if (!HAS(*party) || !has_identifiers(call))
        return (Spellings){.account = *party};
    Account identifier = account_identifier(&party->value);
    const Owner *owner = row_set_find(&notes->owners, &identifier);
    if (!owner)
        return (Spellings){.account = *party};
    return (Spellings){{FIELD_PRESENT, owner->account}, {FIELD_PRESENT, identifier}};
}

static void note_finding(CallNotes *notes, const Finding *finding) {
    _Static_assert(FINDING_KIND_COUNT <= 32, "each kind has a bit");
    const Reconciliation *all = &notes->result->calls;
    FOR_EACH (id, finding->intents) {
        const Facts *call = facts_of_intent(all, journal_find(&all->input->journal, *id));
        if (!call)
            continue;
        notes->open_kinds[call - all->calls.items] |= UINT32_C(1) << finding->kind;
        if (HAS(finding->overpaid))
            notes->overpayments[call->payment - all->payments.items] = finding;
    }
}

bool call_has_finding(const CallNotes *notes, const Facts *call, FindingKind kind) {
    return notes->open_kinds[call - notes->result->calls.calls.items] >> kind & 1;
}

const Finding *overpayment_of(const CallNotes *notes, const Facts *call) {
    return notes->overpayments[call->payment - notes->result->calls.payments.items];
}

bool call_is_open(const ReconcileResult *result, const Judgement *judgement) {
    /* An archive that fails, or a fault that many share, is told of once. */
    return judgement->facts->verdict.ground != GROUND_UNVERIFIED &&
           !journal_shares_fault(&result->input.journal, judgement->facts->intent) &&
           judgement->action <= ACTION_DONE &&
           (judgement->action != ACTION_DONE || needs_a_person(judgement));
}

static void deal_cards(CallNotes *notes) {
    const ReconcileResult *result = notes->result;
    size_t count = 0;
    for (Action action = ACTION_ASK; action <= ACTION_DONE; action++)
        FOR_EACH (listed, result->listed)
            if ((*listed)->action == action && call_is_open(result, *listed))
                notes->has_card[*listed - result->calls.judgements.items] = count++ < MOST_CARDS;
}

const char *card_of(const CallNotes *notes, const Facts *call, Arena *arena) {
    ptrdiff_t number = call - notes->result->calls.calls.items;
    return notes->has_card[number] ? arena_printf(arena, "call-%td", number + 1) : NULL;
}

const CallNotes *call_notes(const ReconcileResult *result) {
    const Reconciliation *all = &result->calls;
    CallNotes notes = {result,
                       allocate(all->calls.count, sizeof *notes.open_kinds),
                       allocate(all->payments.count, sizeof(Finding *)),
                       allocate(all->calls.count, sizeof *notes.has_card),
                       {.key_size = ACCOUNT_KEY_BYTES, .row_size = sizeof(Owner)}};
    FOR_EACH (finding, result->base.findings)
        if (!finding->resolved)
            note_finding(&notes, finding);
    FOR_EACH (call, all->calls)
        if (has_identifiers(call))
            note_owners(&notes, call);
    deal_cards(&notes);
    return LASTING_COPY(notes);
}
