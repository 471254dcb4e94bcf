/* Looks for what resembles each call, one pair of accounts at a time. */
#include "audit/payments/neighbours.h"
#include "audit/payments/steps.h"

typedef struct {
    Neighbours neighbours;
    Findings *findings;
    Arena scratch;

    /* Of the call at hand. */
    const LedgerCall *call;
    BlockIds blocks;
    const LedgerCall *other;
    Resemblance rule;
} Looker;

static bool note_block(Looker *looker, const Sighting *block, Resemblance rule) {
    const Search *search = looker->call->judgement->search;
    if (!rule || search_rules_out(search, block->id))
        return false;
    FOR_EACH (known, looker->blocks)
        if (*known == block->id)
            return false;
    looker->rule = looker->blocks.count ? looker->rule : rule;
    LIST_PUSH(looker->blocks, block->id);
    return looker->blocks.count >= LIMIT_LISTED_PER_KIND;
}

static Resemblance resemblance_to(Looker *looker, const Outline *other, bool is_block) {
    arena_clear(&looker->scratch);
    return resemblance_of(&looker->call->subject, other, is_block, &looker->scratch);
}

static bool visit_block(void *context, size_t index) {
    Looker *looker = context;
    const Sighting *block = looker->neighbours.blocks[index];
    return note_block(looker, block, resemblance_to(looker, &block->outline, true));
}

static Span while_unknown(const Subject *call) {
    uint64_t stamp = call->outline.stamp.value;
    return (Span){time_minus(stamp, FUTURE_DRIFT), time_plus(stamp, call->window)};
}

/* A block with the call's own stamp is looked at apart. */
static bool visit_block_while_unknown(void *context, size_t index) {
    Looker *looker = context;
    const Subject *call = &looker->call->subject;
    const Sighting *block = looker->neighbours.blocks[index];
    TimeField time = block->outline.time;
    return (!HAS(time) || span_holds(while_unknown(call), time.value)) &&
           !same_time(block->outline.stamp, call->outline.stamp) &&
           resemblance_to(looker, &block->outline, true) == RESEMBLES_AMOUNT &&
           note_block(looker, block, RESEMBLES_AMOUNT);
}

/* A respelling is known to be the call, and so is reported as executed_twice. */
static bool visit_block_with_stamp(void *context, size_t index) {
    Looker *looker = context;
    const Sighting *block = looker->neighbours.blocks[index];
    return !ids_contain(&looker->call->judgement->search->respellings, block->id) &&
           note_block(looker, block, RESEMBLES_AMOUNT);
}

static size_t first_not_ruled_out(const Looker *looker) {
    uint64_t below = looker->call->judgement->search->rulings->ruled_out_below;
    size_t low = 0;
    for (size_t high = looker->neighbours.block_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (looker->neighbours.blocks[middle]->id < below)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void report_blocks(Looker *looker, const char *meaning) {
    Judgement *judgement = looker->call->judgement;
    BlockIds blocks = looker->blocks;
    if (!blocks.count)
        return;
    uint64_t first = blocks.items[0];
    looker->blocks = (BlockIds){0};
    LIST_SORT(blocks, compare_ids);
    Finding *finding =
        finding_add(looker->findings, FINDING_POSSIBLE_REPEAT,
                    "block %" PRIu64 " is no intent's, but has %s of %s: %s", first,
                    resemblance_in_words(looker->rule), judgement_id(judgement), meaning);
    FOR_EACH (id, blocks)
        finding_add_block(finding_about(judgement, finding), *id);
    finding->resolved = judgement->recovery && judgement->recovery->is_whole && blocks.count == 1 &&
                        count_executions(judgement) == 1;
    const History *history = &judgement->ledger->proof.history;
    if (!finding->resolved)
        judgement_doubt(
            judgement,
            (Doubt){lasting_printf("block %" PRIu64 " may be this payment%s", first,
                                   judgement->fate == FATE_EXECUTED
                                       ? " again; if it is, add it to the journal as a send or an "
                                         "attempt with that block, and if not, say so with settle"
                                       : "; say with settle whether it is"),
                    WAY_BLOCKS, blocks,
                    .may_pass = blocks.items[0] >= history->log_length && !history->defect});
}

static void look_for_blocks(Looker *looker) {
    const Judgement *judgement = looker->call->judgement;
    const Subject *call = &looker->call->subject;
    Neighbours *neighbours = &looker->neighbours;
    size_t first = first_not_ruled_out(looker);
    if (judgement->fate != FATE_EXECUTED) {
        if (HAS(call->outline.stamp) || !judgement->verdict->suspect)
            neighbours_visit(neighbours, looker->call, NEIGHBOUR_BLOCK, first, ALL_TIME,
                             visit_block, looker);
        report_blocks(looker,
                      "it may have been paid by other means, or the journal's entry is wrong");
        return;
    }
    looker->rule = RESEMBLES_AMOUNT;
    if (judgement->search->further)
        LIST_APPEND(looker->blocks, *judgement->search->further);
    neighbours_visit_stamp(neighbours, looker->call, first, visit_block_with_stamp, looker);
    if (HAS(call->outline.stamp) && fate_by_answers(judgement->intent) != FATE_EXECUTED) {
        LedgerCall by_amount_alone = *looker->call;
        by_amount_alone.subject.has_unique_memos = true; /* so that other memos are not looked at */
        neighbours_visit(neighbours, &by_amount_alone, NEIGHBOUR_BLOCK, first, while_unknown(call),
                         visit_block_while_unknown, looker);
    }
    report_blocks(looker, "it may have been paid again while its outcome was unknown");
}

static bool visit_intent(void *context, size_t index) {
    Looker *looker = context;
    const Judgement *judgement = looker->call->judgement;
    const LedgerCall *other = &looker->neighbours.calls[index];
    uint64_t block = judgement_block(other->judgement);
    /* That one block is not this call leaves open whether it is a retry's. */
    if (other->judgement->first_attempt == judgement->first_attempt ||
        block < judgement->search->rulings->ruled_out_below)
        return false;
    looker->rule = resemblance_to(looker, &other->subject.outline, false);
    looker->other = looker->rule ? other : NULL;
    return looker->other;
}

/* Of unpaid calls that resemble each other, the last may be sent, so only later ones count. */
static void look_for_retries(Looker *looker, size_t index) {
    Judgement *judgement = looker->call->judgement;
    for (NeighbourKind kind = NEIGHBOUR_PAID; kind <= NEIGHBOUR_UNPAID; kind++) {
        if (!neighbours_visit(&looker->neighbours, looker->call, kind,
                              kind == NEIGHBOUR_UNPAID ? index + 1 : 0, ALL_TIME, visit_intent,
                              looker))
            continue;
        const Judgement *other = looker->other->judgement;
        Finding *finding = finding_add(
            looker->findings, FINDING_POSSIBLE_RETRY,
            "%s has %s of %s, and nothing says that they are two payments", judgement_id(other),
            resemblance_in_words(looker->rule), judgement_id(judgement));
        finding_add_intent(finding_about(judgement, finding), other);
        finding_add_block(finding, judgement_block(other));
        judgement_doubt(judgement,
                        (Doubt){lasting_printf("%s may be another attempt at this payment; give "
                                               "the two one key if it is, and each its own if not",
                                               judgement_id(other)),
                                WAY_KEY, .other = other});
        return;
    }
}

/* They resemble each other, so the earlier must be within the later one's reach too. */
static bool visit_second_payment(void *context, size_t index) {
    Looker *looker = context;
    const LedgerCall *other = &looker->neighbours.calls[index];
    if (!visit_intent(context, index) || looker->rule == RESEMBLES_NEAR_AMOUNT)
        return false;
    Resemblance back =
        resemblance_of(&other->subject, &looker->call->subject.outline, false, &looker->scratch);
    return back && back != RESEMBLES_NEAR_AMOUNT;
}

typedef struct {
    uint64_t amount;
    size_t finding; /* its index, plus 1 */
    size_t standing;
} Suspicion;

static void add_to_suspicion(Findings *findings, Suspicion *suspicion, const Judgement *judgement) {
    Finding *finding = &findings->items[suspicion->finding - 1];
    finding_add_block(finding_about(judgement, finding), judgement_block(judgement));
    suspicion->standing += !judgement->recovery || !judgement->recovery->is_whole;
    finding->resolved = suspicion->standing <= 1;
}

/* One finding for each amount. */
static void look_for_second_payments(Looker *looker) {
    Neighbours *neighbours = &looker->neighbours;
    RowSet by_amount = {.key_size = sizeof(uint64_t), .row_size = sizeof(Suspicion)};
    bool *is_involved = allocate(neighbours->call_count, sizeof *is_involved);
    for (size_t i = 0; i < neighbours->call_count; i++) {
        const Judgement *judgement = (looker->call = &neighbours->calls[i])->judgement;
        const Subject *call = &looker->call->subject;
        Span reach = {0, HAS(call->outline.time) && !call->owns_memo
                             ? time_plus(call->outline.time.value, max_u64(LOOK_BACK, call->window))
                             : UINT64_MAX};
        if (neighbours->kinds[i] == NEIGHBOUR_PAID &&
            fate_by_answers(judgement->intent) != FATE_EXECUTED &&
            judgement->intent->call.asked.operation != OPERATION_APPROVE &&
            neighbours_visit(neighbours, looker->call, NEIGHBOUR_PAID, i + 1, reach,
                             visit_second_payment, looker)) {
            Suspicion *suspicion =
                row_set_obtain(&by_amount, &(uint64_t){nat_hash(call->outline.amount)});
            is_involved[i] = is_involved[looker->other - neighbours->calls] = true;
            if (!suspicion->finding)
                finding_add(looker->findings, FINDING_POSSIBLY_PAID_TWICE,
                            "%s got no answer, and both it and %s, which has %s of it, executed; "
                            "give them one key if they are one payment, and each its own if not",
                            judgement_id(judgement), judgement_id(looker->other->judgement),
                            resemblance_in_words(looker->rule));
            suspicion->finding = suspicion->finding ? suspicion->finding : looker->findings->count;
        }
        Suspicion *suspicion =
            is_involved[i] ? row_set_find(&by_amount, &(uint64_t){nat_hash(call->outline.amount)})
                           : NULL;
        if (suspicion)
            add_to_suspicion(looker->findings, suspicion, judgement);
    }
    release(is_involved);
    row_set_clear(&by_amount);
}

static NeighbourKind kind_of(const Judgement *judgement) {
    if (judgement->fate == FATE_EXECUTED && !judgement->rival &&
        judgement_block(judgement) != NO_BLOCK)
        return NEIGHBOUR_PAID;
    return judgement->first_attempt->never_executed ? NEIGHBOUR_UNPAID : NEIGHBOUR_OPEN;
}

static void look_between_two_accounts(Looker *looker) {
    Neighbours *neighbours = &looker->neighbours;
    for (size_t i = 0; i < neighbours->call_count; i++)
        neighbours->kinds[i] = kind_of(neighbours->calls[i].judgement);
    neighbours_file(neighbours);
    for (size_t i = 0; i < neighbours->call_count; i++) {
        looker->call = &neighbours->calls[i];
        look_for_blocks(looker);
        if (neighbours->kinds[i] == NEIGHBOUR_UNPAID)
            look_for_retries(looker, i);
    }
    if (neighbours->call_count > 1)
        look_for_second_payments(looker);
    neighbours_clear(neighbours);
}

typedef struct {
    uint64_t parties;
    uint64_t time;
    Judgement *judgement;
} CallPlace;

static int compare_places(const void *left, const void *right) {
    const CallPlace *a = left;
    const CallPlace *b = right;
    int order = compare_u64(a->parties, b->parties);
    order = order ? order : compare_u64(a->time, b->time);
    return order ? order : (a->judgement > b->judgement) - (a->judgement < b->judgement);
}

static int compare_sightings(const void *left, const void *right) {
    const Sighting *a = *(const Sighting *const *)left;
    const Sighting *b = *(const Sighting *const *)right;
    int order = compare_u64(a->outline.parties, b->outline.parties);
    return order ? order : compare_u64(a->id, b->id);
}

void find_repeats(Judgements *judgements, const Ledger *ledger, Findings *findings) {
    LIST(CallPlace) places = {0};
    LIST(const Sighting *) blocks = {0};
    FOR_EACH (judgement, *judgements)
        if (judgement->ledger == ledger && judgement->search)
            LIST_PUSH(places, (CallPlace){outline_of_call(judgement).parties,
                                          intent_time(judgement->intent).value, judgement});
    if (!places.count)
        return;
    FOR_EACH (block, places.items[0].judgement->matcher->sightings)
        if (!block->claimed_by)
            LIST_PUSH(blocks, block);
    LIST_SORT(places, compare_places);
    LIST_SORT(blocks, compare_sightings);
    Habits habits = habits_on(judgements, ledger);
    Looker looker = {.neighbours.kinds = allocate(places.count, sizeof(NeighbourKind)),
                     .findings = findings};
    Neighbours *neighbours = &looker.neighbours;
    LIST(LedgerCall) calls = {0};
    for (size_t call = 0, block = 0; call < places.count;) {
        uint64_t parties = places.items[call].parties;
        for (calls.count = 0; call < places.count && places.items[call].parties == parties;
             call++) {
            Judgement *judgement = places.items[call].judgement;
            LIST_PUSH(calls, (LedgerCall){subject_of(judgement, &habits), judgement});
        }
        neighbours->calls = calls.items;
        neighbours->call_count = calls.count;
        while (block < blocks.count && blocks.items[block]->outline.parties < parties)
            block++;
        neighbours->blocks = block < blocks.count ? &blocks.items[block] : NULL;
        for (neighbours->block_count = 0;
             block < blocks.count && blocks.items[block]->outline.parties == parties; block++)
            neighbours->block_count++;
        look_between_two_accounts(&looker);
    }
    row_set_clear(&habits.memo_uses);
    release(places.items);
    release(calls.items);
    release((void *)blocks.items);
}
