#include "reports/writers/writers.h"

void openmetrics_write(FILE *stream, const Metrics *metrics) {
    FOR_EACH (metric, *metrics) {
        if (metric == metrics->items || strcmp(metric->name, metric[-1].name) != 0)
            fprintf(stream, "# HELP %s %s\n# TYPE %s gauge\n", metric->name, metric->help,
                    metric->name);
        fprintf(stream, *metric->labels ? "%s{%s} %" PRIu64 "\n" : "%s%s %" PRIu64 "\n",
                metric->name, metric->labels, metric->value);
    }
    fputs("# EOF\n", stream);
}
