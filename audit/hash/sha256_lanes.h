/* Part of sha256_many.c, included once for each width: one message in each lane of a vector. */

typedef uint32_t NAMED(Words) __attribute__((vector_size(4 * LANES)));
#define Words NAMED(Words)
#define INLINED __attribute__((target(TARGET), always_inline)) static inline
#define ROTATED(x, bits) ((x) >> (bits) | (x) << (32 - (bits)))
#define BYTE_SWAPPED(x) ((ROTATED(x, 8) & 0xff00ff00) | (ROTATED(x, 24) & 0x00ff00ff))

/* Interleaves the two halves of `rows`. Done n times, that transposes a matrix of 2^n rows. */
INLINED void NAMED(riffle)(Words *rows, size_t count) {
    Words before[16];
    memcpy(before, rows, count * sizeof *rows);
#pragma GCC unroll 8
    for (size_t i = 0; i < count / 2; i++) {
        rows[2 * i] = __builtin_shufflevector(before[i], before[i + count / 2], LOW_HALVES);
        rows[2 * i + 1] = __builtin_shufflevector(before[i], before[i + count / 2], HIGH_HALVES);
    }
}

/* FIPS 180-4, 6.2.2. The working variables stay in place, and their names move. */
INLINED void NAMED(compress)(Words *state, Words *schedule) {
    Words v[8];
    memcpy(v, state, sizeof v);
#pragma GCC unroll 64
    for (size_t t = 0; t < 64; t++) {
        Words x = schedule[(t + 1) % 16];
        Words y = schedule[(t + 14) % 16];
        if (t >= 16)
            schedule[t % 16] += (ROTATED(x, 7) ^ ROTATED(x, 18) ^ x >> 3) + schedule[(t + 9) % 16] +
                                (ROTATED(y, 17) ^ ROTATED(y, 19) ^ y >> 10);
        Words a = v[(0 - t) % 8];
        Words b = v[(1 - t) % 8];
        Words c = v[(2 - t) % 8];
        Words e = v[(4 - t) % 8];
        Words f = v[(5 - t) % 8];
        Words g = v[(6 - t) % 8];
        Words sum = v[(7 - t) % 8] + round_constants[t] + schedule[t % 16] + (g ^ (e & (f ^ g))) +
                    (ROTATED(e, 6) ^ ROTATED(e, 11) ^ ROTATED(e, 25));
        v[(3 - t) % 8] += sum;
        v[(7 - t) % 8] =
            sum + (b ^ ((a ^ b) & (b ^ c))) + (ROTATED(a, 2) ^ ROTATED(a, 13) ^ ROTATED(a, 22));
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        state[i] += v[i];
}

INLINED void NAMED(load)(const PaddedMessage *messages, size_t offset, Words *schedule) {
    const size_t per_lane = 16 / LANES;
#pragma GCC unroll 16
    for (size_t i = 0; i < 16; i++) {
        Words row;
        memcpy(&row, messages[i / per_lane].padded + offset + i % per_lane * sizeof row,
               sizeof row);
        schedule[i] = BYTE_SWAPPED(row);
    }
#pragma GCC unroll 4
    for (int i = 0; i < __builtin_ctz(LANES); i++)
        NAMED(riffle)(schedule, 16);
}

__attribute__((target(TARGET))) static void NAMED(hash_with)(const PaddedMessage *messages,
                                                             size_t count, size_t blocks) {
    for (size_t first = 0; first < count; first += LANES) {
        Words state[8];
        Words schedule[16];
        for (size_t i = 0; i < 8; i++)
            state[i] = (Words){0} + initial_state[i];
        for (size_t block = 0; block < blocks; block++) {
            NAMED(load)(messages + first, block * SHA256_BLOCK_BYTES, schedule);
            NAMED(compress)(state, schedule);
        }
        for (size_t i = 0; i < 8; i++)
            state[i] = BYTE_SWAPPED(state[i]);
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            NAMED(riffle)(state, 8);
        for (size_t lane = 0; lane < LANES; lane++)
            memcpy(messages[first + lane].digest, (uint8_t *)state + lane * HASH_BYTES, HASH_BYTES);
    }
}

#undef BYTE_SWAPPED
#undef HIGH_HALVES
#undef INLINED
#undef LANES
#undef LOW_HALVES
#undef NAMED
#undef ROTATED
#undef TARGET
#undef Words
