#include "reports/model/way_out.h"

#include "audit/commands/commands.h"
#include "decoders/value/text.h"

enum {
    MOST_BLOCKS_SPELLED_OUT = 3
};

typedef struct {
    const Request *request;
    const Judgement *judgement;
    Arena *arena;
    WayOut way;
} Guide;

static void add_step(Guide *guide, const char *condition, const char *decision,
                     const char *reason) {
    static const Option shared[] = {
        OPTION_JOURNAL,     OPTION_PROFILE,  OPTION_SETTINGS, OPTION_ROOT_KEY,
        OPTION_LEDGER,      OPTION_WINDOW,   OPTION_MARGIN,   OPTION_MINTING_ACCOUNT,
        OPTION_UNCERTIFIED, JOURNAL_OPTIONS, OPTION_NONE};
    const char *log = guide->request->values[OPTION_SETTLEMENTS];
    Buffer command = {0};
    buffer_printf(&command, "icrc3-audit settle");
    request_append_options(guide->request, shared, &command);
    shell_append_option(&command, "--settlements", log ? log : "settlements.jsonl");
    FOR_EACH (archive, guide->request->archives)
        if (guide->judgement->ledger)
            shell_append_option(&command, "--archive", *archive);
    shell_append_option(&command, "--intent", judgement_id(guide->judgement));
    buffer_printf(&command, " %s%s", decision,
                  guide->judgement->is_contradicted ? " --supersede" : "");
    shell_append_option(&command, "--reason", reason);
    guide->way.items[guide->way.count++] = (Step){condition, arena_adopt(guide->arena, &command)};
}

static void add_block_steps(Guide *guide, const BlockIds *blocks) {
    const Judgement *judgement = guide->judgement;
    const SettlementRecord *earlier = judgement->settlement;
    Arena *arena = guide->arena;
    bool replaces = earlier && !earlier->is_proof && !judgement->is_contradicted;
    for (size_t i = 0;
         judgement->fate != FATE_EXECUTED && i < min_size(blocks->count, MOST_BLOCKS_SPELLED_OUT);
         i++)
        add_step(guide,
                 arena_printf(arena, "If block %" PRIu64 " is this payment", blocks->items[i]),
                 arena_printf(arena, "--outcome succeeded --block %" PRIu64 "%s", blocks->items[i],
                              replaces ? " --supersede" : ""),
                 arena_printf(arena, "block %" PRIu64 " is this payment", blocks->items[i]));
    const char *first = arena_printf(arena, "%" PRIu64, blocks->items[0]);
    add_step(guide, arena_printf(arena, "If block %s is another payment", first),
             arena_printf(arena, "--not-original %s", first),
             arena_printf(arena, "block %s is another payment", first));
    if (blocks->count > 1)
        add_step(guide, "If every block like it is another payment", "--not-original all",
                 "every block like it is another payment");
}

WayOut way_out_of(const Request *request, const Judgement *judgement, Arena *arena) {
    Guide guide = {request, judgement, .arena = arena};
    const Doubt *doubt = judgement->doubt;
    if (!doubt)
        return guide.way;
    if (doubt->way == WAY_BLOCKS && doubt->blocks.count && !doubt->may_pass)
        add_block_steps(&guide, &doubt->blocks);
    if (doubt->way == WAY_OUTCOME && judgement->verdict->status == STATUS_FOUND) {
        add_step(
            &guide, "To put the record right",
            arena_printf(arena, "--outcome succeeded --block %" PRIu64, judgement->verdict->block),
            "the proven history has it there");
    } else if (doubt->way == WAY_OUTCOME) {
        add_step(&guide, "If you find that it executed, with its result and your reason filled in",
                 judgement->intent->call.asked.operation ? "--outcome succeeded --block BLOCK"
                                                         : "--outcome succeeded --result JSON",
                 REASON_PLACEHOLDER);
        add_step(&guide, "If you find that it did not, with your reason filled in",
                 "--outcome failed", REASON_PLACEHOLDER);
    }
    if (doubt->way == WAY_UNPAID)
        add_step(&guide, "If this is a payment of its own, and goes without the block",
                 "--outcome failed", "its block is another payment's");
    return guide.way;
}
