#include "tests/support/zipped.h"

#include <minizip/zip.h>

#define TYPE "Type='http://purl.oclc.org/ooxml/officeDocument/relationships/"

void write_zip(const char *path, const char *const *names, const Bytes *contents, bool is_stored) {
    zipFile zip = zipOpen(path, APPEND_STATUS_CREATE);
    for (size_t i = 0; zip && names[i]; i++)
        if (zipOpenNewFileInZip(zip, names[i], NULL, NULL, 0, NULL, 0, NULL,
                                is_stored ? 0 : Z_DEFLATED, Z_DEFAULT_COMPRESSION) ||
            zipWriteInFileInZip(zip, contents[i].data, (unsigned)contents[i].size) ||
            zipCloseFileInZip(zip))
            abort();
    if (!zip || zipClose(zip, NULL))
        abort();
}

static Bytes within(const char *name, const char *first, Bytes content) {
    Buffer xml = {0};
    buffer_printf(&xml, "<%s xmlns:x='urn:x' xmlns:r='urn:r'>%s", name, first);
    buffer_append(&xml, content);
    buffer_printf(&xml, "</%s>", name);
    return buffer_bytes(&xml);
}

void write_workbook_parts(const char *path, const WorkbookParts *parts) {
    static const char *const names[] = {"_rels/.rels",
                                        "xl/_rels/book.xml.rels",
                                        "xl/book.xml",
                                        "xl/strings.xml",
                                        "xl/styles.xml",
                                        "xl/1.xml",
                                        "xl/2.xml",
                                        "3.XML",
                                        NULL};
    const char *sheets =
        lasting_printf("<sheets><sheet name='One' r:id='a'/>%s%s</sheets>",
                       parts->sheets[1].size ? "<sheet name='Two' state='hidden' r:id='b'/>" : "",
                       parts->sheets[2].size ? "<sheet name='No. #3' r:id='c'/>" : "");
    const Bytes contents[] = {
        BYTES("<Relationships><Relationship Id='a' " TYPE
              "officeDocument' Target='xl/book.xml'/></Relationships>"),
        BYTES("<Relationships><Relationship Id='a' " TYPE "worksheet' Target='1.xml'/>"
              "<Relationship Id='b' " TYPE "worksheet' Target='/xl/2.xml'/>"
              "<Relationship Id='c' " TYPE "worksheet' Target='../3.xml'/>"
              "<Relationship Id='d' " TYPE "styles' Target='styles.xml'/>"
              "<Relationship Id='e' " TYPE "sharedStrings' Target='strings.xml'/></Relationships>"),
        within("workbook", sheets, parts->settings),
        within("sst", "", parts->strings),
        within("styleSheet", "", parts->styles),
        within("worksheet", "", parts->sheets[0]),
        within("x:worksheet", "", parts->sheets[1]),
        within("worksheet", "", parts->sheets[2])};
    write_zip(path, names, contents, parts->is_stored);
}
