/* A command line as a request, and the help that goes with it. */
#include "cli/program.h"
#include "reports/format.h"

#include <getopt.h>

/* getopt_long gives an operand as 1, and here an option as its number above all characters. */
enum {
    OPERAND = 1,
    FIRST_OPTION = 256
};

static struct option *describe_options(const Option *list, struct option *known) {
    for (; *list; list++) {
        const OptionInfo *info = &option_table[*list];
        *known++ = (struct option){info->name + strlen("--"),
                                   info->value ? required_argument : no_argument, NULL,
                                   FIRST_OPTION + (int)*list};
    }
    return known;
}

/* An option is looked up by all of its name, since an abbreviation could clash with a later one. */
static bool take_option(Request *request, const char *word, int code, Error *error) {
    Bytes name = bytes_of(word, strcspn(word, "="));
    Option option = OPTION_NONE;
    const char *value = code >= FIRST_OPTION ? optarg : NULL;
    if (word[name.size])
        value = word + name.size + 1;
    else if (value && strncmp(value, "--", 2) == 0)
        value = NULL; /* the next option, so this one's value was forgotten */
    return usage_find(request->usage, name, &option, error) &&
           request_set(request, option, value, error);
}

bool arguments_read(int argc, char **argv, Request *request, bool *is_done, Error *error) {
    struct option known[OPTION_COUNT + 1] = {{"help", no_argument, NULL, 'h'}};
    describe_options(request->usage->optional,
                     describe_options(request->usage->required, known + 1));
    for (;;) {
        const char *word = argv[optind];
        optarg = NULL;
        int code = getopt_long(argc, argv, "-:h", known, NULL);
        *is_done = code == 'h';
        if (code == -1 || *is_done)
            break;
        if (code == OPERAND)
            request_add_operand(request, optarg);
        else if (!take_option(request, word, code, error))
            return false;
    }
    while (optind < argc)
        request_add_operand(request, argv[optind++]);
    if (*is_done)
        usage_print(request->usage);
    return *is_done || request_check_complete(request, error);
}

static void print_options(const Usage *usage, const Option *list) {
    enum {
        HELP_COLUMN = 29
    };
    for (; *list; list++) {
        const OptionInfo *info = &option_table[*list];
        int used = printf("  %s %s", info->name, info->value ? info->value : "");
        printf("%*s%s%s\n", HELP_COLUMN - used, "",
               info->help ? info->help
                          : lasting_printf("%s (default: text)", format_names(view_of(usage))),
               info->is_repeatable ? " (repeatable)" : "");
    }
}

void usage_print(const Usage *usage) {
    printf("Usage: %s [OPTION]...\n\n%s\n\n%s\n\nOptions:\n", usage->synopsis, usage->summary,
           usage->description);
    print_options(usage, usage->required);
    print_options(usage, usage->optional);
}
