#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

static const Inspection *inspection_of(const Result *result) {
    return &((const InspectResult *)result)->inspection;
}

static const char *conclude(const Result *result) {
    size_t count = result->findings.count;
    uint64_t blocks = inspection_of(result)->census.counted;
    Buffer names = {0};
    if (!blocks && !count)
        return "The ledger has no block yet, so nothing was checked.";
    FOR_EACH (fit, inspection_of(result)->fits)
        if (!fit->objection)
            buffer_printf(&names, "%s%s", names.size ? ", " : "", fit->profile->name);
    return lasting_printf(
        "%s. Profiles that fit: %s.%s",
        count ? lasting_printf("The ledger departs from its standard: %zu finding%s", count,
                               plural(count))
              : lasting_printf("No block departs from the ledger's standard (%" PRIu64 " checked)",
                               blocks),
        names.size ? buffer_text(&names) : "none", ledgers_left_out(result->ledgers.items, 1));
}

static Table sheet(const Result *result) {
    static const TableColumn columns[] = {{"type", "Type", ROLE_FILTER},
                                          {"field", "Field", ROLE_PLAIN},
                                          {"blocks", "Blocks", ROLE_NUMBER},
                                          {"rate", "Rate", ROLE_NUMBER},
                                          {"kinds", "Holds", ROLE_WIDE}};
    const Census *census = &inspection_of(result)->census;
    Cells cells = {0};
    const CensusEntry **sorted = census_sorted(census);
    for (size_t i = 0; i < census->entries.count; i++) {
        const CensusEntry *entry = sorted[i];
        uint64_t of = entry->path ? census->entries.items[entry->type_entry].blocks[SIDE_OLD]
                                  : census->counted;
        LIST_PUSH(cells, cell_text(entry->type));
        LIST_PUSH(cells, cell_text(entry->path ? entry->path : "(all)"));
        LIST_PUSH(cells, cell_number(entry->blocks[SIDE_OLD]));
        LIST_PUSH(cells, (Cell){CELL_SHARE, .share = (double)entry->blocks[SIDE_OLD] / (double)of});
        LIST_PUSH(cells,
                  cell_text(entry->path ? lasting_printf(
                                              "%s%s", census_kinds_text(entry->kinds[SIDE_OLD]),
                                              entry->is_standard ? "" : ", which no standard knows")
                                        : NULL));
    }
    return (Table){COLUMNS(columns), census->entries.count, .rows = cells.items, .name = "fields"};
}

static const char *tally_in_words(const History *history, BlockTally blocks) {
    return lasting_printf("in %" PRIu64 " block%s, from block %s on", blocks.count,
                          plural(blocks.count), block_name(history, blocks.first).text);
}

static void present(const Result *result, Presenter *out) {
    const Inspection *inspection = inspection_of(result);
    const History *history = &result->ledgers.items[0].proof.history;
    SECTION(out, "%s",
            result_failed_verification(result) ? "What its blocks say, NOT PROVEN" : "Behaviour");
    FOR_EACH (usual, inspection->fees)
        SAY(out, "Fee", "%s, %s",
            in_words(cell_amount((SignedNat){.magnitude = usual->fee},
                                 &result->ledgers.items[0].archive.info)),
            tally_in_words(history, usual->blocks));
    FOR_EACH (usual, inspection->collectors)
        SAY(out, "Collector", "%s, %s",
            HAS(usual->collector)   ? in_words(cell_account(&usual->collector))
            : history->first_proven ? "none, unless one was appointed before the archive starts"
                                    : "none: fees are burned",
            tally_in_words(history, usual->blocks));
    SAY(out, "Stamps", "%" PRIu64 " of %" PRIu64 " blocks have one", inspection->stamped,
        inspection->census.counted);
    if (inspection->latecomer.delay)
        SAY(out, "Delay", "at most %s from stamp to block, in block %s",
            duration_text(inspection->latecomer.delay).text,
            block_name(history, inspection->latecomer.block).text);
    present_problems(out, &(Problems){0}, &inspection->replay.books->quirks);
    present_findings(out, result);
    if (inspection->fits.count)
        SECTION(out, "Profiles: none is applied unless you name it");
    FOR_EACH (fit, inspection->fits)
        WARN(out, fit->profile->name, fit->objection ? TONE_WAIT : TONE_NONE, "%s: %s",
             fit->objection ? "does not fit" : "fits", profile_evidence(inspection, fit));
    SECTION(out, "Block types and their fields");
    out->table(out, (Table[]){sheet(result)});
}

static void check(const Result *result, Checklist *list) {
    check_findings(list, &result->findings);
    if (!inspection_of(result)->census.counted)
        check_skip(list, "findings", "blocks", "there is no block");
}

const View inspect_view = {&inspect_command,
                           conclude,
                           "What follows is not proven.",
                           present,
                           sheet,
                           .check = check,
                           .json = json_inspection_section};
