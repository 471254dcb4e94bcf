/* Money that came in just before the period's end, and went back just after it. */
#pragma once

#include "audit/books/company.h"

enum {
    ROUND_TRIP_PERCENT_IN = 10,  /* of the closing balance */
    ROUND_TRIP_PERCENT_BACK = 90 /* of what came in */
};

typedef struct {
    LIST(const Movement *) movements;
    Nat sum;
} Leg;

typedef struct {
    const Company *company;
    Leg in;
    Leg out;
} RoundTrip;

/* Zeroed, there are none. */
typedef struct {
    RoundTrip *items;
    size_t count;
    size_t capacity;
    size_t unchecked;  /* ledgers whose archives do not cover the days after the period */
    size_t undecided;  /* on those, receipts that are large enough, and may yet have gone back */
    bool lacks_owners; /* some late receipt was on a ledger whose blocks show none */
} RoundTrips;

/* Adds those of a finished company. */
void round_trips_find(RoundTrips *trips, const Company *company, const Register *names);
