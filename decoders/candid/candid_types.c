#include "decoders/candid/candid_types.h"

#include "decoders/value/leb128.h"
#include "decoders/value/text.h"

typedef struct {
    Input *input;
    Arena *arena;
    Error *error;
    size_t table_size;
    uint64_t fields_left;
} HeaderReader;

bool candid_take_number(Input *input, Bytes *out, Error *error) {
    for (;;) {
        size_t seen = min_size(input->window.size, LEB128_MAX_BYTES);
        size_t length = leb128_length(bytes_of(input->window.data, seen));
        if (length)
            return input_take(input, length, out, error);
        if (seen == LEB128_MAX_BYTES) {
            (void)!nat_check_size(seen, error);
            return false;
        }
        if (!input_demand(input, seen + 1, error))
            return false;
    }
}

bool candid_read_count(Input *input, uint64_t *out, Error *error) {
    Bytes number;
    return candid_take_number(input, &number, error) &&
           (leb128_to_u64(number, out) || FAIL(error, "a Candid length does not fit in 64 bits"));
}

bool candid_take_sized(Input *input, Bytes *out, Error *error) {
    uint64_t size = 0;
    return candid_read_count(input, &size, error) && input_take(input, size, out, error);
}

static bool read_signed(HeaderReader *reader, int32_t *out) {
    Bytes number;
    Nat nat;
    if (!candid_take_number(reader->input, &number, reader->error))
        return false;
    Leb128Sign sign = leb128_sign(number);
    if (!leb128_decode(number, sign, reader->arena, &nat, reader->error))
        return false;
    if (!nat_is_small(nat) || nat.small > INT32_MAX)
        return FAIL(reader->error, "a Candid type is out of range");
    *out = sign == LEB128_NEGATIVE ? -1 - (int32_t)nat.small : (int32_t)nat.small;
    return true;
}

static bool read_reference(HeaderReader *reader, int32_t *type) {
    if (!read_signed(reader, type))
        return false;
    bool valid = *type >= 0 ? (size_t)*type < reader->table_size
                            : *type >= CANDID_EMPTY || *type == CANDID_PRINCIPAL;
    return valid ||
           FAIL(reader->error, "Candid type %" PRId32 " is neither primitive nor in the type table",
                *type);
}

static bool start_fields(HeaderReader *reader, CandidType *type) {
    uint64_t count = 0;
    if (!candid_read_count(reader->input, &count, reader->error))
        return false;
    if (count > reader->fields_left)
        return FAIL(reader->error, "the Candid types have more than the limit of %d fields",
                    LIMIT_CANDID_FIELDS);
    reader->fields_left -= count;
    type->field_count = count;
    type->fields = arena_array(reader->arena, count, sizeof *type->fields);
    return true;
}

static bool read_fields(HeaderReader *reader, CandidType *type) {
    if (!start_fields(reader, type))
        return false;
    for (size_t i = 0; i < type->field_count; i++) {
        uint64_t id = 0;
        if (!candid_read_count(reader->input, &id, reader->error))
            return false;
        if (id > UINT32_MAX || (i && id <= type->fields[i - 1].id))
            return FAIL(reader->error, "Candid field ids must ascend and fit in 32 bits");
        type->fields[i].id = (uint32_t)id;
        if (!read_reference(reader, &type->fields[i].type))
            return false;
    }
    return true;
}

static bool read_tuple(HeaderReader *reader, CandidType *type) {
    if (!start_fields(reader, type))
        return false;
    for (size_t i = 0; i < type->field_count; i++)
        if (!read_reference(reader, &type->fields[i].type))
            return false;
    return true;
}

static bool read_signature(HeaderReader *reader) {
    CandidType parameters;
    CandidType results;
    Bytes annotations;
    if (!read_tuple(reader, &parameters) || !read_tuple(reader, &results) ||
        !candid_take_sized(reader->input, &annotations, reader->error))
        return false;
    /* 1 is query, 2 oneway and 3 composite query. */
    for (size_t i = 0; i < annotations.size; i++)
        if (annotations.data[i] < 1 || annotations.data[i] > 3)
            return FAIL(reader->error, "a Candid function has an unknown annotation");
    return true;
}

static bool read_methods(HeaderReader *reader, CandidType *type) {
    if (!start_fields(reader, type))
        return false;
    Bytes previous = {0};
    size_t name_bytes = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        Bytes name;
        if (!candid_take_sized(reader->input, &name, reader->error))
            return false;
        if (!utf8_is_valid(name) || (i && bytes_compare(previous, name) >= 0))
            return FAIL(reader->error, "Candid method names must be UTF-8 and ascend");
        name_bytes += name.size;
        if (name_bytes > reader->fields_left)
            return FAIL(reader->error, "Candid method names are over the limit of %d bytes",
                        LIMIT_CANDID_FIELDS);
        previous = input_keep(reader->input, reader->arena, name);
        if (!read_reference(reader, &type->fields[i].type))
            return false;
    }
    reader->fields_left -= name_bytes;
    return true;
}

static bool read_table_entry(HeaderReader *reader, CandidType *type) {
    Bytes skipped;
    if (!read_signed(reader, &type->opcode))
        return false;
    switch (type->opcode) {
    case CANDID_OPT:
    case CANDID_VEC:
        return read_reference(reader, &type->element);
    case CANDID_RECORD:
    case CANDID_VARIANT:
        return read_fields(reader, type);
    case CANDID_FUNC:
        return read_signature(reader);
    case CANDID_SERVICE:
        return read_methods(reader, type);
    default:
        if (type->opcode > CANDID_FUTURE)
            return FAIL(reader->error, "a Candid type table holds only constructed types");
        return candid_take_sized(reader->input, &skipped, reader->error);
    }
}

static bool check_methods(const CandidHeader *header, Error *error) {
    for (size_t i = 0; i < header->table_size; i++) {
        const CandidType *service = &header->table[i];
        for (size_t j = 0; service->opcode == CANDID_SERVICE && j < service->field_count; j++) {
            int32_t method = service->fields[j].type;
            if (method < 0 || header->table[method].opcode != CANDID_FUNC)
                return FAIL(error, "a method of a Candid service is not a function");
        }
    }
    return true;
}

bool candid_read_header(Input *input, Arena *arena, CandidHeader *out, Error *error) {
    Bytes magic;
    uint64_t count = 0;
    if (!input_take(input, 4, &magic, error))
        return false;
    if (!bytes_are(magic, "DIDL"))
        return FAIL(error, "expected a Candid message, which starts with DIDL (4449444c)");
    if (!candid_read_count(input, &count, error))
        return false;
    if (count > LIMIT_CANDID_TYPES)
        return FAIL(error, "the Candid type table is over the limit of %d entries",
                    LIMIT_CANDID_TYPES);
    *out =
        (CandidHeader){.table = arena_array(arena, count, sizeof *out->table), .table_size = count};
    HeaderReader reader = {input, arena, error, count, LIMIT_CANDID_FIELDS};
    for (size_t i = 0; i < count; i++)
        if (!read_table_entry(&reader, &out->table[i]))
            return false;
    return check_methods(out, error) && read_tuple(&reader, &out->arguments);
}
