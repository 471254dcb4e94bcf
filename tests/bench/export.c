/* Exports 20,000 archived blocks from the loopback replica, which takes 100 ms over each answer. */
#include "decoders/value/timestamp.h"
#include "tests/support/mock_replica.h"

int main(void) {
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
