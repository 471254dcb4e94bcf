#include "reports/json/procedures.h"

#include "reports/json/sections.h"

static void open_for(JsonWriter *json, const Ledger *ledger) {
    json_open_object(json, NULL);
    JSON_IF(ledger->has_canister, json_principal, json, "ledger", &ledger->canister);
}

void json_levels(JsonWriter *json, const Levels *levels) {
    json_signed(json, "lowest", levels->lowest);
    json_u64(json, "lowest_at", levels->lowest_at);
    json_signed(json, "average", levels->average);
}

static void write_allowances(JsonWriter *json, const Procedures *procedures) {
    json_open_array(json, "allowances");
    FOR_EACH (live, procedures->allowances) {
        open_for(json, live->ledger);
        json_allowance(json, live->allowance);
        json_close_object(json);
    }
    json_close_array(json);
    json_bool(json, "allowances_checked", !procedures->without_allowances);
}

static void write_block(JsonWriter *json, const char *key, const RoundTrip *trip,
                        const Movement *movement) {
    json_text(json, key, block_name(&trip->company->ledger->proof.history, movement->block).text);
}

static void write_leg(JsonWriter *json, const char *key, const RoundTrip *trip, const Leg *leg) {
    json_open_array(json, key);
    FOR_EACH (movement, leg->movements)
        write_block(json, NULL, trip, *movement);
    json_close_array(json);
}

static void write_round_trips(JsonWriter *json, const RoundTrips *trips) {
    json_open_array(json, "round_trips");
    FOR_EACH (trip, *trips) {
        const Movement *first = trip->in.movements.items[0];
        open_for(json, trip->company->ledger);
        json_account(json, "counterparty", &first->counterparty.value);
        write_block(json, "in_block", trip, first);
        write_block(json, "out_block", trip, trip->out.movements.items[0]);
        json_nat(json, "received", trip->in.sum);
        json_nat(json, "returned", trip->out.sum);
        write_leg(json, "in_blocks", trip, &trip->in);
        write_leg(json, "out_blocks", trip, &trip->out);
        json_close_object(json);
    }
    json_close_array(json);
    json_bool(json, "round_trips_checked", !trips->unchecked);
    if (trips->unchecked)
        json_text(json, "round_trips_caveat",
                  "An archive does not show all of the 7 days after the period.");
}

static void write_screening(JsonWriter *json, const Screening *screening) {
    json_hits(json, "screening", &screening->hits);
    json_open_object(json, "screened");
    json_count(json, "parties", screening->entries);
    json_count(json, "skipped_addresses", screening->listed.on_other_chains.count);
    json_count(json, "unreadable", screening->unreadable);
    json_close_object(json);
}

static void write_coverage(JsonWriter *json, const Liabilities *liabilities) {
    json_open_array(json, "coverage");
    FOR_EACH (coverage, liabilities->coverage) {
        open_for(json, coverage->ledger);
        json_signed(json, "held", coverage->held);
        json_nat(json, "owed", coverage->owed);
        json_signed(json, "surplus", coverage->surplus);
        json_count(json, "customers", coverage->customers);
        json_open_array(json, "negative_rows");
        FOR_EACH (row, liabilities->negative_rows) {
            if ((*row)->ledger != coverage->ledger)
                continue;
            json_open_object(json, NULL);
            json_count(json, "line", (*row)->line);
            json_signed(json, "balance", (*row)->balance);
            json_close_object(json);
        }
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_values(JsonWriter *json, const Prices *prices) {
    json_open_array(json, "closing_values");
    FOR_EACH (price, prices->of_tokens) {
        open_for(json, price->ledger);
        json_text(json, "price", decimal_text(price->price, lasting()));
        json_text(json, "currency", price->currency);
        json_text(json, "value", decimal_text(price->value, lasting()));
        json_close_object(json);
    }
    FOR_EACH (ledger, prices->unpriced) {
        open_for(json, *ledger);
        json_null(json, "value");
        json_close_object(json);
    }
    json_close_array(json);
    json_open_array(json, "total_values");
    FOR_EACH (total, prices->totals) {
        json_open_object(json, NULL);
        json_text(json, "currency", total->currency);
        json_text(json, "value", decimal_text(total->value, lasting()));
        json_bool(json, "complete", total->is_complete);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_earlier(JsonWriter *json, const Earlier *earlier) {
    json_open_array(json, "earlier");
    FOR_EACH (export, earlier->exports) {
        const Proof *proof = &export->old->proof;
        open_for(json, export->old);
        json_text(json, "path", export->path);
        json_bool(json, "unchanged", earlier_is_kept(export));
        JSON_IF(export->relation != RELATION_UNKNOWN, json_text, json, "relation",
                relation_name(export->relation));
        json_time(json, "as_of",
                  proof->history.defect ? (TimeField){0} : history_end(&proof->history));
        json_problem_list(json, "problems", &proof->problems);
        json_close_object(json);
    }
    json_close_array(json);
}

void json_procedures(JsonWriter *json, const Procedures *procedures) {
    write_allowances(json, procedures);
    write_round_trips(json, &procedures->round_trips);
    if (procedures->screening.path)
        write_screening(json, &procedures->screening);
    if (procedures->sample_size) {
        json_hits(json, "sample", &procedures->sample);
        json_count(json, "sampled_from", procedures->sample.found);
    }
    if (procedures->liabilities.rows.skipped.path)
        write_coverage(json, &procedures->liabilities);
    if (procedures->prices.path)
        write_values(json, &procedures->prices);
    if (procedures->earlier.exports.count)
        write_earlier(json, &procedures->earlier);
}
