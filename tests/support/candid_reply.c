#include "tests/support/candid_reply.h"

#include "decoders/cbor/cbor.h"
#include "decoders/value/leb128.h"

/* Each is DIDL, a type table and the reply's type, for the shape in its comment. Fields are in
 * the order of their ids. */
/* clang-format off */
static const char *const headers[] = {
    /* {log_length, blocks [{id, block}], archived_blocks [{args [{start, length}], callback}]} */
    [REPLY_ICRC3] =
       ("4449444c0d6b06cf89df017cfc84eb0101c189ee017dfdd2c9df0203cdf1cbbe0371f9baf3c50b046d026c02"
        "007101006d7b6d006a0000006c02dbb7017dcdeaf1a70b006d066c02e2e8ada0087de6a99ef8097d6d086c02"
        "dd9ad2830409c5b39af807056d0a6c0381d586b70a7d86dda8bf0a0783f4f4c40f0b010c"),
    /* {first_index, blocks [Value], chain_length, archived_blocks [{callback, start, length}]} */
    [REPLY_LEGACY_LEDGER] =
       ("4449444c096b06cf89df017cfc84eb0101c189ee017dfdd2c9df0203cdf1cbbe0371f9baf3c50b046d026c02"
        "007101006d7b6d006a0000006c03c5b39af80705e2e8ada0087de6a99ef8097d6d066c0483bda6d0067d86dd"
        "a8bf0a04a4c7a8ce0c7d83f4f4c40f070108"),
    /* {blocks [Value]} */
    [REPLY_LEGACY_ARCHIVE] =
       ("4449444c076b06cf89df017cfc84eb0101c189ee017dfdd2c9df0203cdf1cbbe0371f9baf3c50b046d026c02"
        "007101006d7b6d006a0000006c0186dda8bf0a040106"),
    /* {certificate ?blob, blocks [blob], chain_length, first_block_index,
     *  archived_blocks [{callback, start, length}]} */
    [REPLY_ICP_LEDGER] =
        ("4449444c076d7b6e006d006a0000006c03c5b39af80703e2e8ada00878e6a99ef809786d046c05"
         "97928bda010186dda8bf0a02a4c7a8ce0c7891fb95920d7883f4f4c40f050106"),
    /* variant {Ok [blob]} */
    [REPLY_ICP_ARCHIVE] = "4449444c036d7b6d006b01bc8a0101010200",
};
/* clang-format on */

static void append_sized(Buffer *out, Bytes bytes) {
    leb128_append(out, bytes.size);
    buffer_append(out, bytes);
}

static void append_value(Buffer *out, const Node *value) {
    static const uint8_t cases[] = {
        [NODE_MAP] = 1, [NODE_NAT] = 2, [NODE_BLOB] = 3, [NODE_TEXT] = 4, [NODE_ARRAY] = 5};
    buffer_append_byte(out, cases[value->kind]);
    if (value->kind == NODE_NAT) {
        leb128_append(out, value->nat.small);
    } else if (value->kind == NODE_BLOB || value->kind == NODE_TEXT) {
        append_sized(out, value->bytes);
    } else {
        leb128_append(out, value->count);
        FOR_CHILDREN (child, value) {
            if (value->kind == NODE_MAP)
                append_sized(out, child->label.name);
            append_value(out, child);
        }
    }
}

static void append_callback(Buffer *out, ReplySpec spec, const char *usual) {
    append_sized(out, bytes_of_text(spec.callback ? spec.callback : usual));
}

static void append_pointer(Buffer *out, ReplySpec spec) {
    bool is_icrc3 = spec.kind == REPLY_ICRC3;
    Principal archive = principal_named('M');
    Buffer range = {0};
    leb128_append(&range, spec.archived_from);
    leb128_append(&range, spec.archived_to - spec.archived_from);
    Bytes range_bytes = keep(&range);
    if (is_icrc3) {
        leb128_append(out, 1);
        buffer_append(out, range_bytes);
    }
    buffer_append(out, BYTES("\1\1"));
    append_sized(out, principal_bytes(&archive));
    append_callback(out, spec, is_icrc3 ? "icrc3_get_blocks" : "get_blocks");
    if (!is_icrc3)
        buffer_append(out, range_bytes);
}

static void append_nat64(Buffer *out, uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8)
        buffer_append_byte(out, (uint8_t)(number >> shift));
}

static void append_icp_reply(Buffer *out, const Log *log, ReplySpec spec) {
    Principal archive = principal_named('M');
    if (spec.kind == REPLY_ICP_LEDGER) {
        buffer_append_byte(out, 1);
        append_sized(out, spec.certificate);
    }
    leb128_append(out, spec.to > spec.from ? spec.to - spec.from : 0);
    for (size_t id = spec.from; id < spec.to; id++) {
        Node *value = NULL;
        MUST(cbor_parse(log->blocks[id].cbor, &test_arena, &value, &test_error));
        append_sized(out, value->bytes);
    }
    if (spec.kind == REPLY_ICP_ARCHIVE)
        return;
    append_nat64(out, spec.log_length);
    append_nat64(out, spec.from);
    leb128_append(out, spec.archived_to > spec.archived_from);
    if (spec.archived_to <= spec.archived_from)
        return;
    buffer_append(out, BYTES("\1\1"));
    append_sized(out, principal_bytes(&archive));
    append_callback(out, spec, "get_encoded_blocks");
    append_nat64(out, spec.archived_from);
    append_nat64(out, spec.archived_to - spec.archived_from);
}

Bytes blocks_reply(const Log *log, ReplySpec spec) {
    Buffer out = {0};
    buffer_append(&out, unhex(headers[spec.kind]));
    if (spec.kind >= REPLY_ICP_LEDGER) {
        append_icp_reply(&out, log, spec);
        return keep(&out);
    }
    if (spec.kind != REPLY_LEGACY_ARCHIVE)
        leb128_append(&out, spec.kind == REPLY_ICRC3 ? spec.log_length : spec.from);
    leb128_append(&out, spec.to > spec.from ? spec.to - spec.from : 0);
    for (size_t id = spec.from; id < spec.to; id++) {
        Node *value = NULL;
        MUST(cbor_parse(log->blocks[id].cbor, &test_arena, &value, &test_error));
        if (spec.kind == REPLY_ICRC3)
            leb128_append(&out, id);
        append_value(&out, value);
    }
    if (spec.kind == REPLY_LEGACY_LEDGER)
        leb128_append(&out, spec.log_length);
    if (spec.kind != REPLY_LEGACY_ARCHIVE)
        leb128_append(&out, spec.archived_to > spec.archived_from);
    if (spec.archived_to > spec.archived_from)
        append_pointer(&out, spec);
    return keep(&out);
}

Bytes tip_reply(TipSpec spec) {
    SignedTip tip = sign_tip(spec);
    Buffer out = {0};
    buffer_append(
        &out, unhex("4449444c036d7b6c0297928bda0100aff5998c0a006e01010201")); /* opt {certificate,
                                                                                 hash_tree} */
    append_sized(&out, tip.certificate);
    append_sized(&out, tip.hash_tree);
    return keep(&out);
}

Bytes account_reply(char owner) {
    Principal principal = principal_named(owner);
    Buffer out = {0};
    buffer_append(&out, unhex("4449444c026c01b3b0dac303686e0001010101"));
    append_sized(&out, principal_bytes(&principal));
    return keep(&out);
}
