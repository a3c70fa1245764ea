/* Sixteen bytes at a time, in the vector instructions that every processor of a family has. */
#ifndef VB_TEXT_LANES_H
#define VB_TEXT_LANES_H

#include "base/bytes.h"

#define VB_LANES 16U

/* Comparing gives -1 in each lane where it holds. Lanes are signed: non-ASCII bytes are negative.
 */
typedef int8_t vb_lanes __attribute__((vector_size(VB_LANES)));

static inline vb_lanes vb_lanes_load(const char *at) {
    vb_lanes lanes;
    memcpy(&lanes, at, sizeof lanes);
    return lanes;
}

static inline bool vb_lanes_any(vb_lanes lanes) {
    uint64_t halves[2];
    memcpy(halves, &lanes, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

#endif
