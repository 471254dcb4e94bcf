#include "tests/support/notation.h"

#include "decoders/cbor/cbor.h"
#include "tests/support/harness.h"

#include <openssl/sha.h>
#include <tommath.h>

Principal principal_named(char letter) {
    if (letter >= 'L')
        return (Principal){10, {0, 0, 0, 0, 2, 0x30, 0, (uint8_t)letter, 1, 1}};
    Principal principal = {.size = PRINCIPAL_MAX_BYTES};
    memset(principal.data, letter, PRINCIPAL_MAX_BYTES - 1);
    principal.data[PRINCIPAL_MAX_BYTES - 1] = 2;
    return principal;
}

static uint64_t take_time(const char **text) {
    static const char units[] = "nsmhd";
    static const int64_t lengths[] = {1, 1000000000, 60000000000, 3600000000000, 86400000000000};
    uint64_t time = BASE_TIME;
    while (**text == '+' || **text == '-') {
        char *unit = NULL;
        int64_t count = strtoll(*text, &unit, 10);
        time += (uint64_t)(count * lengths[strchr(units, *unit) - units]);
        *text = unit + 1;
    }
    return time;
}

const char *expand(const char *text) {
    Buffer out = {0};
    while (*text) {
        if (*text++ != '$') {
            buffer_append_byte(&out, (uint8_t)text[-1]);
            continue;
        }
        char letter = *text++;
        Principal principal = principal_named(letter);
        PrincipalText name = principal_text(&principal);
        if (letter == 'T')
            buffer_printf(&out, "%" PRIu64, take_time(&text));
        else if (letter == 's')
            buffer_printf(&out, "%063d%c", 0, *text++);
        else
            buffer_printf(&out, "%s", name.text);
    }
    return arena_adopt(&test_arena, &out);
}

uint64_t time_of(const char *text) {
    return strtoull(expand(text), NULL, 10);
}

static Hash hash_of_buffer(Buffer *buffer) {
    Hash hash;
    Bytes bytes = keep(buffer);
    SHA256(bytes.data, bytes.size, hash.data);
    return hash;
}

static Hash encode_string(Bytes bytes, bool is_text, Buffer *out) {
    if (is_text)
        cbor_write_text(out, arena_text(&test_arena, bytes));
    else
        cbor_write_bytes(out, bytes);
    Hash hash;
    SHA256(bytes.data, bytes.size, hash.data);
    return hash;
}

/* LEB128 by repeated division, as its definition has it. */
static Hash hash_integer(mp_int *number, bool is_signed) {
    Buffer leb = {0};
    mp_int base;
    mp_int group;
    MUST(mp_init_multi(&base, &group, NULL) == MP_OKAY);
    mp_set(&base, 128);
    for (bool more = true; more;) {
        MUST(mp_mod(number, &base, &group) == MP_OKAY &&
             mp_sub(number, &group, number) == MP_OKAY &&
             mp_div(number, &base, number, NULL) == MP_OKAY);
        uint32_t bits = mp_get_u32(&group);
        bool is_minus_one = mp_isneg(number) && mp_count_bits(number) == 1;
        more = is_signed && bits >= 64 ? !is_minus_one : !mp_iszero(number);
        buffer_append_byte(&leb, (uint8_t)(bits | (more ? 128 : 0)));
    }
    mp_clear_multi(&base, &group, NULL);
    return hash_of_buffer(&leb);
}

static Hash encode_integer(const char **text, Buffer *out) {
    char sign = **text;
    bool is_signed = sign == '+' || sign == '-';
    *text += is_signed;
    size_t digits = strspn(*text, "0123456789");
    uint8_t bytes[256];
    size_t size = 0;
    mp_int number;
    MUST(digits && mp_init(&number) == MP_OKAY &&
         mp_read_radix(&number, TEXT("%.*s", (int)digits, *text), 10) == MP_OKAY);
    MUST((sign != '-' || mp_decr(&number) == MP_OKAY) &&
         mp_to_ubin(&number, bytes, sizeof bytes, &size) == MP_OKAY);
    NodeKind kind = sign == '-' ? NODE_NEGATIVE : is_signed ? NODE_INT : NODE_NAT;
    cbor_write_value(out, &(Node){.kind = kind, .nat = nat_from_big_endian(bytes_of(bytes, size))});
    MUST(sign != '-' || mp_complement(&number, &number) == MP_OKAY);
    Hash hash = hash_integer(&number, is_signed);
    mp_clear(&number);
    *text += digits;
    return hash;
}

static Bytes take_until(const char **text, const char *ends) {
    Bytes taken = bytes_of(*text, strcspn(*text, ends));
    *text += taken.size;
    return taken;
}

static int compare_pairs(const void *a, const void *b) {
    return memcmp(a, b, 2 * sizeof(Hash));
}

static Hash encode(const char **text, Buffer *out);

static Hash encode_container(const char **text, Buffer *out) {
    bool is_map = *(*text)++ == '{';
    Buffer items = {0};
    Buffer hashes = {0};
    size_t count = 0;
    for (; **text != (is_map ? '}' : ']'); count++) {
        if (is_map) {
            Hash key = encode_string(take_until(text, ":"), true, &items);
            buffer_append(&hashes, hash_bytes(&key));
            ++*text;
        }
        Hash item = encode(text, &items);
        buffer_append(&hashes, hash_bytes(&item));
        *text += strspn(*text, ", ");
    }
    ++*text;
    (is_map ? cbor_write_map_head : cbor_write_array_head)(out, count);
    buffer_append(out, keep(&items));
    if (is_map && count)
        qsort(hashes.data, count, 2 * sizeof(Hash), compare_pairs);
    return hash_of_buffer(&hashes);
}

static Hash encode(const char **text, Buffer *out) {
    char first = **text;
    if (first == '{' || first == '[')
        return encode_container(text, out);
    if (!strchr("'#sABCDEFLMN", first))
        return encode_integer(text, out);
    ++*text;
    Bytes rest = take_until(text, first == '\'' ? "'" : ",]}");
    *text += first == '\'';
    Principal principal = principal_named(first);
    const char *digits =
        TEXT("%s%s", first == 's' ? repeat("0", 63) : "", arena_text(&test_arena, rest));
    return encode_string(first == '\''                  ? rest
                         : first == '#' || first == 's' ? unhex(digits)
                                                        : principal_bytes(&principal),
                         first == '\'', out);
}

Encoded encode_value(const char *notation) {
    Buffer cbor = {0};
    const char *text = expand(notation);
    Hash hash = encode(&text, &cbor);
    cr_assert(!*text, "unread notation: %s", text);
    return (Encoded){keep(&cbor), hash};
}
