#include "decoders/io/input_file.h"

#include "decoders/io/descriptor.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = MEBIBYTE
};

typedef struct {
    InputFile *file;
    FILE *stream;
    Sha256 state;
    bool may_start_thread;
    bool is_hashing; /* `hasher` is reading the chunk */
    pthread_t hasher;
    size_t size;
    size_t served;
    uint8_t *chunk;
} Reader;

static void *hash_chunk(void *context) {
    Reader *reader = context;
    sha256_add(&reader->state, bytes_of(reader->chunk, reader->size));
    return NULL;
}

static void await_hasher(Reader *reader) {
    if (reader->is_hashing)
        pthread_join(reader->hasher, NULL);
    reader->is_hashing = false;
}

static bool next_chunk(Reader *reader, Error *error) {
    await_hasher(reader);
    reader->served = 0;
    reader->size = fread(reader->chunk, 1, CHUNK_BYTES, reader->stream);
    if (ferror(reader->stream))
        return FAIL_ERRNO(error, "cannot read");
    reader->is_hashing = reader->may_start_thread && reader->size == CHUNK_BYTES &&
                         pthread_create(&reader->hasher, NULL, hash_chunk, reader) == 0;
    if (!reader->is_hashing)
        hash_chunk(reader);
    if (reader->file->keeps_copy)
        buffer_append(&reader->file->copy, bytes_of(reader->chunk, reader->size));
    if (!reader->size) {
        reader->file->hash = sha256_finish(&reader->state);
        reader->state.context = NULL;
    }
    return true;
}

static bool read_hashed(void *state, uint8_t *into, size_t capacity, size_t *size, Error *error) {
    Reader *reader = state;
    if (reader->served == reader->size && !next_chunk(reader, error))
        return false;
    *size = min_size(capacity, reader->size - reader->served);
    memcpy(into, reader->chunk + reader->served, *size);
    reader->served += *size;
    return true;
}

static void close_reader(void *holder) {
    Reader *reader = holder;
    await_hasher(reader);
    release(reader->state.context);
    release(reader->chunk);
    if (reader->stream)
        fclose(reader->stream);
}

bool input_file_read(InputFile *file, int descriptor, bool may_start_thread, Input *out,
                     Error *error) {
    /* These are older than the reader, so a heap that is freed closes the reader first. */
    Sha256 state = sha256_start();
    uint8_t *chunk = reallocate(NULL, CHUNK_BYTES, 1);
    Reader *reader = allocate_holder(sizeof *reader, close_reader);
    *reader = (Reader){
        .file = file, .state = state, .may_start_thread = may_start_thread, .chunk = chunk};
    *out = input_of_source((InputSource){read_hashed, .state = reader});
    int own = descriptor < 0 ? open(file->location, O_RDONLY | O_CLOEXEC)
                             : fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (!stream_adopt(own, "rb", &reader->stream))
        return FAIL_ERRNO(error, "cannot open");
    if (file->start && fseeko(reader->stream, (off_t)file->start, SEEK_SET) != 0)
        return FAIL_ERRNO(error, "cannot read");
    struct stat status;
    file->is_regular = fstat(fileno(reader->stream), &status) == 0 && S_ISREG(status.st_mode);
    return true;
}
