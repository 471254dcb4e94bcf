/* Finds the blocks, or the intents, that a rule of resemblance.h ties to a call, without looking at
 * the others. It only makes that faster: each search gives what trying every item would. */
#pragma once

#include "audit/match/timeline.h"
#include "audit/rules/resemblance.h"

typedef Outline Outliner(const void *context, const void *item);

/* Made by outline_index_start, it must stay where it is. */
typedef struct {
    Timeline timeline;
    Outliner *outline;
    const void *context;
    bool is_of_intents;
    bool has_anybody; /* as some item's payer or payee */
    unsigned kinds;   /* of intents: a bit for each that there is */
    Arena *scratch;
} OutlineIndex;

void outline_index_start(OutlineIndex *index, Outliner *outline, const void *context,
                         bool is_of_intents);
void outline_index_add(OutlineIndex *index, void *item, uint64_t block);
/* After the last item. */
void outline_index_sort(OutlineIndex *index);
void outline_index_free(OutlineIndex *index);

typedef struct {
    void *item;
    Resemblance rule;
    TimeField time;
    bool has_the_memo;
} Resembler;

typedef struct {
    const OutlinedCall *call;
    bool (*counts)(const void *context, const void *item); /* else it is passed over */
    const void *context;
    uint64_t lowest_block; /* no item below it counts */
    size_t first_entry;    /* of the timeline */
    size_t enough; /* there may be more if it finds this many; the nearest are tried first */
    LIST(Resembler) found; /* added to; some may be there twice */
} OutlineSearch;

/* By block_resembles or intent_resembles. */
void find_resembling(OutlineIndex *index, OutlineSearch *search);
/* By block_may_repeat. */
void find_repeating_blocks(OutlineIndex *index, OutlineSearch *search, bool heard_of_success);
/* By intent_may_repeat. */
void find_repeating_intents(OutlineIndex *index, OutlineSearch *search);
