#include "decoders/workbook/package.h"

#include "decoders/value/text.h"

#include <errno.h>
#include <minizip/unzip.h>

enum {
    ZIP_IS_ENCRYPTED = 1
};

#define GET_AGAIN "get it again from where it came"

struct Package {
    Bytes bytes;
    uint64_t offset;
    unzFile zip;
    Dict index; /* from a part's name to its entry */
    LIST(unz64_file_pos) entries;
    uint64_t unspent;
};

static void *open_memory(void *package, const void *name, int mode) {
    (void)name, (void)mode;
    return package;
}

static uLong read_memory(void *context, void *stream, void *into, uLong size) {
    (void)stream;
    Package *package = context;
    size = min_size(size, package->bytes.size - package->offset);
    memcpy(into, package->bytes.data + package->offset, size);
    package->offset += size;
    return size;
}

static ZPOS64_T tell_memory(void *package, void *stream) {
    (void)stream;
    return ((Package *)package)->offset;
}

static long seek_memory(void *context, void *stream, ZPOS64_T offset, int origin) {
    (void)stream;
    Package *package = context;
    offset += origin == ZLIB_FILEFUNC_SEEK_CUR ? package->offset : 0;
    offset += origin == ZLIB_FILEFUNC_SEEK_END ? package->bytes.size : 0;
    if (offset > package->bytes.size)
        return -1;
    package->offset = offset;
    return 0;
}

static int never_fails(void *package, void *stream) {
    (void)package, (void)stream;
    return 0;
}

static void close_package(void *holder) {
    Package *package = holder;
    if (package->zip)
        unzClose(package->zip);
}

/* minizip tells a failed allocation from a damaged file only by errno. */
static bool fail_zip(const char *cause, Error *error) {
    if (errno == ENOMEM)
        out_of_memory();
    return FAIL_DAMAGED(error, "%s; " GET_AGAIN, cause);
}

/* Case does not matter in a part's name, and some programs write a backslash in it. */
static Bytes key_of(const char *part) {
    char *key = (char *)lasting_printf("%s", part + (*part == '/'));
    for (char *at = key; *at; at++)
        *at = (char)(*at == '\\' ? '/' : to_lower((uint8_t)*at));
    return bytes_of_text(key);
}

static bool list_parts(Package *package, Error *error) {
    int status = unzGoToFirstFile(package->zip);
    for (; status == UNZ_OK; status = unzGoToNextFile(package->zip)) {
        char name[512] = "";
        unz64_file_pos entry;
        if (unzGetCurrentFileInfo64(package->zip, NULL, name, sizeof name - 1, NULL, 0, NULL, 0) ||
            unzGetFilePos64(package->zip, &entry))
            break;
        if (package->entries.count == LIMIT_WORKBOOK_PARTS)
            return FAIL(error, "it has more than the limit of %d parts for a workbook",
                        LIMIT_WORKBOOK_PARTS);
        if (package_has(package, name))
            return FAIL_DAMAGED(error, "it has two parts named %s", name);
        dict_put(&package->index, key_of(name), package->entries.count);
        LIST_PUSH(package->entries, entry);
    }
    return status == UNZ_END_OF_LIST_OF_FILE || fail_zip("its list of parts cannot be read", error);
}

bool package_open(Bytes zip, Package **out, Error *error) {
    Package *package = *out = allocate_holder(sizeof *package, close_package);
    zlib_filefunc64_def memory = {open_memory, read_memory, NULL,        tell_memory,
                                  seek_memory, never_fails, never_fails, package};
    package->bytes = zip;
    package->unspent = min_size(LIMIT_FREE_WORKBOOK_BYTES + zip.size * LIMIT_EXPANSION,
                                LIMIT_UNPACKED_WORKBOOK_BYTES);
    errno = 0;
    package->zip = unzOpen2_64("", &memory);
    return package->zip ? list_parts(package, error)
                        : fail_zip("it starts as a zip file, but is cut short", error);
}

bool package_has(const Package *package, const char *part) {
    return dict_get(&package->index, key_of(part)) != DICT_MISSING;
}

bool package_spend(Package *package, uint64_t bytes, Error *error) {
    if (bytes > package->unspent)
        return FAIL(error,
                    "the workbook unpacks to more than the limit, which is %d times its size and "
                    "at most %d MiB; save the sheet as CSV",
                    LIMIT_EXPANSION, LIMIT_UNPACKED_WORKBOOK_BYTES / MEBIBYTE);
    package->unspent -= bytes;
    return true;
}

/* minizip only finds a part. It would inflate too, but then leaks if memory runs out. */
typedef struct {
    const char *part;
    unz_file_info64 entry;
    z_stream stream;
    uLong checksum;
} Unpacker;

static bool unpack(void *state, uint8_t *into, size_t capacity, size_t *size, Error *error) {
    Unpacker *unpacker = state;
    z_stream *stream = &unpacker->stream;
    int status = Z_OK;
    if (unpacker->entry.compression_method == Z_DEFLATED) {
        stream->next_out = into;
        stream->avail_out = (uInt)capacity;
        status = inflate(stream, Z_NO_FLUSH);
        *size = capacity - stream->avail_out;
    } else {
        *size = min_size(capacity, stream->avail_in - stream->total_out);
        memcpy(into, stream->next_in + stream->total_out, *size);
        stream->total_out += *size;
    }
    if (status == Z_MEM_ERROR)
        out_of_memory();
    unpacker->checksum = crc32(unpacker->checksum, into, (uInt)*size);
    /* Only the size that the entry declares was held against the limit. */
    return ((status == Z_OK || status == Z_STREAM_END) &&
            stream->total_out <= unpacker->entry.uncompressed_size &&
            (*size || unpacker->checksum == unpacker->entry.crc)) ||
           FAIL_DAMAGED(error, "%s is not as it was packed; " GET_AGAIN, unpacker->part);
}

static void close_unpacker(void *unpacker) {
    inflateEnd(&((Unpacker *)unpacker)->stream);
}

static bool find_packed(Package *package, Unpacker *unpacker, Error *error) {
    size_t index = dict_get(&package->index, key_of(unpacker->part));
    const unz_file_info64 *entry = &unpacker->entry;
    if (index == DICT_MISSING)
        return FAIL_DAMAGED(error, "it lacks its part %s", unpacker->part);
    errno = 0;
    if (unzGoToFilePos64(package->zip, &package->entries.items[index]) ||
        unzGetCurrentFileInfo64(package->zip, &unpacker->entry, NULL, 0, NULL, 0, NULL, 0))
        return fail_zip("its list of parts cannot be read", error);
    if (entry->flag & ZIP_IS_ENCRYPTED)
        return FAIL(error, "the workbook is encrypted; save it without a password");
    bool is_open = unzOpenCurrentFile2(package->zip, NULL, NULL, true) == UNZ_OK;
    uint64_t start = is_open ? unzGetCurrentFileZStreamPos64(package->zip) : UINT64_MAX;
    if (start > package->bytes.size || entry->compressed_size > package->bytes.size - start ||
        (entry->compression_method && entry->compression_method != Z_DEFLATED))
        return fail_zip(lasting_printf("%s cannot be unpacked", unpacker->part), error);
    unpacker->stream.next_in = (Bytef *)package->bytes.data + start;
    unpacker->stream.avail_in = (uInt)entry->compressed_size;
    return package_spend(package, max_u64(entry->uncompressed_size, entry->compressed_size), error);
}

bool package_read(Package *package, const char *part, PartReader *reader, Error *error) {
    Unpacker *unpacker = allocate_holder(sizeof *unpacker, close_unpacker);
    Input input = input_of_source((InputSource){unpack, .state = unpacker});
    unpacker->part = part;
    if (inflateInit2(&unpacker->stream, -MAX_WBITS) != Z_OK)
        out_of_memory();
    bool ok = find_packed(package, unpacker, error) && xml_read(&input, part, reader, error);
    input_close(&input);
    return ok;
}

typedef struct {
    PartReader reader;
    Bytes folder; /* with its slash */
    Relationships *list;
} RelationshipReader;

static const char *after_last_slash(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *resolve(Bytes folder, const char *target) {
    if (*target == '/')
        return lasting_printf("%s", target + 1);
    for (; folder.size && strncmp(target, "../", 3) == 0; target += 3)
        for (folder.size--; folder.size && folder.data[folder.size - 1] != '/';)
            folder.size--;
    target += strncmp(target, "./", 2) == 0 ? 2 : 0;
    return lasting_printf("%.*s%s", (int)folder.size, folder.data, target);
}

static bool take_relationship(PartReader *base, const Element *element, Error *error) {
    RelationshipReader *reader = (RelationshipReader *)base;
    if (!element_is(element, "Relationships", "Relationship"))
        return true;
    LIST_PUSH(
        *reader->list,
        (Relationship){lasting_printf("%s", element_attribute(element, "Id")),
                       lasting_printf("%s", after_last_slash(element_attribute(element, "Type"))),
                       resolve(reader->folder, element_attribute(element, "Target"))});
    return reader->list->count <= LIMIT_WORKBOOK_PARTS ||
           FAIL(error, "it has more than the limit of %d parts for a workbook",
                LIMIT_WORKBOOK_PARTS);
}

bool package_relationships(Package *package, const char *part, Relationships *out, Error *error) {
    const char *name = after_last_slash(part);
    RelationshipReader reader = {
        {.start = take_relationship}, bytes_of(part, (size_t)(name - part)), out};
    return package_read(package,
                        lasting_printf("%.*s_rels/%s.rels", (int)(name - part), part, name),
                        &reader.reader, error);
}
