/* The kernel for any processor. */
#include "text/word_lanes.h"
#include "translate/kernel.h"

#define KERNEL_TARGET

VB_ALWAYS_INLINE uint64_t equals(uint64_t bytes, uint32_t value) {
    return vb_bytes_between(bytes, value, value);
}

VB_ALWAYS_INLINE uint64_t bits_of(uint64_t lanes) {
    return lanes * UINT64_C(0x0002040810204081) >> 56;
}

VB_ALWAYS_INLINE vb_chunk_bits fold_chunk(const char *text, char *folded) {
    vb_chunk_bits bits = {0};
    uint64_t before = 0;
    for (size_t at = 0; at < VB_CHUNK; at += 8) {
        uint64_t bytes = vb_load64(text + at);
        uint64_t small = bytes | VB_EACH_BYTE * 0x20;
        uint64_t letter = vb_bytes_between(small, 'a', 'z');
        uint64_t accented = equals(bytes << 8 | before >> 56, 0xC3) &
                            vb_bytes_between(bytes, 0x80, 0xBF) &
                            ~(equals(small, 0xB7) | equals(bytes, 0x9F));
        vb_store64(folded + at, bytes | (letter | accented) >> 2);
        bits.alphanumeric |= bits_of(letter | vb_bytes_between(bytes, '0', '9')) << at;
        bits.space |= bits_of(equals(bytes, ' ')) << at;
        bits.accented |= bits_of(accented) << at;
        bits.unusual |= bits_of((bytes & VB_TOP_BITS) | equals(bytes, '\t')) << at;
        before = bytes;
    }
    return bits;
}

VB_ALWAYS_INLINE bool same_start(const char *a, const char *b, size_t length) {
    const uint8_t *mask = vb_key_mask(length);
    uint64_t differing = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < 32; at += 8) {
        differing |= (vb_load64(a + at) ^ vb_load64(b + at)) & vb_load64(mask + at);
    }
    return differing == 0;
}

VB_ALWAYS_INLINE uint32_t lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
}

VB_ALWAYS_INLINE size_t slot_of(const uint8_t *bucket, uint16_t tag) {
    uint32_t equal = 1U << VB_BUCKET_SLOTS;
#pragma GCC unroll 10
    for (size_t slot = 0; slot < VB_BUCKET_SLOTS; slot++) {
        equal |= (uint32_t)(vb_load16(bucket + slot * 2) == tag) << slot;
    }
    return lowest_bit(equal);
}

VB_ALWAYS_INLINE uint64_t nonzero_bits(const uint32_t *numbers) {
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (size_t i = VB_GROUP; i > 0; i--) {
        bits = bits << 1 | (numbers[i - 1] != 0);
    }
    return bits;
}

#include "translate/kernel_loops.h"

const vb_kernel vb_kernel_portable = {scan_plain, guess, accept};
