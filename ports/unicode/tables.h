/* Unicode as compact tables, for builds without utf8proc. generate.c writes their definitions. */
#ifndef PORTS_UNICODE_TABLES_H
#define PORTS_UNICODE_TABLES_H

#include <stddef.h>
#include <stdint.h>

#define VB_KIND_BITS 3U

/* `count` code points, `stride` apart, which each map to themselves plus `delta`. */
typedef struct vb_code_run {
    uint32_t first;
    uint32_t delta; /* wraps round for a lower code point */
    uint16_t count;
    uint16_t stride;
} vb_code_run;

typedef struct vb_code_map {
    const vb_code_run *runs; /* rising, and not interleaved */
    size_t count;
} vb_code_map;

extern const vb_code_map vb_lower_map;
extern const vb_code_map vb_upper_map;
extern const vb_code_map vb_base_map; /* of lower-case letters */

/* Where each stretch of one kind starts: code << VB_KIND_BITS | vb_kind. The first is at 0. */
extern const uint32_t vb_kind_starts[];
extern const size_t vb_kind_start_count;

extern const uint32_t vb_tables_version;

#endif
