#include "decoders/value/text.h"
#include "reports/json/sections.h"
#include "reports/views/parts.h"
#include "reports/views/view.h"

static const Inspection *inspection_of(const Result *result) {
    return &((const InspectResult *)result)->inspection;
}

static const char *conformance_in_words(const Result *result) {
    const Inspection *inspection = inspection_of(result);
    uint64_t blocks = inspection->census.counted;
    bool has_odd_tip = false;
    FOR_EACH (finding, result->findings)
        has_odd_tip |= finding->kind == FINDING_NONSTANDARD_TIP;
    if (!result->findings.count)
        return lasting_printf("No block departs from the ledger's standard (%" PRIu64 " checked)",
                              blocks);
    if (!inspection->departing)
        return "The ledger departs from its standard in its tip, and in no block";
    return lasting_printf("The ledger departs from its standard in %s%" PRIu64 " of %" PRIu64
                          " blocks",
                          has_odd_tip ? "its tip, and in " : "", inspection->departing, blocks);
}

static const char *profile_advice(const Result *result) {
    const Profile *profile = inspection_of(result)->suggestion;
    const Ledger *ledger = &result->ledgers.items[0];
    if (!profile)
        return "No profile fits it";
    if (!profile->is_named)
        return "It looks like no ledger that has a profile, so give its --window instead";
    if (ledger->known || !profile_shows_owners(profile))
        return lasting_printf("It has the profile %s, with no option", profile->name);
    return lasting_printf("It looks like a %s ledger; if it is one, use --profile %s",
                          profile->name, profile->name);
}

static const char *conclude(const Result *result) {
    if (!inspection_of(result)->census.counted && !result->findings.count)
        return "The ledger has no block yet, so nothing was checked.";
    return lasting_printf("%s. %s.%s", conformance_in_words(result), profile_advice(result),
                          ledgers_left_out(result->ledgers.items, 1));
}

static void present_readers(const Inspection *inspection, Presenter *out) {
    if (inspection->readers.count)
        SECTION(out, "Other programs, by the log's form alone");
    FOR_EACH (known, inspection->readers) {
        const char *answer = known->obstacle.why ? "could not read it" : "could read it";
        WARN(out, NULL, known->obstacle.why ? TONE_WAIT : TONE_NONE, "%s %s: %s.",
             known->reader->title, known->obstacle.depends_on_version ? "may not read it" : answer,
             readability_reason(known));
    }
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
    const char *nobody = history->first_proven
                             ? "none, unless one was appointed before the archive starts"
                             : "none: fees are burned";
    FOR_EACH (usual, inspection->collectors)
        SAY(out, "Collector", "%s, %s",
            HAS(usual->collector) ? in_words(cell_account(&usual->collector)) : nobody,
            tally_in_words(history, usual->blocks));
    SAY(out, "Stamps", "%" PRIu64 " of %" PRIu64 " blocks have one%s",
        inspection->stamped + inspection->self_stamped, inspection->census.counted,
        inspection->self_stamped
            ? lasting_printf("; in %" PRIu64 " it is the block's own time, so the ledger may have "
                             "set it, and %" PRIu64 " are surely a caller's",
                             inspection->self_stamped, inspection->stamped)
            : "");
    if (inspection->latecomer.delay)
        SAY(out, "Delay", "at most %s from stamp to block, in block %s",
            duration_text(inspection->latecomer.delay).text,
            block_name(history, inspection->latecomer.block).text);
    present_problems(out, &(Problems){0}, &inspection->replay.books->quirks);
    present_findings(out, result);
    present_readers(inspection, out);
    if (inspection->fits.count)
        SECTION(out, "Profiles: that one fits does not make it apply");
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
