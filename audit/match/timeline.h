/* Items in order of time, found by a key, a range of amounts and a span. It only says which items
 * are worth a look: it may give one that does not fit, and never misses one that does. */
#pragma once

#include "audit/model/blocks.h"
#include "audit/model/transaction.h"
#include "decoders/value/timestamp.h"

enum {
    MOST_KEYS = 2
};

/* Where one item is filed. */
typedef struct {
    uint64_t keys[MOST_KEYS];
    size_t count;
    double amount;
} Filing;

/* One way to file the items. The timeline builds an index for each that is asked for. */
typedef Filing Filer(const void *context, const void *item);

typedef struct {
    uint64_t time;          /* 0 if it has none, and so is within every span */
    uint64_t highest_block; /* of it and all before it */
    void *item;
} TimelineEntry;

typedef struct TimelineIndex TimelineIndex;

/* Zeroed but for the context, it is empty. */
typedef struct {
    const void *context; /* for its filers */
    LIST(TimelineEntry) entries;
    TimelineIndex *indexes;
} Timeline;

/* Items of one time come in the order of their addresses. */
void timeline_add(Timeline *timeline, void *item, TimeField time, uint64_t block);
/* After the last item, and before the first query. */
void timeline_sort(Timeline *timeline);
/* Frees the indexes, and so brings back what was dropped. */
void timeline_reset(Timeline *timeline);
void timeline_free(Timeline *timeline);

typedef enum {
    VISIT_NEXT,
    VISIT_STOP,
    /* No query by this filer need see it again. That is what keeps the work linear when many calls
     * look at many blocks. */
    VISIT_DROP,
} Visit;

typedef Visit TimelineVisitor(void *context, void *item);

typedef struct {
    Filer *filer;
    uint64_t key;
    Span span;
    double least; /* amount */
    double most;
    uint64_t lowest_block;
    size_t first_entry;
    bool is_backwards;
} TimelineQuery;

/* Items of one amount come in order of time. Returns whether the visitor stopped. */
bool timeline_visit(Timeline *timeline, const TimelineQuery *query, TimelineVisitor *visit,
                    void *context);
