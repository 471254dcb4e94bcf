/* Files that people give by mistake. They are only named, never opened. */
#include "decoders/io/filter.h"

static bool holds_at(Bytes head, size_t offset, Bytes mark) {
    return head.size > offset && bytes_start_with(bytes_after(head, offset), mark);
}

const char *container_named(Bytes head) {
    enum {
        ZIP_FIRST_NAME = 30,
        TAR_MAGIC = 257
    };
    static const char *const workbook_entries[] = {"[Content_Types]", "_rels/", "xl/", "docProps/",
                                                   "mimetype"};
    bool is_zip = bytes_start_with(head, BYTES("PK\3\4"));
    bool is_workbook = bytes_start_with(head, BYTES("\xd0\xcf\x11\xe0"));
    for (size_t i = 0; is_zip && i < COUNT_OF(workbook_entries); i++)
        is_workbook |= holds_at(head, ZIP_FIRST_NAME, bytes_of_text(workbook_entries[i]));
    if (is_workbook)
        return "it is a spreadsheet's own file (XLSX, ODS or XLS); save the sheet as CSV, with "
               "long numbers as text";
    if (is_zip)
        return "it is a zip file; unpack it with unzip, or if it is an XLSX spreadsheet, save the "
               "sheet as CSV";
    return holds_at(head, TAR_MAGIC, BYTES("ustar\0")) ||
                   holds_at(head, TAR_MAGIC, BYTES("ustar  \0"))
               ? "it is a tar file; unpack it with tar -xf"
               : NULL;
}
