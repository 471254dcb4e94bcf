#include "reports/writers/writers.h"

static void write_check(FILE *stream, const Check *check) {
    fprintf(stream, "    <testcase classname=\"%s\" ", check->group);
    markup_between(stream, "name=\"", check->name, "\">");
    if (check->state == CHECK_FAILED)
        fprintf(stream, "<failure type=\"%s\" ", check->kind);
    if (check->state == CHECK_PASSED)
        markup_between(stream, "<system-out>", check->detail, "</system-out>");
    else
        markup_between(stream, check->state == CHECK_FAILED ? "message=\"" : "<skipped message=\"",
                       check->detail, "\"/>");
    fputs("</testcase>\n", stream);
}

static void write_property(FILE *stream, const char *name, const char *value) {
    fprintf(stream, "      <property name=\"%s\" ", name);
    markup_between(stream, "value=\"", value, "\"/>\n");
}

void junit_write(FILE *stream, const Result *result, const Checklist *checks) {
    size_t with_state[CHECK_SKIPPED + 1] = {0};
    FOR_EACH (check, *checks)
        with_state[check->state]++;
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"%zu\" "
            "failures=\"%zu\" errors=\"0\">\n",
            checks->count, with_state[CHECK_FAILED]);
    fprintf(stream,
            "  <testsuite name=\"icrc3-audit\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "skipped=\"%zu\">\n    <properties>\n",
            checks->count, with_state[CHECK_FAILED], with_state[CHECK_SKIPPED]);
    Basis basis = basis_of(result);
    FOR_EACH (line, basis)
        write_property(stream, line->name, line->value);
    FOR_EACH (sentence, result->assumptions)
        write_property(stream, "Assumed", *sentence);
    fputs("    </properties>\n", stream);
    FOR_EACH (check, *checks)
        write_check(stream, check);
    fputs("  </testsuite>\n</testsuites>\n", stream);
}
