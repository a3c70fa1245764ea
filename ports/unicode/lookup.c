/* Answers text/unicode.h from generated tables, all but vb_unicode_compose. */
#include "tables.h"
#include "text/unicode.h"

static uint32_t mapped(const vb_code_map *map, uint32_t code) {
    size_t low = 0;
    for (size_t high = map->count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(map->runs[middle].first <= code ? &low : &high) = middle;
    }
    const vb_code_run *run = &map->runs[low];
    uint32_t gap = code - run->first;
    return gap % run->stride == 0 && gap / run->stride < run->count ? code + run->delta : code;
}

vb_kind vb_unicode_kind(uint32_t code) {
    size_t low = 0;
    for (size_t high = vb_kind_start_count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(vb_kind_starts[middle] >> VB_KIND_BITS <= code ? &low : &high) = middle;
    }
    return (vb_kind)(vb_kind_starts[low] & ((1U << VB_KIND_BITS) - 1));
}

uint32_t vb_unicode_lower(uint32_t code) {
    return mapped(&vb_lower_map, code);
}

uint32_t vb_unicode_upper(uint32_t code) {
    return mapped(&vb_upper_map, code);
}

uint32_t vb_unicode_base(uint32_t code) {
    return mapped(&vb_base_map, vb_unicode_lower(code));
}

uint32_t vb_unicode_version(void) {
    return vb_tables_version;
}
