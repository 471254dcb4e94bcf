#include "audit/request/options.h"

#define FOR_CASES .is_for_cases = true
#define REPEATABLE .is_repeatable = true
#define INCIDENTAL .is_incidental = true
#define OPTION(constant, name, value, ...) [OPTION_##constant] = {name, value, .help = __VA_ARGS__},

const OptionInfo option_table[OPTION_COUNT] = {
#include "audit/request/options.def"
};
