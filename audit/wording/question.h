/* What to ask so that a doubt ends. Calls that one answer would settle get the same words. */
#pragma once

#include "audit/wording/advice.h"

typedef struct {
    const char *kind;   /* that of the way out, or "option" */
    const char *text;   /* with what any option declares */
    const char *option; /* that answers it, for a shell; or NULL */
} Question;

Question question_of(const Judgement *judgement, Arena *arena);
/* `--column 'a=b c'`, from its name and the two sides of its value. */
const char *option_text(const char *name, const char *field, const char *text, Arena *arena);
