#include "decoders/value/account.h"

#include "decoders/value/sha256.h"
#include "decoders/value/text.h"

#include <zlib.h>

enum {
    CHECKSUM_BYTES = 4,
    CHECKSUM_CHARACTERS = 7,
    GROUP_CHARACTERS = 5
};

static const char alphabet[] = "abcdefghijklmnopqrstuvwxyz234567"; /* RFC 4648, in lower case */

/* Writes unpadded base32, with a dash after every `group` characters. */
static void base32_encode(Bytes bytes, size_t group, char *out) {
    unsigned pending = 0;
    unsigned bits = 0;
    for (size_t at = 0, left = group, count = (8 * bytes.size + 4) / 5; count--; left--) {
        if (bits < 5) {
            pending = pending << 8 | (at < bytes.size ? bytes.data[at++] : 0U);
            bits += 8;
        }
        if (!left) {
            *out++ = '-';
            left = group;
        }
        bits -= 5;
        *out++ = alphabet[pending >> bits & 31];
    }
    *out = '\0';
}

/* Lenient: the caller encodes the result again and compares. */
static size_t base32_decode(Bytes text, uint8_t *out, size_t capacity) {
    size_t size = 0;
    unsigned pending = 0;
    unsigned bits = 0;
    for (size_t i = 0; i < text.size && size < capacity; i++) {
        uint8_t character = to_lower(text.data[i]);
        if (character == '-')
            continue;
        int digit = character >= 'a' ? character - 'a' : character - '2' + 26;
        pending = pending << 5 | ((unsigned)digit & 31);
        bits += 5;
        if (bits >= 8) {
            bits -= 8;
            out[size++] = (uint8_t)(pending >> bits);
        }
    }
    return size;
}

static void write_checksum(const Principal *owner, Bytes suffix, uint8_t out[CHECKSUM_BYTES]) {
    uLong crc = crc32(0, owner->data, owner->size);
    if (suffix.size)
        crc = crc32(crc, suffix.data, (uInt)suffix.size);
    for (int i = 0; i < CHECKSUM_BYTES; i++)
        out[i] = (uint8_t)(crc >> (24 - 8 * i));
}

bool principal_from_bytes(Bytes bytes, Principal *out) {
    if (bytes.size > PRINCIPAL_MAX_BYTES)
        return false;
    *out = (Principal){.size = (uint8_t)bytes.size};
    if (bytes.size)
        memcpy(out->data, bytes.data, bytes.size);
    return true;
}

PrincipalText principal_text(const Principal *principal) {
    uint8_t bytes[CHECKSUM_BYTES + PRINCIPAL_MAX_BYTES];
    write_checksum(principal, bytes_of(NULL, 0), bytes);
    memcpy(bytes + CHECKSUM_BYTES, principal->data, principal->size);
    PrincipalText out;
    base32_encode(bytes_of(bytes, CHECKSUM_BYTES + (size_t)principal->size), GROUP_CHARACTERS,
                  out.text);
    return out;
}

bool principal_parse(Bytes text, Principal *out, Error *error) {
    uint8_t bytes[CHECKSUM_BYTES + PRINCIPAL_MAX_BYTES];
    size_t size = base32_decode(text, bytes, sizeof bytes);
    if (size >= CHECKSUM_BYTES &&
        principal_from_bytes(bytes_of(bytes + CHECKSUM_BYTES, size - CHECKSUM_BYTES), out)) {
        if (text_equal_ignoring_case(text, bytes_of_text(principal_text(out).text)))
            return true;
    }
    return FAIL(
        error,
        "\"%.*s\" is not a principal: its checksum or grouping is wrong; copy it again whole",
        QUOTED(text));
}

bool principal_is_canister(const Principal *principal) {
    return principal->size == 10 && principal->data[8] == 1 && principal->data[9] == 1;
}

bool principal_is_self_authenticating(const Principal *principal) {
    return principal->size == PRINCIPAL_MAX_BYTES && principal->data[PRINCIPAL_MAX_BYTES - 1] == 2;
}

bool account_set_subaccount(Account *account, Bytes subaccount) {
    if (subaccount.size != SUBACCOUNT_BYTES)
        return false;
    memcpy(account->subaccount, subaccount.data, SUBACCOUNT_BYTES);
    account->subaccount_given = true;
    return true;
}

bool account_is_default(const Account *account) {
    static const uint8_t zero[SUBACCOUNT_BYTES];
    return memcmp(account->subaccount, zero, SUBACCOUNT_BYTES) == 0;
}

bool account_equal(const Account *a, const Account *b) {
    return a->is_opaque == b->is_opaque && principal_equal(&a->owner, &b->owner) &&
           memcmp(a->subaccount, b->subaccount, SUBACCOUNT_BYTES) == 0;
}

AccountText account_text(const Account *account) {
    AccountText out;
    if (account->is_opaque) {
        hex_encode(account_holder(account), out.text);
        return out;
    }
    PrincipalText owner = principal_text(&account->owner);
    if (account_is_default(account)) {
        memcpy(out.text, owner.text, sizeof owner.text);
        return out;
    }
    Bytes subaccount = bytes_of(account->subaccount, SUBACCOUNT_BYTES);
    uint8_t checksum[CHECKSUM_BYTES];
    char check[CHECKSUM_CHARACTERS + 1];
    char digits[2 * SUBACCOUNT_BYTES + 1];
    write_checksum(&account->owner, subaccount, checksum);
    base32_encode(bytes_of(checksum, sizeof checksum), CHECKSUM_CHARACTERS, check);
    hex_encode(subaccount, digits);
    snprintf(out.text, sizeof out.text, "%s-%s.%s", owner.text, check,
             digits + strspn(digits, "0"));
    return out;
}

bool account_from_identifier(Bytes bytes, Account *out) {
    if (bytes.size != SHA224_BYTES && bytes.size != SUBACCOUNT_BYTES)
        return false;
    Bytes hash = bytes_after(bytes, bytes.size - SHA224_BYTES);
    *out = (Account){.is_opaque = true, .subaccount_given = true};
    write_checksum(&out->owner, hash, out->subaccount);
    memcpy(out->subaccount + CHECKSUM_BYTES, hash.data, hash.size);
    return bytes.size == SHA224_BYTES || bytes_equal(bytes, account_holder(out));
}

Account account_identifier(const Account *account) {
    const Bytes parts[] = {BYTES("\x0a"
                                 "account-id"),
                           principal_bytes(&account->owner),
                           bytes_of(account->subaccount, SUBACCOUNT_BYTES)};
    uint8_t message[16 + sizeof(Account)];
    size_t size = 0;
    Account identifier = *account;
    if (account->is_opaque)
        return identifier;
    for (size_t i = 0; i < COUNT_OF(parts); size += parts[i++].size)
        memcpy(message + size, parts[i].data, parts[i].size);
    Hash hash = sha224(bytes_of(message, size));
    return account_from_identifier(bytes_of(hash.data, SHA224_BYTES), &identifier) ? identifier
                                                                                   : *account;
}

static bool is_identifier(Bytes text) {
    size_t digits = 0;
    while (digits < text.size && hex_digit(text.data[digits]) >= 0)
        digits++;
    return digits == text.size && digits >= 2 * (size_t)SHA224_BYTES;
}

static bool parse_subaccount(Bytes digits, Account *out) {
    if (digits.size > 2 * sizeof out->subaccount)
        return false;
    for (size_t i = 0; i < digits.size; i++) {
        int digit = hex_digit(digits.data[digits.size - 1 - i]);
        if (digit < 0)
            return false;
        out->subaccount[SUBACCOUNT_BYTES - 1 - i / 2] |= (uint8_t)(digit << (i % 2 * 4));
    }
    out->subaccount_given = true;
    return true;
}

bool account_parse(Bytes text, Account *out, Error *error) {
    *out = (Account){0};
    const uint8_t *dot = text.size ? memchr(text.data, '.', text.size) : NULL;
    if (is_identifier(text))
        return (text.size == 2 * sizeof out->subaccount && parse_subaccount(text, out) &&
                account_from_identifier(
                    bytes_of((Account[]) { *out } -> subaccount, SUBACCOUNT_BYTES), out)) ||
               FAIL(error,
                    "\"%.*s\" is not an account identifier: expected 64 hex digits that start with "
                    "the checksum of the rest; copy it again whole",
                    QUOTED(text));
    if (!dot)
        return principal_parse(text, &out->owner, error);
    size_t before = (size_t)(dot - text.data);
    if (before > CHECKSUM_CHARACTERS &&
        principal_parse(bytes_of(text.data, before - CHECKSUM_CHARACTERS - 1), &out->owner,
                        error) &&
        parse_subaccount(bytes_after(text, before + 1), out)) {
        if (text_equal_ignoring_case(text, bytes_of_text(account_text(out).text)))
            return true;
    }
    return FAIL(error,
                "\"%.*s\" is not an ICRC-1 account: expected <principal>-<checksum>.<subaccount in "
                "hex, without leading zeros>, with a checksum that fits",
                QUOTED(text));
}
