/* --complete: each candidate was made by some send in the journal, and no send made two. A call
 * executed if the blocks cannot all be shared out without it. That is bipartite matching. */
#include "audit/match/candidates.h"

typedef struct {
    const Crowd *crowd;
    uint64_t senders[LIMIT_CROWD_BLOCKS]; /* for each block, a bit for each call that could be it */
    size_t owner[LIMIT_CROWD_BLOCKS];     /* or NOBODY */
    uint64_t tried;
} Sharing;

#define NOBODY SIZE_MAX

/* Gives the block to a call with a send to spare, moving other blocks aside if need be. */
static bool place(Sharing *sharing, size_t block) {
    const Crowd *crowd = sharing->crowd;
    for (size_t call = 0; call < crowd->call_count; call++) {
        if (!((sharing->senders[block] & ~sharing->tried) >> call & 1))
            continue;
        size_t load = 0;
        sharing->tried |= UINT64_C(1) << call;
        for (size_t other = 0; other < crowd->blocks.count; other++)
            load += sharing->owner[other] == call;
        bool has_room = load < crowd->calls[call].open_sends;
        for (size_t other = 0; !has_room && other < crowd->blocks.count; other++)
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
    for (size_t block = 0; block < sharing->crowd->blocks.count; block++) {
        sharing->tried = without == NOBODY ? 0 : UINT64_C(1) << without;
        if (sharing->senders[block] && sharing->owner[block] == without && !place(sharing, block))
            return false;
    }
    return true;
}

static void share_exactly(const Crowd *crowd, const Rules *rules, LooseCall **owners) {
    Sharing sharing = {.crowd = crowd};
    uint64_t needed = 0;
    uint64_t involved = 0;
    for (size_t block = 0; block < crowd->blocks.count; block++) {
        sharing.owner[block] = NOBODY;
        for (size_t call = 0; call < crowd->call_count; call++)
            sharing.senders[block] |=
                (uint64_t)call_could_send(&crowd->calls[call], rules, crowd->blocks.items[block])
                << call;
        involved |= sharing.senders[block];
    }
    /* With more blocks than sends, the journal is not complete after all. */
    if (!share_out(&sharing, NOBODY))
        return;
    for (size_t call = 0; call < crowd->call_count; call++) {
        Sharing trial = sharing;
        needed |= (uint64_t)!share_out(&trial, call) << call;
    }
    /* A call's further block could be that of a call that is still open, if there is one. */
    bool is_all_known = needed == involved;
    for (size_t block = 0; block < crowd->blocks.count; block++) {
        size_t call = sharing.owner[block];
        if (call == NOBODY || !(needed >> call & 1))
            continue;
        owners[block] = &crowd->calls[call];
        needed &= is_all_known ? needed : ~(UINT64_C(1) << call);
    }
}

/* For a crowd of any size: as many blocks as sends, which fit them in order. */
static bool pair_off(const Crowd *crowd, const Rules *rules, LooseCall **owners) {
    size_t block = 0;
    for (LooseCall *call = crowd->calls; call < crowd->calls + crowd->call_count; call++) {
        size_t sends = crowd->call_count == 1 ? crowd->blocks.count : call->open_sends;
        for (; sends; sends--, block++) {
            if (block == crowd->blocks.count ||
                !call_could_send(call, rules, crowd->blocks.items[block]))
                return false;
            owners[block] = call;
        }
    }
    return block == crowd->blocks.count;
}

void crowd_share(const Crowd *crowd, const Rules *rules, LooseCall **owners) {
    if (pair_off(crowd, rules, owners))
        return;
    for (size_t block = 0; block < crowd->blocks.count; block++)
        owners[block] = NULL;
    if (crowd->call_count <= LIMIT_CROWD_CALLS && crowd->blocks.count <= LIMIT_CROWD_BLOCKS)
        share_exactly(crowd, rules, owners);
}
