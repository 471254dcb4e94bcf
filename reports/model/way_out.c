#include "reports/model/way_out.h"

#include "audit/commands/commands.h"
#include "decoders/value/text.h"

enum {
    MOST_BLOCKS_SPELLED_OUT = 3
};

typedef struct {
    const Request *request;
    const Reconciliation *all;
    const Facts *call;
    Arena *arena;
    WayOut way;
} Guide;

static Buffer start_command(const Request *request, bool has_archive) {
    static const Option shared[] = {OPTION_JOURNAL,     OPTION_PROFILE,         OPTION_SETTINGS,
                                    OPTION_ROOT_KEY,    OPTION_LEDGER,          OPTION_WINDOW,
                                    OPTION_MARGIN,      OPTION_MINTING_ACCOUNT, OPTION_REGISTER,
                                    OPTION_UNCERTIFIED, JOURNAL_OPTIONS,        OPTION_SETTLEMENTS,
                                    OPTION_NONE};
    Buffer command = {0};
    buffer_printf(&command, "icrc3-audit settle");
    request_append_options(request, shared, &command);
    if (!request->values[OPTION_SETTLEMENTS])
        shell_append_option(&command, "--settlements", "settlements.jsonl");
    FOR_EACH (archive, request_as_typed(request)->archives)
        if (has_archive)
            shell_append_option(&command, "--archive", *archive);
    return command;
}

static void add_step(Guide *guide, const char *condition, const char *decision,
                     const char *reason) {
    Buffer command = start_command(guide->request, guide->call->ledger->archive);
    shell_append_option(&command, "--intent", id_of(guide->call));
    buffer_printf(&command, " %s%s", decision,
                  guide->call->execution.record_is_contradicted ? " --supersede" : "");
    shell_append_option(&command, "--reason", reason);
    guide->way.items[guide->way.count++] = (Step){condition, arena_adopt(guide->arena, &command)};
}

/* Another intent's block can only be ruled out. */
static bool may_be_named(const Guide *guide, uint64_t id) {
    const Facts *call = guide->call;
    const KeptBlock *block = kept_block_of(guide->all, call, id);
    if (call->verdict.lookalike && call->verdict.lookalike->block == id)
        return true;
    return call->execution.fate != FATE_EXECUTED && block &&
           (!block->claimed_by || block->is_interchangeable);
}

static void add_block_steps(Guide *guide, const BlockIds *blocks) {
    const SettlementRecord *earlier = guide->call->records->settlement;
    Arena *arena = guide->arena;
    bool replaces = earlier && !earlier->is_proof && !guide->call->execution.record_is_contradicted;
    FOR_EACH (block, *blocks) {
        if (guide->way.count == MOST_BLOCKS_SPELLED_OUT || !may_be_named(guide, *block))
            continue;
        HashText name = block_name_for(guide->call, *block);
        add_step(guide, arena_printf(arena, "If block %s is this payment", name.text),
                 arena_printf(arena, "--outcome succeeded --block %s%s", name.text,
                              replaces ? " --supersede" : ""),
                 arena_printf(arena, "block %s is this payment", name.text));
    }
    const char *first =
        arena_printf(arena, "%s", block_name_for(guide->call, blocks->items[0]).text);
    add_step(guide, arena_printf(arena, "If block %s is another payment", first),
             arena_printf(arena, "--not-original %s", first),
             arena_printf(arena, "block %s is another payment", first));
    if (blocks->count > 1)
        add_step(guide, "If every block like it is another payment", "--not-original all",
                 "every block like it is another payment");
}

WayOut way_out_of(const Request *request, const Reconciliation *all, const Judgement *judgement,
                  Arena *arena) {
    const Facts *call = judgement->facts;
    Guide guide = {request, all, call, .arena = arena};
    Way way = way_of(judgement);
    if (!needs_a_person(judgement))
        return guide.way;
    if (call->resembling->blocks.count && way != WAY_OUTCOME)
        add_block_steps(&guide, &call->resembling->blocks);
    if (way == WAY_OUTCOME && call->verdict.status == STATUS_FOUND) {
        add_step(&guide, "To put the record right",
                 arena_printf(arena, "--outcome succeeded --block %s",
                              block_name_for(call, call->verdict.block).text),
                 "the proven history has it there");
    } else if (way == WAY_OUTCOME || judgement->doubt.kind == DOUBT_ENTRY_DISAGREES) {
        add_step(&guide, "If you find that it executed, with its result and your reason filled in",
                 call->intent->call.asked.operation ? "--outcome succeeded --block BLOCK"
                                                    : "--outcome succeeded --result JSON",
                 REASON_PLACEHOLDER);
        add_step(&guide, "If you find that it did not, with your reason filled in",
                 "--outcome failed", REASON_PLACEHOLDER);
    }
    if (way == WAY_UNPAID)
        add_step(&guide, "If this is a payment of its own, and goes without the block",
                 "--outcome failed", "its block is another payment's");
    return guide.way;
}

WayOut way_out_of_finding(const Request *request, const char *id, Arena *arena) {
    Buffer command = start_command(request, true);
    shell_append_option(&command, "--accept", id);
    shell_append_option(&command, "--reason", REASON_PLACEHOLDER);
    return (WayOut){
        {{"To close it as it is, with your reason filled in", arena_adopt(arena, &command)}}, 1};
}
