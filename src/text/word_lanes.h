/* A 64-bit word as eight lanes of a byte, each true if its top bit is set. */
#ifndef VB_TEXT_WORD_LANES_H
#define VB_TEXT_WORD_LANES_H

#include "base/bytes.h"

#define VB_EACH_BYTE UINT64_C(0x0101010101010101)
#define VB_TOP_BITS (VB_EACH_BYTE * 0x80)

/* The range lies wholly inside ASCII, or wholly outside. */
VB_ALWAYS_INLINE uint64_t vb_bytes_between(uint64_t bytes, uint32_t first, uint32_t last) {
    uint64_t low = bytes & ~VB_TOP_BITS;
    uint64_t from_first = low + VB_EACH_BYTE * (0x80 - (first & 0x7F));
    uint64_t past_last = low + VB_EACH_BYTE * (0x7F - (last & 0x7F));
    return from_first & ~past_last & (first & 0x80 ? bytes : ~bytes) & VB_TOP_BITS;
}

#endif
