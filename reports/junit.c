#include "reports/basis.h"
#include "reports/checklist.h"
#include "reports/format.h"
#include "reports/markup.h"

static void write_check(Markup *xml, const Check *check) {
    markup_tags(xml, "    <testcase classname=\"%s\" name=\"", check->group);
    markup_text(xml, "%s", check->name);
    if (check->state == CHECK_PASSED) {
        markup_tags(xml, "\"><system-out>");
        markup_text(xml, "%s", check->detail);
        markup_tags(xml, "</system-out></testcase>\n");
        return;
    }
    if (check->state == CHECK_FAILED)
        markup_tags(xml, "\"><failure type=\"%s\" message=\"", check->kind);
    else
        markup_tags(xml, "\"><skipped message=\"");
    markup_text(xml, "%s", check->detail);
    markup_tags(xml, "\"/></testcase>\n");
}

static void write_property(Markup *xml, const char *name, const char *value) {
    markup_tags(xml, "      <property name=\"%s\" value=\"", name);
    markup_text(xml, "%s", value);
    markup_tags(xml, "\"/>\n");
}

static void write_suite(Markup *xml, const Report *report, const Checklist *checks) {
    size_t with_state[CHECK_SKIPPED + 1] = {0};
    FOR_EACH (check, *checks)
        with_state[check->state]++;
    markup_tags(xml,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"%zu\" "
                "failures=\"%zu\" errors=\"0\">\n",
                checks->count, with_state[CHECK_FAILED]);
    markup_tags(xml,
                "  <testsuite name=\"icrc3-audit\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
                "skipped=\"%zu\">\n    <properties>\n",
                checks->count, with_state[CHECK_FAILED], with_state[CHECK_SKIPPED]);
    Basis basis = {0};
    basis_make(report, &basis);
    FOR_EACH (line, basis)
        write_property(xml, line->name, line->value);
    xml->pending.failed |= basis.arena.failed;
    basis_free(&basis);
    FOR_EACH (sentence, report->assumptions)
        write_property(xml, "Assumed", *sentence);
    markup_tags(xml, "    </properties>\n");
    FOR_EACH (check, *checks)
        write_check(xml, check);
    markup_tags(xml, "  </testsuite>\n</testsuites>\n");
}

bool write_junit_report(const Report *report, Destination destination, Error *error) {
    Markup xml = {.stream = destination.stream};
    Checklist checks = {0};
    bool ok = checklist_make(report, &checks, error);
    if (ok)
        write_suite(&xml, report, &checks);
    checklist_free(&checks);
    return markup_finish(&xml, error) && ok;
}
