#include "decoders/candid/candid_plain.h"

#include "decoders/value/node.h"

#include <cbor.h>

enum {
    PLAIN_DEPTH = 8,
    LONGEST_HEAD = 9,
};

/* candid_field_id of each name */
#define CASE_MAP 3850876U
#define CASE_NAT 3900609U
#define CASE_BLOB 737307005U
#define CASE_TEXT 936573133U
#define CASE_ARRAY 3099385209U

typedef struct {
    const CandidHeader *header;
    Bytes rest;
    PlainRecord *out;
} Transcoder;

static const CandidType *type_of(const Transcoder *transcoder, int32_t type, int32_t opcode) {
    const CandidType *entry = type < 0 ? NULL : &transcoder->header->table[type];
    return entry && entry->opcode == opcode ? entry : NULL;
}

/* Of 63 bits at most. */
static inline bool read_number(Transcoder *transcoder, uint64_t *out) {
    *out = 0;
    for (size_t i = 0; i < min_size(transcoder->rest.size, 9); i++) {
        uint8_t byte = transcoder->rest.data[i];
        *out |= (uint64_t)(byte & 0x7f) << 7 * i;
        if (byte < 0x80) {
            transcoder->rest = bytes_after(transcoder->rest, i + 1);
            return true;
        }
    }
    return false;
}

#define COPY_HEAD(transcoder, encode, number)                                                      \
    ((transcoder)->out->size + LONGEST_HEAD <= sizeof(transcoder)->out->cbor &&                    \
     read_number(transcoder, &(number)) &&                                                         \
     ((transcoder)->out->size +=                                                                   \
      encode(number, (transcoder)->out->cbor + (transcoder)->out->size, LONGEST_HEAD)))

static bool copy_string(Transcoder *transcoder, bool is_text) {
    PlainRecord *out = transcoder->out;
    uint64_t size = 0;
    if (!(is_text ? COPY_HEAD(transcoder, cbor_encode_string_start, size)
                  : COPY_HEAD(transcoder, cbor_encode_bytestring_start, size)) ||
        size > transcoder->rest.size || size > sizeof out->cbor - out->size)
        return false;
    for (size_t i = 0; is_text && i < size; i++)
        if (transcoder->rest.data[i] >= 0x80)
            return false;
    memmove(out->cbor + out->size, transcoder->rest.data, size);
    out->size += size;
    transcoder->rest = bytes_after(transcoder->rest, size);
    return true;
}

static bool copy_value(Transcoder *transcoder, int32_t type, int depth);

static bool copy_array(Transcoder *transcoder, int32_t item, int depth) {
    uint64_t count = 0;
    bool ok = COPY_HEAD(transcoder, cbor_encode_array_start, count);
    while (ok && count--)
        ok = copy_value(transcoder, item, depth + 1);
    return ok;
}

static bool copy_map(Transcoder *transcoder, int32_t entry, int depth) {
    const CandidType *pair = type_of(transcoder, entry, CANDID_RECORD);
    uint64_t count = 0;
    bool ok = pair && pair->field_count == 2 && pair->fields[0].id == 0 &&
              pair->fields[1].id == 1 && pair->fields[0].type == CANDID_TEXT &&
              COPY_HEAD(transcoder, cbor_encode_map_start, count);
    while (ok && count--)
        ok = copy_string(transcoder, true) &&
             copy_value(transcoder, pair->fields[1].type, depth + 1);
    return ok;
}

static bool copy_value(Transcoder *transcoder, int32_t type, int depth) {
    const CandidType *variant = type_of(transcoder, type, CANDID_VARIANT);
    uint64_t number = 0;
    if (!variant || depth == PLAIN_DEPTH || !read_number(transcoder, &number) ||
        number >= variant->field_count)
        return false;
    CandidField chosen = variant->fields[number];
    const CandidType *vector = type_of(transcoder, chosen.type, CANDID_VEC);
    switch (chosen.id) {
    case CASE_NAT:
        return chosen.type == CANDID_NAT && COPY_HEAD(transcoder, cbor_encode_uint, number);
    case CASE_TEXT:
        return chosen.type == CANDID_TEXT && copy_string(transcoder, true);
    case CASE_BLOB:
        return vector && vector->element == CANDID_NAT8 && copy_string(transcoder, false);
    case CASE_ARRAY:
        return vector && vector->element >= 0 && copy_array(transcoder, vector->element, depth);
    case CASE_MAP:
        return vector && copy_map(transcoder, vector->element, depth);
    default:
        return false;
    }
}

size_t candid_plain_record(const CandidHeader *header, int32_t type, Bytes bytes,
                           PlainRecord *out) {
    Transcoder transcoder = {header, bytes, out};
    const CandidType *record = type_of(&transcoder, type, CANDID_RECORD);
    out->size = 0;
    bool is_plain = record && record->field_count == 2 &&
                    record->fields[0].id == candid_field_id(BYTES("id")) &&
                    record->fields[1].id == candid_field_id(BYTES("block")) &&
                    record->fields[0].type == CANDID_NAT && read_number(&transcoder, &out->id) &&
                    copy_value(&transcoder, record->fields[1].type, 0);
    return is_plain ? bytes.size - transcoder.rest.size : 0;
}
