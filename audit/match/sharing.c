#include "audit/match/sharing.h"

typedef struct {
    const EqualCalls *equal;
    uint64_t
        senders[LIMIT_SHARED_BLOCKS];  /* for each block, a bit for each call that could be it */
    size_t owner[LIMIT_SHARED_BLOCKS]; /* or NOBODY */
    uint64_t tried;
} Sharing;

#define NOBODY SIZE_MAX

/* Gives the block to a call with a send to spare, moving other blocks aside if need be. */
static bool place(Sharing *sharing, size_t block) {
    const EqualCalls *equal = sharing->equal;
    for (size_t call = 0; call < equal->call_count; call++) {
        if (!((sharing->senders[block] & ~sharing->tried) >> call & 1))
            continue;
        size_t load = 0;
        sharing->tried |= UINT64_C(1) << call;
        for (size_t other = 0; other < equal->blocks.count; other++)
            load += sharing->owner[other] == call;
        bool has_room = load < equal->calls[call].open_sends;
        for (size_t other = 0; !has_room && other < equal->blocks.count; other++)
            has_room = sharing->owner[other] == call && place(sharing, other);
        if (has_room) {
            sharing->owner[block] = call;
            return true;
        }
    }
    return false;
}

/* Places each block that has no owner, or whose owner is `without`. */
static bool share_out(Sharing *sharing, size_t without) {
    for (size_t block = 0; block < sharing->equal->blocks.count; block++) {
        sharing->tried = without == NOBODY ? 0 : UINT64_C(1) << without;
        if (sharing->senders[block] && sharing->owner[block] == without && !place(sharing, block))
            return false;
    }
    return true;
}

static void share_exactly(const EqualCalls *equal, const Rules *rules, UnstampedSearch **owners) {
    Sharing sharing = {.equal = equal};
    uint64_t needed = 0;
    uint64_t involved = 0;
    for (size_t block = 0; block < equal->blocks.count; block++) {
        sharing.owner[block] = NOBODY;
        for (size_t call = 0; call < equal->call_count; call++)
            sharing.senders[block] |= (uint64_t)unstamped_could_send(&equal->calls[call], rules,
                                                                     equal->blocks.items[block])
                                      << call;
        involved |= sharing.senders[block];
    }
    /* With more blocks than sends, the journal is not complete after all. */
    if (!share_out(&sharing, NOBODY))
        return;
    for (size_t call = 0; call < equal->call_count; call++) {
        Sharing trial = sharing;
        needed |= (uint64_t)!share_out(&trial, call) << call;
    }
    /* A call's further block could be that of a call that is still open, if there is one. */
    bool is_all_known = needed == involved;
    for (size_t block = 0; block < equal->blocks.count; block++) {
        size_t call = sharing.owner[block];
        if (call == NOBODY || !(needed >> call & 1))
            continue;
        owners[block] = &equal->calls[call];
        needed &= is_all_known ? needed : ~(UINT64_C(1) << call);
    }
}

/* For any number: as many blocks as sends, which fit them in order. */
static bool pair_off(const EqualCalls *equal, const Rules *rules, UnstampedSearch **owners) {
    size_t block = 0;
    for (UnstampedSearch *call = equal->calls; call < equal->calls + equal->call_count; call++) {
        size_t sends = equal->call_count == 1 ? equal->blocks.count : call->open_sends;
        for (; sends; sends--, block++) {
            if (block == equal->blocks.count ||
                !unstamped_could_send(call, rules, equal->blocks.items[block]))
                return false;
            owners[block] = call;
        }
    }
    return block == equal->blocks.count;
}

void equal_calls_share(const EqualCalls *equal, const Rules *rules, UnstampedSearch **owners) {
    if (pair_off(equal, rules, owners))
        return;
    for (size_t block = 0; block < equal->blocks.count; block++)
        owners[block] = NULL;
    if (equal->call_count <= LIMIT_SHARED_CALLS && equal->blocks.count <= LIMIT_SHARED_BLOCKS)
        share_exactly(equal, rules, owners);
}
