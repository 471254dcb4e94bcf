/* Exports 20,000 archived blocks from the loopback replica, which takes 100 ms over each answer.
 * Or, as `export-bench BLOCKS.cbor COMMAND`, serves that file while the command runs. */
#include "audit/hash/value_hash.h"
#include "decoders/cbor/cbor_plain.h"
#include "decoders/value/timestamp.h"
#include "tests/support/mock_replica.h"

/* Only the tip's hash is ever asked for. */
static int serve_file(const char *path, const char *command) {
    LIST(Encoded) blocks = {0};
    const Node *tip = NULL;
    for (Bytes rest = read_file(path); rest.size;) {
        rest = bytes_after(rest, plain_record_head(rest, &(uint64_t){0}));
        Bytes block = bytes_of(rest.data, plain_value_size(rest));
        MUST(block.size);
        LIST_PUSH(blocks, (Encoded){.cbor = block});
        rest = bytes_after(rest, block.size);
    }
    MUST(blocks.count &&
         plain_value_decode(blocks.items[blocks.count - 1].cbor, &test_arena, &tip));
    blocks.items[blocks.count - 1].hash = value_hash(tip, &test_arena);
    replica = (MockReplica){{blocks.items, .count = blocks.count},
                            blocks.count,
                            .archived = blocks.count,
                            .tip.time = "$T+101d"};
    Run run = run_against(mock_serve, command);
    fputs(run.code ? run.err : "", stderr);
    return run.code;
}

int main(int count, char **arguments) {
    if (count == 3)
        return serve_file(arguments[1], arguments[2]);
    for (int only_standard = 0; only_standard <= 1; only_standard++) {
        replica = (MockReplica){
            .length = 20100, .archived = 20000, .delay_ms = 100, .icrc3_only = only_standard};
        log_fill(&replica.log, replica.length);
        shell("rm -rf a");
        uint64_t start = wall_time();
        MUST(export_with("").code == 0);
        printf("export of 20,000 archived blocks%s: %u requests, %.1f s\n",
               only_standard ? ", without get_blocks" : "", replica.requests,
               (double)(wall_time() - start) / (double)SECOND);
    }
    return 0;
}
