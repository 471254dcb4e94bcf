/* Linked into the programs and tests that `./dev mutate` builds. The environment steers it:
 *   ICRC3_MUTANT          the number of the mutant that is on
 *   ICRC3_MUTANT_NOTES    a file with a byte for each mutant, set if it would have changed a value
 *   ICRC3_MUTANT_SECONDS  how long a process may live */
#include "tests/mutate/switch.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static long chosen;
static char *notes;

static long number_in(const char *variable, long otherwise) {
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : otherwise;
}

/* The mapping is shared, so a test and all its children write to the same notes. */
static char *map_notes(const char *path) {
    struct stat status;
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0 || fstat(file, &status) != 0)
        abort();
    char *bytes = mmap(NULL, (size_t)status.st_size, PROT_WRITE, MAP_SHARED, file, 0);
    if (bytes == MAP_FAILED)
        abort();
    close(file);
    return bytes;
}

__attribute__((constructor)) static void start(void) {
    const char *path = getenv("ICRC3_MUTANT_NOTES");
    notes = path ? map_notes(path) : NULL;
    chosen = number_in("ICRC3_MUTANT", -1);
    /* A mutant may loop for ever, allocating as it goes. Each process limits itself, since killing
     * the test runner would leave the program that the test started. */
    const rlim_t most_bytes = (rlim_t)2 << 30;
    setrlimit(RLIMIT_DATA, &(struct rlimit){most_bytes, most_bytes});
    alarm((unsigned)number_in("ICRC3_MUTANT_SECONDS", 0));
}

bool mutant_switch(long mutant, bool forced, bool value) {
    if (notes && value != forced)
        notes[mutant] = 1;
    return mutant == chosen ? forced : value;
}
