/* Files that hold other files. But for a table's workbook, they are only named, never opened. */
#include "decoders/io/filter.h"

static bool holds_at(Bytes head, size_t offset, Bytes mark) {
    return head.size > offset && bytes_start_with(bytes_after(head, offset), mark);
}

bool container_is_zip(Bytes head) {
    return bytes_start_with(head, BYTES("PK\3\4"));
}

const char *container_named(Bytes head) {
    enum {
        ZIP_FIRST_NAME = 30,
        TAR_MAGIC = 257
    };
    static const char *const workbook_entries[] = {"[Content_Types]", "_rels/", "xl/", "docProps/",
                                                   "mimetype"};
    if (bytes_start_with(head, BYTES("\xd0\xcf\x11\xe0")))
        return "it is a spreadsheet in the old .xls format, or an encrypted one; save it as .xlsx "
               "without a password, or the sheet as CSV";
    for (size_t i = 0; container_is_zip(head) && i < COUNT_OF(workbook_entries); i++)
        if (holds_at(head, ZIP_FIRST_NAME, bytes_of_text(workbook_entries[i])))
            return "it is a spreadsheet's own file, which only a table may be";
    if (container_is_zip(head))
        return "it is a zip file; unpack it with unzip";
    return holds_at(head, TAR_MAGIC, BYTES("ustar\0")) ||
                   holds_at(head, TAR_MAGIC, BYTES("ustar  \0"))
               ? "it is a tar file; unpack it with tar -xf"
               : NULL;
}
