/* The XLSX report: a summary, and a sheet for each table. */
#pragma once

#include "reports/model/presenter.h"

/* It is dated `time`, so that it repeats. */
Presenter *xlsx_presenter(FILE *stream, uint64_t time);
