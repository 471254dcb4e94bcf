#include "audit/tables/other_chains.h"

#include "decoders/value/sha256.h"
#include "decoders/value/text.h"

static bool is_ethereum(Bytes text) {
    bool is_hex = text.size == 42 && text.data[0] == '0' && to_lower(text.data[1]) == 'x';
    for (size_t i = 2; is_hex && i < text.size; i++)
        is_hex = hex_digit(text.data[i]) >= 0;
    return is_hex;
}

/* -1 if the alphabet lacks it. */
static int digit_in(const char *alphabet, uint8_t character) {
    const char *place = character ? strchr(alphabet, character) : NULL;
    return place ? (int)(place - alphabet) : -1;
}

/* Base58Check of a version byte and a hash of 20 bytes. */
static bool is_base58(Bytes text) {
    enum {
        PAYLOAD = 21,
        CHECKSUM = 4
    };
    uint8_t bytes[PAYLOAD + CHECKSUM] = {0};
    for (size_t i = 0; i < text.size; i++) {
        int carry =
            digit_in("123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz", text.data[i]);
        for (size_t j = sizeof bytes; carry >= 0 && j--; carry >>= 8) {
            carry += 58 * bytes[j];
            bytes[j] = (uint8_t)carry;
        }
        if (carry)
            return false;
    }
    Hash once = sha256(bytes_of(bytes, PAYLOAD));
    Hash twice = sha256(hash_bytes(&once));
    return memcmp(twice.data, bytes + PAYLOAD, CHECKSUM) == 0;
}

/* BIP 173's polymod, by one more value. */
static uint32_t bech32_step(uint32_t sum, uint32_t value) {
    static const uint32_t generator[] = {0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd,
                                         0x2a1462b3};
    uint32_t next = (sum & 0x1ffffff) << 5 ^ value;
    for (size_t i = 0; i < COUNT_OF(generator); i++)
        next ^= sum >> (25 + i) & 1 ? generator[i] : 0;
    return next;
}

/* Witness version 0, written q, has BIP 173's checksum, and later ones have BIP 350's. */
static bool is_segwit(Bytes text, Bytes network) {
    size_t start = network.size + 1;
    uint32_t sum = 1;
    if (text.size <= start || text.data[network.size] != '1' ||
        !text_equal_ignoring_case(bytes_of(text.data, network.size), network))
        return false;
    for (size_t i = 0; i < network.size; i++)
        sum = bech32_step(sum, network.data[i] >> 5);
    sum = bech32_step(sum, 0);
    for (size_t i = 0; i < network.size; i++)
        sum = bech32_step(sum, network.data[i] & 31);
    for (size_t i = start; i < text.size; i++) {
        int value = digit_in("qpzry9x8gf2tvdw0s3jn54khce6mua7l", to_lower(text.data[i]));
        if (value < 0)
            return false;
        sum = bech32_step(sum, (uint32_t)value);
    }
    return sum == (to_lower(text.data[start]) == 'q' ? 1 : 0x2bc830a3);
}

bool is_address_on_other_chain(Bytes text) {
    return is_ethereum(text) || is_segwit(text, BYTES("bc")) || is_segwit(text, BYTES("tb")) ||
           is_base58(text);
}
