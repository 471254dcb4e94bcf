#include "reports/format.h"

#include "reports/html/html.h"
#include "reports/json/sections.h"
#include "reports/model/naming.h"
#include "reports/xlsx/xlsx.h"

const View *const views[] = {&reconcile_view, &find_view,  &verify_view,  &certificate_view,
                             &show_view,      &pack_view,  &receipt_view, &settle_view,
                             &balances_view,  &books_view, &inspect_view, &diff_view,
                             &corpus_view,    &watch_view, NULL};

const View *view_find(const char *name) {
    const View *const *view = views;
    while (*view && strcmp((*view)->command->usage.name, name) != 0)
        view++;
    return *view;
}

const View *view_of(const Usage *usage) {
    return usage->own_view ? usage->own_view : view_find(usage->name);
}

typedef struct {
    const Format *format;
    const View *view;
    const Result *result;
    Destination destination;
} Writing;

struct Format {
    const char *name;
    void (*write)(const Writing *writing);
    bool (*suits)(const View *view); /* NULL if it suits all */
};

static void write_text(const Writing *writing) {
    present_result(writing->view, writing->result, text_presenter(writing->destination));
}

static void write_html(const Writing *writing) {
    present_result(writing->view, writing->result, html_presenter(writing->destination.stream));
}

static void write_xlsx(const Writing *writing) {
    uint64_t certified = 0;
    FOR_EACH (ledger, writing->result->ledgers)
        certified = max_u64(certified, ledger->proof.history.certified_time.value);
    present_result(writing->view, writing->result,
                   xlsx_presenter(writing->destination.stream, certified));
}

static void write_json(const Writing *writing) {
    json_write_report(writing->destination.stream, writing->result, writing->view->json_proof,
                      writing->view->json);
}

static Checklist checks_of(const Writing *writing) {
    Checklist checks = {0};
    check_proofs(&checks, writing->result);
    if (writing->view->check)
        writing->view->check(writing->result, &checks);
    return checks;
}

static void write_junit(const Writing *writing) {
    Checklist checks = checks_of(writing);
    junit_write(writing->destination.stream, writing->result, &checks);
}

static Table sheet_of(const Writing *writing) {
    return writing->view->sheet ? writing->view->sheet(writing->result) : (Table){0};
}

static void write_csv(const Writing *writing) {
    Table table = sheet_of(writing);
    Checklist checks = table.columns ? (Checklist){0} : checks_of(writing);
    table = table.columns ? table_with_names(&table, &writing->result->settings.mapping.names)
                          : checklist_table(&checks);
    csv_write_table(writing->destination.stream, &table);
}

static void write_decisions(const Writing *writing) {
    Table table = writing->view->decisions(writing->result);
    table = table_with_names(&table, &writing->result->settings.mapping.names);
    csv_write_table(writing->destination.stream, &table);
}

static void write_openmetrics(const Writing *writing) {
    Metrics metrics = {0};
    writing->view->measure(writing->result, &metrics);
    openmetrics_write(writing->destination.stream, &metrics);
}

static bool has_metrics(const View *view) {
    return view->measure != NULL;
}

static bool has_checks(const View *view) {
    return !view->has_no_checks;
}

static bool has_decisions(const View *view) {
    return view->decisions != NULL;
}

static const Format formats[] = {
    {"text", write_text, NULL},
    {"json", write_json, NULL},
    {"csv", write_csv, has_checks},
    {"html", write_html, has_checks},
    {"junit", write_junit, has_checks},
    {"xlsx", write_xlsx, has_checks},
    {"decisions", write_decisions, has_decisions},
    {"openmetrics", write_openmetrics, has_metrics},
};

const char *format_names(const View *view) {
    Buffer names = {0};
    const char *last = formats[0].name;
    for (const Format *format = formats + 1; format < formats + COUNT_OF(formats); format++) {
        if (format->suits && !format->suits(view))
            continue;
        buffer_printf(&names, "%s%s", names.size ? ", " : "", last);
        last = format->name;
    }
    return lasting_printf("%s or %s", buffer_text(&names), last);
}

bool format_find(const char *name, const View *view, const Format **out, Error *error) {
    for (*out = formats; *out < formats + COUNT_OF(formats); ++*out)
        if (!name || strcmp(name, (*out)->name) == 0)
            return !(*out)->suits || (*out)->suits(view) ||
                   FAIL(error, "%s reports only as %s", view->command->usage.name,
                        format_names(view));
    return FAIL(error, "unknown format \"%s\"; expected %s", name, format_names(view));
}

const char *format_caveat(const char *name, const Result *result) {
    Writing writing = {.view = view_of(&result->command->usage), .result = result};
    if (!name || strcmp(name, "csv") != 0 || !sheet_of(&writing).columns)
        return NULL;
    bool leaves_out = result->settings.uncertified;
    Checklist checks = checks_of(&writing);
    FOR_EACH (check, checks)
        leaves_out |= check->state == CHECK_FAILED && !check->is_row;
    if (!leaves_out)
        return NULL;
    return lasting_printf("%s%s The CSV has only the rows, and the other formats say more.",
                          result->settings.uncertified ? "UNCERTIFIED. " : "",
                          conclusion_of(writing.view, result));
}

bool format_is_binary(const Format *format) {
    return format->write == write_xlsx;
}

static bool write_format(void *context, Error *error) {
    (void)error;
    const Writing *writing = context;
    writing->format->write(writing);
    return true;
}

bool format_write(const Format *format, const Result *result, Destination destination,
                  Error *error) {
    Writing writing = {format, view_of(&result->command->usage), result, destination};
    Heap heap = {0};
    bool ok = heap_run(&heap, write_format, &writing, error);
    heap_free(&heap);
    return ok;
}
