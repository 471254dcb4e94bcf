#include "cli/program.h"

#include <sys/ioctl.h>
#include <unistd.h>

bool terminal_is_capable(int file) {
    const char *kind = getenv("TERM");
    return isatty(file) && !(kind && strcmp(kind, "dumb") == 0);
}

bool terminal_wants_colour(int file) {
    const char *refusal = getenv("NO_COLOR");
    return terminal_is_capable(file) && !(refusal && *refusal);
}

unsigned terminal_width(int file) {
    struct winsize size;
    if (ioctl(file, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : 80;
}
