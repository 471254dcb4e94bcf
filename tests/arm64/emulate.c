/* Criterion runs each test by executing the test program again, which the kernel cannot do for
 * another architecture. This takes the place of execve, and has the emulator do it. */
#include <sys/syscall.h>
#include <unistd.h>

enum {
    MOST_WORDS = 64
};

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's are reserved */
__attribute__((visibility("default"))) int execve(const char *path, char *const *words,
                                                  char *const *environment) {
    const char *emulated[MOST_WORDS + 1] = {EMULATOR, "-0", words[0], path};
    for (size_t i = 1; words[i] && i + 3 < MOST_WORDS; i++)
        emulated[i + 3] = words[i];
    return (int)syscall(SYS_execve, EMULATOR, emulated, environment);
}
