#include "audit/archive/collect.h"

#include "audit/archive/foreign.h"
#include "decoders/cbor/cbor.h"
#include "decoders/json/json.h"
#include "decoders/value/fields.h"

static bool take_tip(Collector *collector, const Node *tip, Error *error) {
    return collect_tip(collector, &icrc3_family, optional_value(node_field(tip, "certificate")),
                       node_field(tip, "hash_tree"), 0, error);
}

static bool take_node(void *context, Node *node, const Node *holder, uint64_t place, Error *error);

static bool take_reply(Collector *collector, const Node *reply, Error *error) {
    FOR_CHILDREN (block, node_field(reply, "blocks"))
        if (!take_node(collector, block, reply, NO_BLOCK, error))
            return false;
    return collect_end_reply(collector, reply, node_field(reply, "first_index"), error);
}

/* `icp --json` wraps the reply. Its bytes are exact, so they are preferred to its text. */
static bool take_wrapped_reply(Collector *collector, const Node *output, Error *error) {
    const Node *hex = node_field(output, "response_bytes");
    const Node *text = node_is(hex, NODE_TEXT) ? hex : node_field(output, "response_candid");
    if (!node_is(text, NODE_TEXT))
        return FAIL_EXPECTED(error, "hex under response_bytes", hex);
    Input input = input_of_bytes(text->bytes);
    bool ok = collect_stream(collector, text == hex ? SYNTAX_CANDID_HEX : SYNTAX_CANDID_TEXT,
                             &input, error);
    input_close(&input);
    return ok ? !collector->stray : FAIL_AT(error, "%.*s", QUOTED(text->label.name));
}

static bool take_info(Collector *collector, const Node *document, Error *error) {
    LedgerInfo info;
    return ledger_info_read(document, collector->file->path, &info, error) &&
           ledger_info_merge(&collector->archive->info, &info, error);
}

static bool is_ledger_state(const Node *document) {
    return node_field(document, "format") && node_field(document, "ledger") &&
           node_field(document, "canaries");
}

/* Only diff reads it, so no other command depends on its format. */
static bool take_state(Collector *collector, const Node *document, Error *error) {
    JsonWriter json;
    json_start(&json, NULL, true);
    if (!json_node(&json, NULL, document))
        return FAIL(error, "it is nested deeper than the limit of %d", LIMIT_WRITTEN_JSON_DEPTH);
    LIST_PUSH(collector->archive->states,
              (Attachment){collector->file->path, json_finish(&json, lasting())});
    return true;
}

static bool is_bare_block(const Collector *collector, const Node *node, const Node *holder) {
    if (collector->syntax != SYNTAX_CBOR)
        return is_map_variant(node);
    return node->kind == NODE_MAP && (holder || node_field(node, "tx") ||
                                      node_field(node, "phash") || node_field(node, "btype"));
}

/* Such a file is a stray, unless part of it was taken: the rest would then go unread in silence. */
static bool refuse_foreign(Collector *collector, const char *what, Error *error) {
    collector->is_foreign = !collector->recognised;
    collector->stray = collector->is_foreign ? what : NULL;
    return FAIL(error, "%s", what);
}

static bool take_node(void *context, Node *node, const Node *holder, uint64_t place, Error *error) {
    Collector *collector = context;
    bool was_recognised = collector->recognised;
    /* A block may have fields of any name. */
    const char *foreign =
        is_bare_block(collector, node, holder) ? NULL : foreign_document(node, holder);
    if (foreign)
        return refuse_foreign(collector, foreign, error);
    if (is_icp_document(node, holder)) {
        collector->recognised = true;
        return collect_icp_document(collector, node, holder, error);
    }
    if (node->kind == NODE_OPTION || (node->kind == NODE_ARRAY && !holder)) {
        FOR_CHILDREN (child, node) /* none is left of an array that was streamed */
            if (!take_node(collector, child, NULL, NO_BLOCK, error))
                return false;
        return true;
    }
    collector->recognised = true;
    /* A journal's entry may have an id and a block too. */
    if (node_field(node, "block") && node_field(node, "id") && !node_field(node, "method"))
        return collect_block(collector, node, true, place, error);
    if (is_bare_block(collector, node, holder))
        return collect_block(collector, node, false, place, error);
    if (node_is(node_field(node, "blocks"), NODE_ARRAY))
        return take_reply(collector, node, error);
    if (node_field(node, "hash_tree") && node_field(node, "certificate"))
        return take_tip(collector, node, error);
    if (node->kind == NODE_NULL && !holder && collector->syntax != SYNTAX_CBOR)
        return collect_tip(collector, &icrc3_family, NULL, NULL, 0, error);
    if (collector->syntax == SYNTAX_JSON &&
        (node_field(node, "response_bytes") || node_field(node, "response_candid"))) {
        collector->recognised = was_recognised;
        return take_wrapped_reply(collector, node, error);
    }
    if (node_field(node, "balances") &&
        node_field(node, "log_length")) /* the exporter's, for --expect */
        return true;
    if (collector->syntax == SYNTAX_JSON && is_ledger_state(node))
        return take_state(collector, node, error);
    if (collector->syntax == SYNTAX_JSON && is_ledger_info(node))
        return take_info(collector, node, error);
    collector->recognised = was_recognised || holder;
    if (!collector->recognised)
        collector->stray = "it holds no blocks, tip or ledger information";
    return FAIL_EXPECTED(error,
                         holder ? "a block, or a record of id and block"
                                : "a block, a reply of blocks or a tip certificate",
                         node);
}

static bool take_document(void *context, Node *node, const Node *holder, uint64_t place,
                          Error *error) {
    Collector *collector = context;
    if (is_receipt_header(collector, node))
        return collect_receipt_header(collector, node, error);
    return (!collector->receipt || receipt_note_document(collector->receipt, node, error)) &&
           take_node(collector, node, holder, place, error);
}

bool collect_stream(Collector *collector, Syntax syntax, Input *input, Error *error) {
    Collector outer = *collector;
    Arena scratch = {0};
    Builder builder;
    collector->syntax = syntax;
    collector->scratch = &scratch;
    builder_init(&builder, &scratch,
                 &(NodeSink){take_document, collector, "blocks", collect_encoded_block}, error);
    bool ok = (syntax == SYNTAX_CBOR ? cbor_skim_sequence(input, &builder, collect_plain_records)
                                     : syntax_read(syntax, input, &builder)) ||
              collector->stray;
    /* No stray file is nested this deep. */
    collector->recognised |= builder.depth == LIMIT_SYNTAX_DEPTH;
    collector->syntax = outer.syntax;
    collector->scratch = outer.scratch;
    arena_free(&scratch);
    return ok;
}
