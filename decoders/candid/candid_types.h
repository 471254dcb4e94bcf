/* The head of a binary Candid message: its type table and the types of its arguments. */
#pragma once

#include "decoders/io/input.h"

/* A type is one of these opcodes or, from 0 up, an index into the table. */
enum {
    CANDID_NULL = -1,
    CANDID_BOOL = -2,
    CANDID_NAT = -3,
    CANDID_INT = -4,
    CANDID_NAT8 = -5,
    CANDID_NAT64 = -8,
    CANDID_INT8 = -9,
    CANDID_INT64 = -12,
    CANDID_FLOAT32 = -13,
    CANDID_FLOAT64 = -14,
    CANDID_TEXT = -15,
    CANDID_RESERVED = -16,
    CANDID_EMPTY = -17,
    CANDID_OPT = -18,
    CANDID_VEC = -19,
    CANDID_RECORD = -20,
    CANDID_VARIANT = -21,
    CANDID_FUNC = -22,
    CANDID_SERVICE = -23,
    CANDID_PRINCIPAL = -24,
    CANDID_FUTURE = -25, /* and every opcode below */
};

typedef struct {
    uint32_t id;
    int32_t type;
} CandidField;

typedef struct {
    int32_t opcode;
    int32_t element; /* of an opt or a vec */
    CandidField *fields;
    size_t field_count;
} CandidType;

typedef struct {
    CandidType *table;
    size_t table_size;
    CandidType arguments;
} CandidHeader;

MUST_USE bool candid_read_header(Input *input, Arena *arena, CandidHeader *out, Error *error);
/* The bytes of one LEB128 number, valid until the next read. */
MUST_USE bool candid_take_number(Input *input, Bytes *out, Error *error);
MUST_USE bool candid_read_count(Input *input, uint64_t *out, Error *error);
/* A length, and then that many bytes, valid until the next read. */
MUST_USE bool candid_take_sized(Input *input, Bytes *out, Error *error);
