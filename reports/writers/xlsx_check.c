/* libxlsxwriter does not check its writes to scratch files, so on a full disk it zips a sheet that
 * was cut short. The workbook is therefore read back: each part must close all that it opens. */
#define ZLIB_CONST
#include "reports/writers/writers.h"

#include <zlib.h>

typedef struct {
    int64_t depth;
    uint8_t previous;
    bool is_closed; /* the root element has ended */
} Nesting;

/* Text and attributes have their angle brackets escaped. */
static void follow_tags(Nesting *nesting, Bytes xml) {
    for (size_t i = 0; i < xml.size; nesting->previous = xml.data[i++]) {
        if (nesting->previous == '<')
            nesting->depth += xml.data[i] == '/' ? -1 : xml.data[i] != '?';
        nesting->depth -= nesting->previous == '/' && xml.data[i] == '>';
        nesting->is_closed |= !nesting->depth && nesting->previous != '?' && xml.data[i] == '>';
    }
}

static void close_inflater(void *stream) {
    inflateEnd(stream);
}

static bool part_is_whole(Input *zip, z_stream *stream, Error *error) {
    Nesting nesting = {0};
    uint8_t xml[16 * 1024];
    int status = inflateReset(stream);
    while (status == Z_OK) {
        if (!input_fill(zip, 1, error))
            return false;
        stream->next_in = zip->window.data;
        stream->avail_in = (uInt)zip->window.size;
        stream->next_out = xml;
        stream->avail_out = sizeof xml;
        status = inflate(stream, Z_NO_FLUSH);
        input_skip(zip, zip->window.size - stream->avail_in);
        follow_tags(&nesting, bytes_of(xml, sizeof xml - stream->avail_out));
    }
    if (status == Z_MEM_ERROR)
        out_of_memory();
    if (status == Z_STREAM_END && !nesting.depth && nesting.is_closed)
        return true;
    error_set(error, ERROR_SYSTEM,
              "cannot write the workbook: a sheet was cut short; make room in TMPDIR, or /tmp");
    return false;
}

/* A local header is 30 bytes, and ends in the sizes of two fields (PKWARE's APPNOTE, 4.3.7). */
bool xlsx_is_whole(Input *zip, Error *error) {
    z_stream *stream = allocate_holder(sizeof *stream, close_inflater);
    if (inflateInit2(stream, -MAX_WBITS) != Z_OK)
        out_of_memory();
    for (Bytes head; input_take(zip, 30, &head, error);) {
        if (!bytes_start_with(head, BYTES("PK\3\4")))
            return true; /* the central directory */
        size_t rest = head.data[26] + head.data[28] + 256U * (head.data[27] + head.data[29]);
        if (!input_take(zip, rest, &head, error) || !part_is_whole(zip, stream, error))
            break;
    }
    return false;
}
