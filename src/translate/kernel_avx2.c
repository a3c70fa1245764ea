#include "translate/kernel.h"

#ifdef VB_HAVE_AVX2

#include <immintrin.h>

#define KERNEL_TARGET VB_TARGET_AVX2

/* NOLINTBEGIN(portability-simd-intrinsics): kernel_portable.c does the same without them. */

KERNEL_TARGET VB_ALWAYS_INLINE __m256i load(const char *at) {
    return _mm256_loadu_si256((const __m256i *)(const void *)at);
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
    _mm256_storeu_si256((__m256i *)(void *)out, _mm256_or_si256(bytes, lowering));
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
    __m256i equal = _mm256_cmpeq_epi16(load((const char *)bucket), _mm256_set1_epi16((short)tag));
    return _tzcnt_u64(bits_of(equal) | 1U << 2 * VB_BUCKET_SLOTS) / 2;
}

KERNEL_TARGET VB_ALWAYS_INLINE uint32_t lowest_bit(uint64_t bits) {
    return (uint32_t)_tzcnt_u64(bits);
}

/* NOLINTEND(portability-simd-intrinsics) */

#include "translate/kernel_loops.h"

const vb_kernel vb_kernel_avx2 = {scan_plain, guess, accept};

#endif
