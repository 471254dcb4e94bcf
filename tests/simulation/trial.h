/* Runs the program on an office's files, answers its questions truthfully, and holds each action
 * to what the office knows. */
#pragma once

#include "tests/simulation/office.h"

/* Of one trial, or the sum of many. */
typedef struct {
    size_t rows;
    size_t asked;
    size_t asked_about_blocks;
    size_t wrong_resends; /* despite a trace */
    size_t wrong_dones;
    size_t traceless_resends;
} Tally;

/* Counts the questions of the first report, and the wrong actions of the worse one. A fault fails
 * the test, and names the office by `number`. */
Tally try_options(const Office *office, size_t number, bool is_mended);
