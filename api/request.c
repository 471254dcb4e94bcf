/* The public header's way to run any command. */
#include "api/job.h"
#include "api/publish.h"
#include "audit/commands/commands.h"

struct icrc3_request {
    Heap heap;
    Request request;
    bool has_failed; /* it lacks something that the caller gave, so it must not run */
};

static bool make_request(void *object, const void *name, Error *error) {
    const View *view = name ? view_find(name) : NULL;
    ((icrc3_request *)object)->request.usage = view ? &view->command->usage : NULL;
    return view || FAIL(error, "unknown command \"%s\"", name ? (const char *)name : "");
}

bool icrc3_request_new(const char *command, icrc3_request **request, icrc3_error *error) {
    *request = publish_object(sizeof **request, make_request, command, error);
    return *request != NULL;
}

typedef struct {
    Request *request;
    const char *name;
    const char *value;
} Setting;

static const char *own_copy(const char *text) {
    return text ? lasting_printf("%s", text) : NULL;
}

static bool set(void *context, Error *error) {
    const Setting *setting = context;
    Request *request = setting->request;
    Option option = OPTION_NONE;
    if (setting->name)
        return usage_find(request->usage, bytes_of_text(lasting_printf("--%s", setting->name)),
                          &option, error) &&
               request_set(request, option, own_copy(setting->value), error);
    if (setting->value)
        request_add_operand(request, own_copy(setting->value));
    return setting->value || FAIL(error, "an operand cannot be NULL");
}

bool icrc3_request_set(icrc3_request *request, const char *option, const char *value,
                       icrc3_error *error) {
    Error cause;
    bool ok = heap_run(&request->heap, set, &(Setting){&request->request, option, value}, &cause);
    request->has_failed |= !ok;
    return publish_outcome(ok, &cause, error);
}

void icrc3_request_free(icrc3_request *request) {
    publish_free(request);
}

/* The report may outlive the request, so it gets a copy. */
static bool run(void *object, const void *given, Error *error) {
    const Request *original = &((const icrc3_request *)given)->request;
    if (((const icrc3_request *)given)->has_failed)
        return FAIL(error, "an option of this request could not be set; make a new one");
    Request *copy = allocate(1, sizeof *copy);
    copy->usage = original->usage;
    for (Option option = OPTION_NONE; option < OPTION_COUNT; option++) {
        copy->values[option] = own_copy(original->values[option]);
        FOR_VALUES (value, original, option)
            LIST_PUSH(copy->repeats[option], own_copy(*value));
    }
    FOR_EACH (operand, original->operands)
        LIST_PUSH(copy->operands, own_copy(*operand));
    FOR_EACH (archive, original->archives)
        LIST_PUSH(copy->archives, own_copy(*archive));
    return job_run(copy, NULL, &((icrc3_report *)object)->result, error);
}

bool icrc3_run(const icrc3_request *request, icrc3_report **report, icrc3_error *error) {
    *report = publish_object(sizeof **report, run, request, error);
    return *report != NULL;
}

/* The released struct, as a request. */
static bool audit(void *object, const void *given, Error *error) {
    const icrc3_options *options = given;
    Request *request = allocate(1, sizeof *request);
    *request = (Request){
        .usage = options->journal ? &reconcile_command.usage : &verify_command.usage,
        .values =
            {
                [OPTION_JOURNAL] = own_copy(options->journal),
                [OPTION_SETTLEMENTS] = own_copy(options->settlements),
                [OPTION_SETTINGS] = own_copy(options->settings),
                [OPTION_ROOT_KEY] = own_copy(options->root_key),
                [OPTION_LEDGER] = own_copy(options->ledger),
                [OPTION_PROFILE] = own_copy(options->profile),
                [OPTION_WINDOW] = own_copy(options->window),
                [OPTION_MARGIN] = own_copy(options->margin),
                [OPTION_MINTING_ACCOUNT] = own_copy(options->minting_account),
                [OPTION_UNCERTIFIED] = options->uncertified ? "" : NULL,
                [OPTION_COMPLETE] = options->complete ? "" : NULL,
                [OPTION_THREADS] = options->threads ? lasting_printf("%u", options->threads) : NULL,
            },
        .progress = {options->progress, options->progress_context},
    };
    for (size_t i = 0; i < options->archive_count; i++)
        request_add_operand(request, own_copy(options->archives[i]));
    return (options->archive_count || FAIL(error, "no archive is given")) &&
           job_run(request, NULL, &((icrc3_report *)object)->result, error);
}

bool icrc3_audit(const icrc3_options *options, icrc3_report **report, icrc3_error *error) {
    *report = publish_object(sizeof **report, audit, options, error);
    return *report != NULL;
}
