/* Stands in place of each condition. Every file is compiled with this, so it includes nothing. */
#pragma once

/* Gives `forced` if this mutant is on, or else `value`. */
_Bool mutant_switch(long mutant, _Bool forced, _Bool value);
