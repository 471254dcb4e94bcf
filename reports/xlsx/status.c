/* A failure of libxlsxwriter ends the work, as a lack of memory does. */
#include "reports/xlsx/tab.h"

void xlsx_check(lxw_error status) {
    Error error;
    if (status == LXW_NO_ERROR)
        return;
    error_set(&error, ERROR_SYSTEM, "cannot write the workbook: %s", lxw_strerror(status));
    heap_abandon(&error);
}

void *xlsx_made(void *object) {
    xlsx_check(object ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED);
    return object;
}
