#include "lexicon/glossary_piles.h"

void vb_piles_init(vb_piles *piles, const verbete_allocator *allocator) {
    piles->block = vb_buffer_new(allocator);
    piles->owners = vb_buffer_new(allocator);
}

void vb_piles_free(vb_piles *piles) {
    vb_buffer_free(&piles->block);
    vb_buffer_free(&piles->owners);
}

static void add_page(vb_piles *piles, uint32_t owner) {
    VB_ITEMS(uint32_t, &piles->owners)[VB_COUNT(uint32_t, &piles->owners)] = owner;
    piles->owners.length += sizeof owner;
    piles->block.length += VB_PILE_PAGE;
}

void vb_piles_append(vb_piles *piles, uint32_t index, verbete_text bytes) {
    vb_pile *pile = &piles->piles[index];
    for (size_t done = 0; done < bytes.length;) {
        if (pile->end % VB_PILE_PAGE == 0) {
            pile->end = piles->block.length;
            add_page(piles, index);
        }
        size_t part = VB_MIN(bytes.length - done, VB_PILE_PAGE - pile->end % VB_PILE_PAGE);
        memcpy(piles->block.bytes + pile->end, bytes.bytes + done, part);
        pile->end += part;
        done += part;
    }
    pile->length += bytes.length;
}

static void prefetch_page(const char *page) {
    for (size_t at = 0; at < VB_PILE_PAGE; at += VB_CACHE_LINE) {
        __builtin_prefetch(page + at);
    }
}

/* Follows each cycle of the permutation once. `sources` says which page belongs in each place. */
static void permute_pages(char *block, uint32_t *sources, size_t count) {
    char held[VB_PILE_PAGE];
    for (size_t first = 0; first < count; first++) {
        if (sources[first] == first) {
            continue;
        }
        memcpy(held, block + first * VB_PILE_PAGE, VB_PILE_PAGE);
        size_t place = first;
        for (size_t from; (from = sources[place]) != first; place = from) {
            prefetch_page(block + (size_t)sources[from] * VB_PILE_PAGE);
            memcpy(block + place * VB_PILE_PAGE, block + from * VB_PILE_PAGE, VB_PILE_PAGE);
            sources[place] = (uint32_t)place;
        }
        memcpy(block + place * VB_PILE_PAGE, held, VB_PILE_PAGE);
        sources[place] = (uint32_t)place;
    }
}

bool vb_piles_gather(vb_piles *piles, size_t headroom) {
    size_t used = VB_COUNT(uint32_t, &piles->owners);
    size_t spare = vb_pile_footprint(headroom) / VB_PILE_PAGE;
    if (!vb_buffer_extend(&piles->block, spare * VB_PILE_PAGE)) {
        return false;
    }
    uint32_t *sources = vb_allocate(&piles->block.allocator, used + spare, sizeof *sources);
    if (!sources) {
        return false;
    }
    size_t next[VB_PILE_COUNT];
    for (size_t index = 0, place = spare; index < VB_PILE_COUNT; index++) {
        next[index] = place;
        place += vb_pile_footprint(piles->piles[index].length) / VB_PILE_PAGE;
    }
    for (size_t page = 0; page < used + spare; page++) {
        size_t place = page < used ? next[VB_ITEMS(uint32_t, &piles->owners)[page]]++ : page - used;
        sources[place] = (uint32_t)page;
    }
    permute_pages(piles->block.bytes, sources, used + spare);
    vb_free(&piles->block.allocator, sources);
    return true;
}
