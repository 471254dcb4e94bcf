#include "cli/early_hashes.h"

#include "decoders/io/folder.h"

static void hash_early(EarlyHashes *early, const char *path) {
    InputFile file = {.path = path};
    Error ignored;
    if (input_file_hash(&file, &early->is_abandoned, &ignored) && file.has_hash)
        (void)LIST_PUSH(early->files, file);
}

static void *hash_inputs(void *context) {
    EarlyHashes *early = context;
    FOR_EACH (archive, early->arguments->archives) {
        FolderEntries entries = {0};
        Error ignored;
        hash_early(early, *archive);
        if (folder_list(*archive, &early->arena, &entries, &ignored))
            FOR_EACH (entry, entries)
                hash_early(early, *entry);
        free((void *)entries.items);
    }
    if (early->arguments->values[OPTION_JOURNAL])
        hash_early(early, early->arguments->values[OPTION_JOURNAL]);
    return NULL;
}

void early_hashes_start(EarlyHashes *early, const Arguments *arguments) {
    early->arguments = arguments;
    early->is_running = pthread_create(&early->thread, NULL, hash_inputs, early) == 0;
}

static void await_thread(EarlyHashes *early) {
    if (early->is_running)
        pthread_join(early->thread, NULL);
    early->is_running = false;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const InputFile *)a)->path, ((const InputFile *)b)->path);
}

void early_hashes_apply(EarlyHashes *early, Provenance *provenance) {
    await_thread(early);
    if (!early->files.count)
        return;
    LIST_SORT(early->files, compare_paths);
    FOR_EACH (input, provenance->inputs) {
        const InputFile *known =
            bsearch(input, early->files.items, early->files.count, sizeof *input, compare_paths);
        if (known)
            *input = (InputFile){input->role, input->path, true, known->hash};
    }
}

void early_hashes_free(EarlyHashes *early) {
    early->is_abandoned = true;
    await_thread(early);
    free(early->files.items);
    arena_free(&early->arena);
}
