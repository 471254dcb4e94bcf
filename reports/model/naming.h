/* Puts the register's name beside each account that a report shows, so that no view has to. */
#pragma once

#include "reports/model/presenter.h"

/* Passes everything on to `inner`. Without names it is `inner` itself. */
Presenter *naming_presenter(Presenter *inner, const Register *names);
/* The same table with names. Sheets get a column KEY_name for each that has any, at the end. */
Table table_with_names(const Table *table, const Register *names);
