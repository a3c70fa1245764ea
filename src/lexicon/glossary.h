/* The entries that have translations, in a hash table that is queried in place.
 *
 * Glossary section, with offsets from its start:
 *   u32 count
 *   u32 records_end
 *   u32 buckets_start        a multiple of 32 from the start of the file
 *   u32 bucket_count
 *   u32 filter_words         0 if no entry has two tokens
 *   u32 longest              bytes in the longest key
 *   u64 seed                 from the hash of the records
 *   records, then zeroes
 *   buckets[bucket_count]
 *   u64 filter[filter_words]
 *
 * Record:
 *   +----------------------------------+------------------------+-------+-------------+
 *   | u16 entry length << 2 | flags    | u24 translation length | entry | translation |
 *   +----------------------------------+------------------------+-------+-------------+
 * Entries with one key (glossary_key.h) are variants. They stand together, in falling byte order.
 *
 * Bucket, of 32 bytes:
 *   +----------------+-----------+--------------+
 *   | u32 record[6]  | u8 tag[6] | u16 overflow |      record 0 is an empty slot
 *   +----------------+-----------+--------------+
 * A key's hash leads to its first variant. The top 32 bits choose the bucket, and the low 8 are the
 * tag. A key that finds the bucket full sets the overflow bit that bits 8 to 11 name, and tries the
 * next. Variants after the first VB_NEAR_VARIANTS also get a slot, by the XXH3 of their own bytes.
 *
 * The filter is a Bloom filter of every phrase's first token, first two tokens, and so on up to the
 * whole. The hash's top 32 bits choose the word, and bits 12 to 17 and 18 to 23 two bits in it.
 */
#ifndef VB_LEXICON_GLOSSARY_H
#define VB_LEXICON_GLOSSARY_H

#include "lexicon/glossary_key.h"

#define VB_GLOSSARY_HEADER 32U
#define VB_RECORD_HEADER 5U
#define VB_BUCKET_BYTES 32U
#define VB_BUCKET_SLOTS 6U
#define VB_BUCKET_TAGS 24U
#define VB_BUCKET_OVERFLOW 30U
/* The most buckets that a key may try. */
#define VB_MAX_PROBES 32U
#define VB_NEAR_VARIANTS 16U

enum {
    VB_RECORD_PLAIN = 1, /* the entry is its own key */
    VB_RECORD_MORE = 2   /* the next record is another variant */
};

/* All zeroes is a glossary without entries. */
typedef struct vb_glossary {
    verbete_text section;
    uint32_t count;
    uint32_t records_end;
    uint32_t bucket_count;
    uint32_t filter_words;
    uint32_t longest;
    const uint8_t *buckets;
    const uint8_t *filter;
    vb_key_seed seed;
} vb_glossary;

/* Checks only what takes constant time. Every other function is safe on any bytes. */
bool vb_glossary_open(vb_glossary *glossary, verbete_text section);
verbete_status vb_glossary_verify(const vb_glossary *glossary, const verbete_allocator *allocator,
                                  verbete_error *error);

/* Looks up exactly `entry`. The translation points into the lexicon. */
bool vb_glossary_find(const vb_glossary *glossary, verbete_text entry, verbete_text *translation);

/* Goes through the entries in the table's own order. `*cursor` starts at 0. */
bool vb_glossary_next(const vb_glossary *glossary, size_t *cursor, verbete_text *entry,
                      verbete_text *translation);

/* ---- The parts, for the builder and the translator ---- */

/* In a glossary, VB_KEY_PADDING bytes after either text are readable. */
typedef struct vb_record {
    verbete_text entry;
    verbete_text translation;
    uint32_t flags; /* VB_RECORD_* */
} vb_record;

/* Trusts the lengths that it finds. */
VB_ALWAYS_INLINE vb_record vb_record_at(const char *at) {
    uint32_t first = vb_load16(at);
    const char *entry = at + VB_RECORD_HEADER;
    return (vb_record){
        {entry, first >> 2}, {entry + (first >> 2), vb_load32(at + 1) >> 8}, first & 3};
}

VB_ALWAYS_INLINE uint32_t vb_record_size(const vb_record *record) {
    return (uint32_t)(VB_RECORD_HEADER + record->entry.length + record->translation.length);
}

/* False unless a record fits at `offset`. */
VB_ALWAYS_INLINE bool vb_glossary_record(const vb_glossary *glossary, uint32_t offset,
                                         vb_record *record) {
    if (offset >= glossary->records_end) {
        return false;
    }
    const char *at = glossary->section.bytes + offset;
    uint32_t entry_length = (uint32_t)vb_load16(at) >> 2;
    uint32_t size = VB_RECORD_HEADER + entry_length + (vb_load32(at + 1) >> 8);
    if (entry_length > VERBETE_MAX_ENTRY_BYTES || size > glossary->records_end - offset) {
        return false;
    }
    *record = vb_record_at(at);
    return true;
}

VB_ALWAYS_INLINE size_t vb_hash_place(uint64_t hash, uint32_t places) {
    return (size_t)((hash >> 32) * places >> 32);
}

VB_ALWAYS_INLINE uint32_t vb_hash_overflow_bit(uint64_t hash) {
    return 1U << (hash >> 8 & 15);
}

VB_ALWAYS_INLINE uint64_t vb_hash_filter_bits(uint64_t hash) {
    return UINT64_C(1) << (hash >> 12 & 63) | UINT64_C(1) << (hash >> 18 & 63);
}

/* False if no phrase is, or starts with, the tokens that have this hash. It needs a filter. */
VB_ALWAYS_INLINE bool vb_glossary_may_start(const vb_glossary *glossary, uint64_t hash) {
    uint64_t word = vb_load64(glossary->filter + vb_hash_place(hash, glossary->filter_words) * 8);
    return (vb_hash_filter_bits(hash) & ~word) == 0;
}

/* The offset of the first variant of `key`, which has this hash, or 0. */
uint32_t vb_glossary_variants(const vb_glossary *glossary, verbete_text key, uint64_t hash);

/* The offset of exactly `entry` if it is a variant after the first VB_NEAR_VARIANTS, or 0. */
uint32_t vb_glossary_far_variant(const vb_glossary *glossary, verbete_text entry);

#endif
