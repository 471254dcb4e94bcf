/* Candid in hex, as dfx and icp print it. */
#include "decoders/io/filter.h"
#include "decoders/value/text.h"

/* Between bytes there may be line ends, and what starts the next reply appended to the file. */
static size_t filler_length(Bytes text) {
    if (is_space(text.data[0]) || text.data[0] == '"')
        return 1;
    if (bytes_start_with(text, BYTE_ORDER_MARK))
        return BYTE_ORDER_MARK.size;
    return bytes_start_with(text, BYTES("0x")) ? 2 : 0;
}

static bool hex_step(void *state, Bytes in, uint8_t *out, size_t capacity, FilterStep *step,
                     Error *error) {
    int *high = state; /* the first digit of a byte, or -1 */
    /* Short of the end, stop where a filler could be cut in two. */
    size_t end = in.size > 4 ? in.size - 2 : in.size;
    while (step->consumed < end && step->produced < capacity) {
        size_t filler = filler_length(bytes_after(in, step->consumed));
        int digit = hex_digit(in.data[step->consumed]);
        if (!filler && digit < 0)
            return FAIL(error, "expected a hex digit, found \"%c\"", in.data[step->consumed]);
        step->consumed += filler ? filler : 1;
        if (!filler && *high >= 0)
            out[step->produced++] = (uint8_t)(*high << 4 | digit);
        if (!filler)
            *high = *high < 0 ? digit : -1;
    }
    step->may_end = *high < 0;
    return true;
}

void input_add_hex(Input *input) {
    int *high = allocate(1, sizeof *high);
    *high = -1;
    input_add_filter(input, (Filter){"hex", hex_step, .state = high});
}
