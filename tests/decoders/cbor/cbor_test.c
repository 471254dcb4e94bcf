/* Expected values come from RFC 8949. */
#include "decoders/cbor/cbor.h"
#include "tests/support/harness.h"
#include "tests/support/parser_cases.h"

Test(cbor, items) {
    const char *const cases[][2] = {
        {"1bffffffffffffffff", "18446744073709551615"},
        {"c249010000000000000000", "18446744073709551616"},
        {"c2430000ff", "255"},
        {"3bffffffffffffffff", "-18446744073709551616"},
        {"c349010000000000000000", "-18446744073709551617"},
        {"d81b8263496e741840", "+64"},
        {"d9d9f7bf6161016161d9d9f79f5f4101420203ffffff", "{\"a\":1,\"a\":[h'010203']}"},
        {"d81b82634e617401", "![\"Int\", n]"},
        {"d81b9f63496e7401ff", "+1"},
        {"d81b9f63496e740101ff", "![\"Int\", n]"},
        {"d81b8163496e74", "![\"Int\", n]"},
        {"d81b01", "![\"Int\", n]"},
        {"d81b820101", "![\"Int\", n]"},
        {"d81b8263496e7440", "!expected a CBOR integer"},
        {"5f5fffff", "!chunk"},
        {"c101", "!tag 1"},
        {"a10102", "!key"},
        {"62c080", "!UTF-8"},
        {"5f6161ff", "!chunk"},
        {"9fd9d9f7ff", "!no content"},
        {"81ff", "!break"},
        {"0000", "!byte 1: more data"},
        {"9affffffff00", "!ends in the middle"},
        {"5bffffffffffffffff", "!limit"},
        {TEXT("%s00", repeat("81", 513)), "!limit of 512 levels"},
        {TEXT("c2591001%s", repeat("01", 4097)), "!limit of 4096 bytes"},
    };
    check_cases(cbor_parse, true, cases, COUNT_OF(cases));
}
