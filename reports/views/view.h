/* How the result of one command is reported. It presents itself once, for every format. */
#pragma once

#include "decoders/json/json.h"
#include "reports/writers/writers.h"

/* All that results have in common is reported around this. Only the first two are required. */
typedef struct View {
    const Command *command;
    const char *(*conclude)(const Result *result); /* unless verification failed */
    const char *if_failed;                         /* what that means for the reader */
    void (*present)(const Result *result, Presenter *out);
    Table (*sheet)(const Result *result);     /* without columns, the checks take its place */
    Table (*decisions)(const Result *result); /* for settle --decisions */
    void (*check)(const Result *result, Checklist *list);
    void (*json_proof)(JsonWriter *json, const Result *result); /* before the assumptions */
    void (*json)(JsonWriter *json, const Result *result);
    /* With this, a document is a workpaper, whose proof is a part of its own. */
    void (*first_page)(const Result *result, Presenter *out);
    void (*measure)(const Result *result, Metrics *out); /* for a monitoring system */
    bool is_read_daily; /* so without --all, its text has of the proof and basis only the command */
    bool is_an_act;     /* so a brief ends with what was done, unless verification failed */
    bool has_no_checks; /* so it comes only as text or JSON */
} View;

extern const View reconcile_view;
extern const View find_view;
extern const View verify_view;
extern const View certificate_view;
extern const View show_view;
extern const View pack_view;
extern const View receipt_view;
extern const View settle_view;
extern const View balances_view;
extern const View books_view;
extern const View inspect_view;
extern const View diff_view;
extern const View corpus_view;
extern const View watch_view;

/* Of all that made verification fail; NULL after the last. */
const Problem *result_problem(const Result *result, size_t index);
const char *conclusion_of(const View *view, const Result *result);

/* The conclusion and the view, and then the proof and the basis. A failed proof comes first. */
void present_result(const View *view, const Result *result, Presenter *out);
