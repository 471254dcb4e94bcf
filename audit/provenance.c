#include "audit/provenance.h"

#include "decoders/io/input.h"

#include <sys/stat.h>

bool provenance_add(Provenance *provenance, const char *role, const char *path, Error *error) {
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return true;
    InputFile file = {.role = role, .path = path};
    return LIST_PUSH(provenance->inputs, file) || FAIL_MEMORY(error);
}

bool input_file_hash(InputFile *file, const atomic_bool *abandoned, Error *error) {
    struct stat status;
    if (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    Input input;
    Sha256 state = sha256_start();
    bool ok = input_open_file(&input, file->path, error);
    while (ok && (ok = input_fill(&input, 1, error)) && input.window.size &&
           !(abandoned && *abandoned)) {
        sha256_add(&state, input.window);
        input_skip(&input, input.window.size);
    }
    file->has_hash = ok && !input.window.size;
    input_close(&input);
    file->hash = sha256_finish(&state);
    return ok || FAIL_AT(error, "%s", file->path);
}

bool provenance_hash(Provenance *provenance, Error *error) {
    FOR_EACH (file, provenance->inputs)
        if (!file->has_hash && !input_file_hash(file, NULL, error))
            return false;
    return true;
}
