/* Part of sha256_many.c: the SHA extensions, on two messages in turn to hide their latency. */

#define SHA_NI __attribute__((target("sha,sse4.1")))
/* NOLINTBEGIN(portability-simd-intrinsics): these instructions are the point */

/* The instructions want the state as (a, b, e, f) and (c, d, g, h), highest word first. */
typedef struct {
    __m128i abef;
    __m128i cdgh;
} NiState;

SHA_NI static inline __m128i load_vector(const void *from) {
    return _mm_loadu_si128(from);
}

SHA_NI static inline __m128i byte_swapped(__m128i words) {
    return _mm_shuffle_epi8(words, _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203));
}

/* Rounds 4 * step and the three after it. `schedule` holds the last 16 words. */
SHA_NI static inline void four_rounds(NiState *state, __m128i *schedule, size_t step,
                                      const uint8_t *block) {
    __m128i *words = &schedule[step % 4];
    if (step < 4) {
        *words = byte_swapped(load_vector(block + 16 * step));
    } else {
        __m128i last = schedule[(step + 3) % 4];
        __m128i partial = _mm_add_epi32(_mm_sha256msg1_epu32(*words, schedule[(step + 1) % 4]),
                                        _mm_alignr_epi8(last, schedule[(step + 2) % 4], 4));
        *words = _mm_sha256msg2_epu32(partial, last);
    }
    __m128i keyed = _mm_add_epi32(*words, load_vector(&round_constants[4 * step]));
    state->cdgh = _mm_sha256rnds2_epu32(state->cdgh, state->abef, keyed);
    state->abef = _mm_sha256rnds2_epu32(state->abef, state->cdgh, _mm_shuffle_epi32(keyed, 0x0e));
}

SHA_NI static inline void store_digest(NiState state, Hash *digest) {
    const __m128i reversed = _mm_set_epi64x(0x0001020304050607, 0x08090a0b0c0d0e0f);
    __m128i halves[2] = {_mm_shuffle_epi8(_mm_unpackhi_epi64(state.cdgh, state.abef), reversed),
                         _mm_shuffle_epi8(_mm_unpacklo_epi64(state.cdgh, state.abef), reversed)};
    memcpy(digest, halves, HASH_BYTES);
}

SHA_NI static void hash_with_sha_ni(const PaddedMessage *messages, size_t count, size_t blocks) {
    __m128i dcba = _mm_shuffle_epi32(load_vector(initial_state), 0x1b);
    __m128i hgfe = _mm_shuffle_epi32(load_vector(initial_state + 4), 0x1b);
    const NiState initial = {_mm_unpackhi_epi64(hgfe, dcba), _mm_unpacklo_epi64(hgfe, dcba)};
    for (const PaddedMessage *pair = messages; pair < messages + count; pair += 2) {
        NiState states[2] = {initial, initial};
        for (size_t offset = 0; offset < blocks * SHA256_BLOCK_BYTES;
             offset += SHA256_BLOCK_BYTES) {
            NiState working[2] = {states[0], states[1]};
            __m128i schedules[2][4];
#pragma GCC unroll 16
            for (size_t step = 0; step < 16; step++) {
                four_rounds(&working[0], schedules[0], step, pair[0].padded + offset);
                four_rounds(&working[1], schedules[1], step, pair[1].padded + offset);
            }
            for (size_t i = 0; i < 2; i++)
                states[i] = (NiState){_mm_add_epi32(states[i].abef, working[i].abef),
                                      _mm_add_epi32(states[i].cdgh, working[i].cdgh)};
        }
        store_digest(states[0], pair[0].digest);
        store_digest(states[1], pair[1].digest);
    }
}

/* NOLINTEND(portability-simd-intrinsics) */
#undef SHA_NI
