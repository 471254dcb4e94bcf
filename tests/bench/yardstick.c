/* What icrc3-audit is measured against:
 *
 *     yardstick plain FILE    checks the chain of a file of records with cbor_load and EVP
 *     yardstick floor BLOCKS  does 19.4 SHA-256 compressions for each block, at the bulk rate */
#include <cbor.h>
#include <openssl/evp.h>
#include <string.h>

enum {
    HASH = 32,
    MOST_CHILDREN = 16,
    CHUNK = 1 << 20
};

static EVP_MD_CTX *context;
static EVP_MD *algorithm;

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "yardstick: expected %s\n", what);
        exit(1);
    }
}

static void digest(const void *data, size_t size, uint8_t *out) {
    require(EVP_DigestInit_ex(context, algorithm, NULL) && EVP_DigestUpdate(context, data, size) &&
                EVP_DigestFinal_ex(context, out, NULL),
            "a digest");
}

static int compare_entries(const void *a, const void *b) {
    return memcmp(a, b, 2 * (size_t)HASH);
}

static void hash_item(const cbor_item_t *item, uint8_t *out) {
    uint8_t parts[2 * MOST_CHILDREN][HASH];
    size_t count = 0;
    if (cbor_isa_uint(item)) {
        uint64_t rest = cbor_get_int(item);
        for (; rest > 0x7f; rest >>= 7)
            parts[0][count++] = (uint8_t)(rest | 0x80);
        parts[0][count++] = (uint8_t)rest;
        digest(parts, count, out);
    } else if (cbor_isa_bytestring(item)) {
        digest(cbor_bytestring_handle(item), cbor_bytestring_length(item), out);
    } else if (cbor_isa_string(item)) {
        digest(cbor_string_handle(item), cbor_string_length(item), out);
    } else if (cbor_isa_array(item)) {
        require(cbor_array_size(item) <= MOST_CHILDREN, "a short array");
        for (; count < cbor_array_size(item); count++)
            hash_item(cbor_array_handle(item)[count], parts[count]);
        digest(parts, count * HASH, out);
    } else {
        require(cbor_isa_map(item) && cbor_map_size(item) <= MOST_CHILDREN, "a small map");
        for (; count < cbor_map_size(item); count++) {
            hash_item(cbor_map_handle(item)[count].key, parts[2 * count]);
            hash_item(cbor_map_handle(item)[count].value, parts[2 * count + 1]);
        }
        qsort(parts, count, 2 * sizeof *parts, compare_entries);
        digest(parts, 2 * count * HASH, out);
    }
}

static bool has_parent(const cbor_item_t *block, const uint8_t *parent) {
    for (size_t i = 0; i < cbor_map_size(block); i++) {
        struct cbor_pair entry = cbor_map_handle(block)[i];
        if (cbor_string_length(entry.key) == 5 &&
            !memcmp(cbor_string_handle(entry.key), "phash", 5))
            return memcmp(cbor_bytestring_handle(entry.value), parent, HASH) == 0;
    }
    return false;
}

static void verify_plainly(const char *path) {
    static uint8_t window[CHUNK];
    uint8_t hash[HASH] = {0};
    FILE *file = fopen(path, "rb");
    require(file, "a file to read");
    for (size_t id = 0, at = 0, size = 0;; id++) {
        if (size - at < CHUNK / 16 && !feof(file)) {
            memmove(window, window + at, size -= at);
            size += fread(window + size, 1, CHUNK - size, file);
            at = 0;
        }
        if (at == size)
            break;
        struct cbor_load_result result;
        cbor_item_t *record = cbor_load(window + at, size - at, &result);
        require(record, "a record");
        const cbor_item_t *block = cbor_map_handle(record)[1].value;
        require(!id || has_parent(block, hash), "an unbroken chain");
        hash_item(block, hash);
        cbor_decref(&record);
        at += result.read;
    }
    fclose(file);
}

int main(int count, char **arguments) {
    static uint8_t bulk[CHUNK / 16];
    context = EVP_MD_CTX_new();
    algorithm = EVP_MD_fetch(NULL, "SHA256", NULL);
    require(count == 3 && context && algorithm, "plain FILE, or floor BLOCKS");
    if (strcmp(arguments[1], "plain") == 0) {
        verify_plainly(arguments[2]);
        return 0;
    }
    uint64_t bytes = strtoull(arguments[2], NULL, 10) * 194 * 64 / 10;
    for (uint64_t done = 0; done < bytes; done += sizeof bulk)
        digest(bulk, sizeof bulk, bulk);
    return 0;
}
