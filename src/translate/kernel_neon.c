#include "translate/kernel.h"

#ifdef VB_HAVE_NEON

#include <arm_neon.h>

#define KERNEL_TARGET

VB_ALWAYS_INLINE uint8x16_t load(const void *at) {
    return vld1q_u8((const uint8_t *)at);
}

VB_ALWAYS_INLINE uint8x16_t equals(uint8x16_t bytes, uint8_t value) {
    return vceqq_u8(bytes, vdupq_n_u8(value));
}

VB_ALWAYS_INLINE uint8x16_t between(uint8x16_t bytes, uint8_t first, uint8_t last) {
    return vcleq_u8(vsubq_u8(bytes, vdupq_n_u8(first)), vdupq_n_u8((uint8_t)(last - first)));
}

/* NEON has no movemask: each lane keeps one bit, and neighbours are added up. */
VB_ALWAYS_INLINE uint64_t bits_of(const uint8x16_t lanes[4]) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
    uint8x16_t low = vpaddq_u8(vandq_u8(lanes[0], weights), vandq_u8(lanes[1], weights));
    uint8x16_t high = vpaddq_u8(vandq_u8(lanes[2], weights), vandq_u8(lanes[3], weights));
    uint8x16_t sums = vpaddq_u8(low, high);
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

VB_ALWAYS_INLINE vb_chunk_bits fold_chunk(const char *text, char *folded) {
    const uint8x16_t case_bit = vdupq_n_u8(0x20);
    uint8x16_t alphanumeric[4];
    uint8x16_t space[4];
    uint8x16_t accented[4];
    uint8x16_t unusual[4];
    uint8x16_t before = vdupq_n_u8(0);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        uint8x16_t bytes = load(text + i * 16);
        uint8x16_t small = vorrq_u8(bytes, case_bit);
        uint8x16_t letter = between(small, 'a', 'z');
        uint8x16_t after_lead = equals(vextq_u8(before, bytes, 15), 0xC3);
        accented[i] = vbicq_u8(vandq_u8(after_lead, between(bytes, 0x80, 0xBF)),
                               vorrq_u8(equals(small, 0xB7), equals(bytes, 0x9F)));
        alphanumeric[i] = vorrq_u8(letter, between(bytes, '0', '9'));
        space[i] = equals(bytes, ' ');
        unusual[i] = vorrq_u8(between(bytes, 0x80, 0xFF), equals(bytes, '\t'));
        vst1q_u8((uint8_t *)folded + i * 16, vbslq_u8(vorrq_u8(letter, accented[i]), small, bytes));
        before = bytes;
    }
    return (vb_chunk_bits){bits_of(alphanumeric), bits_of(space), bits_of(accented),
                           bits_of(unusual)};
}

VB_ALWAYS_INLINE bool same_start(const char *a, const char *b, size_t length) {
    const uint8_t *mask = vb_key_mask(length);
    uint8x16_t low = vandq_u8(veorq_u8(load(a), load(b)), load(mask));
    uint8x16_t high = vandq_u8(veorq_u8(load(a + 16), load(b + 16)), load(mask + 16));
    return vmaxvq_u32(vreinterpretq_u32_u8(vorrq_u8(low, high))) == 0;
}

VB_ALWAYS_INLINE uint32_t lowest_bit(uint64_t bits) {
    return bits ? (uint32_t)__builtin_ctzll(bits) : 64;
}

VB_ALWAYS_INLINE size_t slot_of(const uint8_t *bucket, uint16_t tag) {
    uint16x8_t low = vceqq_u16(vreinterpretq_u16_u8(load(bucket)), vdupq_n_u16(tag));
    uint16x8_t high = vceqq_u16(vreinterpretq_u16_u8(load(bucket + 16)), vdupq_n_u16(tag));
    uint8x16_t equal = vuzp1q_u8(vreinterpretq_u8_u16(low), vreinterpretq_u8_u16(high));
    uint64_t nibbles =
        vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(equal), 4)), 0);
    return lowest_bit(nibbles | UINT64_C(1) << 4 * VB_BUCKET_SLOTS) / 4;
}

VB_ALWAYS_INLINE uint64_t nonzero_bits(const uint32_t *numbers) {
    uint8x16_t lanes[4];
    for (size_t i = 0; i < 4; i++) {
        /* This load parts sixteen numbers into their first bytes, their second, and so on. */
        uint8x16x4_t bytes = vld4q_u8((const uint8_t *)(numbers + i * 16));
        uint8x16_t any =
            vorrq_u8(vorrq_u8(bytes.val[0], bytes.val[1]), vorrq_u8(bytes.val[2], bytes.val[3]));
        lanes[i] = vtstq_u8(any, any);
    }
    return bits_of(lanes);
}

#include "translate/kernel_loops.h"

const vb_kernel vb_kernel_neon = {scan_plain, guess, accept};

#endif
