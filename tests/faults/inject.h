/* Takes the place of the C library's allocation and file functions, for the program and its
 * libraries alike, and makes one call fail. It is for one thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* From here on, calls are counted from 1, and the one with this number fails. With `kills`, only
 * calls on files count, and the process is killed in that one: partway, if it is a pwrite. */
void faults_start(size_t failing_call, bool kills);
/* Returns how many calls there were. */
size_t faults_stop(void);
/* The function that was made to fail, or NULL. */
const char *faults_failed_function(void);
/* Memory that was allocated between the two, and not freed. */
size_t faults_leaked_blocks(void);
