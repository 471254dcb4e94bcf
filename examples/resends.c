/* Prints the id of each call that may be sent again. */
#include <icrc3_audit.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc < 4 || argc > 5) {
        fprintf(stderr, "Usage: resends ARCHIVE JOURNAL PROFILE [ROOT_KEY]\n");
        return 2;
    }
    const char *archive = argv[1];
    icrc3_options options = {.archives = &archive,
                             .archive_count = 1,
                             .journal = argv[2],
                             .profile = argv[3],
                             .root_key = argv[4]};
    icrc3_report *report = NULL;
    icrc3_error error;
    if (!icrc3_audit(&options, &report, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    icrc3_intent intent;
    for (size_t i = 0; icrc3_report_intent(report, i, &intent); i++)
        if (intent.action == ICRC3_RESEND)
            puts(intent.id);
    bool verified = icrc3_report_verified(report);
    icrc3_report_free(report);
    return verified ? 0 : 3;
}
