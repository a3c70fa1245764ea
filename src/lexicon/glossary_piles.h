/* Piles of bytes that grow side by side in the pages of one block of memory. The glossary builder
 * deals its records onto them by hash, so that each pile can later be sorted within the cache and
 * written back over the same block. */
#ifndef VB_LEXICON_GLOSSARY_PILES_H
#define VB_LEXICON_GLOSSARY_PILES_H

#include "base/bytes.h"
#include "base/memory.h"

#define VB_PILE_COUNT 256U
#define VB_PILE_PAGE 1024U
#define VB_PILE_SLACK 16U
#define VB_CACHE_LINE 64U

typedef struct vb_pile {
    size_t length;
    size_t end; /* in the block, while the pile grows */
} vb_pile;

typedef struct vb_piles {
    vb_buffer block;
    vb_buffer owners; /* uint32_t: each page's pile */
    vb_pile piles[VB_PILE_COUNT];
} vb_piles;

/* `piles` is zeroed. */
void vb_piles_init(vb_piles *piles, const verbete_allocator *allocator);
void vb_piles_free(vb_piles *piles);

/* Makes sure that `size` bytes can be added to any one pile. False when out of memory. */
static inline bool vb_piles_reserve(vb_piles *piles, size_t size) {
    size_t pages = size / VB_PILE_PAGE + 1;
    return vb_buffer_reserve(&piles->block, pages * VB_PILE_PAGE) &&
           vb_buffer_reserve(&piles->owners, pages * sizeof(uint32_t));
}

/* Lengthens a pile by `size` unset bytes and returns them, if its last page has room for those
 * and for VB_PILE_SLACK more, which may be overwritten. */
static inline char *vb_piles_extend(vb_piles *piles, uint32_t index, size_t size) {
    vb_pile *pile = &piles->piles[index];
    if (size + VB_PILE_SLACK > (0 - pile->end) % VB_PILE_PAGE) {
        return NULL;
    }
    pile->length += size;
    pile->end += size;
    /* The processor cannot foresee where so many piles will grow. */
    __builtin_prefetch(piles->block.bytes + VB_MIN(pile->end + VB_CACHE_LINE, piles->block.length),
                       1);
    return piles->block.bytes + pile->end - size;
}

/* Adds bytes for which there is room reserved. */
void vb_piles_append(vb_piles *piles, uint32_t index, verbete_text bytes);

static inline size_t vb_pile_footprint(size_t length) {
    return (length + VB_PILE_PAGE - 1) / VB_PILE_PAGE * VB_PILE_PAGE;
}

/* Moves the pages so that the block holds `headroom` spare bytes and then each pile in turn, all
 * rounded up by vb_pile_footprint. Nothing can be added afterwards. False when out of memory. */
bool vb_piles_gather(vb_piles *piles, size_t headroom);

#endif
