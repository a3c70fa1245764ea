#include "translate/kernel.h"

#ifdef VB_HAVE_AVX2

#include <immintrin.h>

#define KERNEL_TARGET VB_TARGET_AVX2

/* NOLINTBEGIN(portability-simd-intrinsics): kernel_portable.c does the same without them. */

KERNEL_TARGET VB_ALWAYS_INLINE __m256i load(const void *at) {
    return _mm256_loadu_si256(at);
}

KERNEL_TARGET VB_ALWAYS_INLINE void store(void *at, __m256i value) {
    _mm256_storeu_si256(at, value);
}

KERNEL_TARGET VB_ALWAYS_INLINE __m256i equals(__m256i bytes, int value) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8((char)value));
}

KERNEL_TARGET VB_ALWAYS_INLINE __m256i between(__m256i bytes, int first, int last) {
    __m256i shifted = _mm256_add_epi8(bytes, _mm256_set1_epi8((char)(0x80 - first)));
    return _mm256_cmpgt_epi8(_mm256_set1_epi8((char)(last - first - 127)), shifted);
}

KERNEL_TARGET VB_ALWAYS_INLINE uint64_t bits_of(__m256i bytes) {
    return (uint32_t)_mm256_movemask_epi8(bytes);
}

/* `previous` holds the byte before each. */
KERNEL_TARGET VB_ALWAYS_INLINE vb_chunk_bits fold_half(__m256i bytes, __m256i previous, char *out) {
    const __m256i case_bit = _mm256_set1_epi8(0x20);
    __m256i small = _mm256_or_si256(bytes, case_bit);
    __m256i letter = between(small, 'a', 'z');
    __m256i accented =
        _mm256_andnot_si256(_mm256_or_si256(equals(small, 0xB7), equals(bytes, 0x9F)),
                            _mm256_and_si256(equals(previous, 0xC3), between(bytes, 0x80, 0xBF)));
    __m256i lowering = _mm256_and_si256(_mm256_or_si256(letter, accented), case_bit);
    store(out, _mm256_or_si256(bytes, lowering));
    return (vb_chunk_bits){bits_of(_mm256_or_si256(letter, between(bytes, '0', '9'))),
                           bits_of(equals(bytes, ' ')), bits_of(accented),
                           bits_of(_mm256_or_si256(bytes, equals(bytes, '\t')))};
}

KERNEL_TARGET VB_ALWAYS_INLINE vb_chunk_bits fold_chunk(const char *text, char *folded) {
    __m256i first = load(text);
    __m256i shifted = _mm256_alignr_epi8(first, _mm256_permute2x128_si256(first, first, 0x08), 15);
    vb_chunk_bits low = fold_half(first, shifted, folded);
    vb_chunk_bits high = fold_half(load(text + 32), load(text + 31), folded + 32);
    return (vb_chunk_bits){low.alphanumeric | high.alphanumeric << 32, low.space | high.space << 32,
                           low.accented | high.accented << 32, low.unusual | high.unusual << 32};
}

KERNEL_TARGET VB_ALWAYS_INLINE bool same_start(const char *a, const char *b, size_t length) {
    return _bzhi_u32(~(uint32_t)bits_of(_mm256_cmpeq_epi8(load(a), load(b))), (uint32_t)length) ==
           0;
}

KERNEL_TARGET VB_ALWAYS_INLINE size_t slot_of(const uint8_t *bucket, uint16_t tag) {
    __m256i equal = _mm256_cmpeq_epi16(load(bucket), _mm256_set1_epi16((short)tag));
    return _tzcnt_u64(bits_of(equal) | 1U << 2 * VB_BUCKET_SLOTS) / 2;
}

KERNEL_TARGET VB_ALWAYS_INLINE uint32_t lowest_bit(uint64_t bits) {
    return (uint32_t)_tzcnt_u64(bits);
}

KERNEL_TARGET VB_ALWAYS_INLINE uint64_t lane_bits_of(__m256i lanes) {
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(lanes));
}

KERNEL_TARGET VB_ALWAYS_INLINE uint64_t nonzero_bits(const uint32_t *numbers) {
    uint64_t zeroes = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < VB_GROUP; i += 8) {
        zeroes |= lane_bits_of(_mm256_cmpeq_epi32(load(numbers + i), _mm256_setzero_si256())) << i;
    }
    return ~zeroes;
}

/* ---- vb_key_hash_block, for eight tokens ---- */

KERNEL_TARGET VB_ALWAYS_INLINE __m256i multiply_halves(__m256i both) {
    return _mm256_mul_epu32(both, _mm256_srli_epi64(both, 32));
}

/* The two products of token `i`, and those of token `i + 4`. A span may end in a space. */
KERNEL_TARGET VB_ALWAYS_INLINE __m256i multiply_blocks(const char *folded, const uint32_t *starts,
                                                       __m256i spans, __m256i seed, int i) {
    const __m256i places = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    __m256i bytes = _mm256_loadu2_m128i((const void *)(folded + starts[i + 4]),
                                        (const void *)(folded + starts[i]));
    __m256i inside =
        _mm256_cmpgt_epi8(_mm256_shuffle_epi8(spans, _mm256_set1_epi8((char)(4 * i))), places);
    __m256i block = _mm256_and_si256(bytes, _mm256_andnot_si256(equals(bytes, ' '), inside));
    return multiply_halves(_mm256_xor_si256(block, seed));
}

/* The hashes of tokens `i`, `i + 1`, `i + 4` and `i + 5`. */
KERNEL_TARGET VB_ALWAYS_INLINE __m256i hash_four(const char *folded, const uint32_t *starts,
                                                 __m256i spans, const __m256i seeds[2], int i) {
    __m256i one = multiply_blocks(folded, starts, spans, seeds[0], i);
    __m256i two = multiply_blocks(folded, starts, spans, seeds[0], i + 1);
    __m256i sum = _mm256_xor_si256(
        _mm256_add_epi64(_mm256_unpacklo_epi64(one, two), _mm256_unpackhi_epi64(one, two)),
        seeds[1]);
    __m256i mixed = multiply_halves(sum);
    return _mm256_xor_si256(_mm256_xor_si256(mixed, _mm256_slli_epi64(mixed, 32)),
                            _mm256_srli_epi64(sum, 32));
}

KERNEL_TARGET VB_ALWAYS_INLINE __m256 scale(__m256i hashes, __m256i places) {
    return _mm256_castsi256_ps(_mm256_mul_epu32(_mm256_srli_epi64(hashes, 32), places));
}

#define KERNEL_HASHES_GROUPS

/* It runs up to seven tokens past `end`. The window's starts there are stale, but in bounds. */
KERNEL_TARGET VB_ALWAYS_INLINE uint64_t hash_group(const vb_window *window,
                                                   const vb_glossary *glossary, vb_guesses *guesses,
                                                   size_t first, size_t end) {
    const vb_key_seed seed = glossary->seed;
    const __m256i seeds[2] = {
        _mm256_broadcastsi128_si256(_mm_set_epi64x((long long)seed.high, (long long)seed.low)),
        _mm256_set1_epi64x((long long)seed.last)};
    const __m256i places = _mm256_set1_epi64x(glossary->bucket_count);
    uint64_t too_long = 0;
    for (size_t token = first; token < end; token += 8) {
        const uint32_t *starts = window->starts + token;
        __m256i spans = _mm256_sub_epi32(load(starts + 1), load(starts));
        too_long |= lane_bits_of(_mm256_cmpgt_epi32(spans, _mm256_set1_epi32(VB_KEY_BLOCK)))
                    << (token - first);
        __m256i front = hash_four(window->folded, starts, spans, seeds, 0);
        __m256i back = hash_four(window->folded, starts, spans, seeds, 2);
        store(guesses->hashes + token, _mm256_permute2x128_si256(front, back, 0x20));
        store(guesses->hashes + token + 4, _mm256_permute2x128_si256(front, back, 0x31));
        __m256 buckets = _mm256_shuffle_ps(scale(front, places), scale(back, places), 0xDD);
        store(guesses->buckets + token,
              _mm256_slli_epi32(_mm256_castps_si256(buckets), __builtin_ctz(VB_BUCKET_BYTES)));
    }
#pragma GCC unroll 8
    for (size_t token = first; token < end; token++) {
        __builtin_prefetch(glossary->buckets + guesses->buckets[token]);
    }
    return _bzhi_u64(too_long, (uint32_t)(end - first));
}

/* NOLINTEND(portability-simd-intrinsics) */

#include "translate/kernel_loops.h"

const vb_kernel vb_kernel_avx2 = {scan_plain, guess, accept};

#endif
