/* A growing map from texts to numbers, which keeps its own copies in order of arrival. */
#ifndef VB_BASE_WORD_TABLE_H
#define VB_BASE_WORD_TABLE_H

#include "base/memory.h"

typedef struct vb_word_row {
    uint64_t value;
    uint64_t hash;
    size_t start;
    size_t length;
} vb_word_row;

typedef struct vb_word_table {
    vb_buffer texts;
    vb_buffer rows;  /* vb_word_row */
    uint32_t *slots; /* a row's index + 1, or 0 */
    size_t slot_count;
    uint64_t seed;
} vb_word_table;

vb_word_table vb_word_table_new(const verbete_allocator *allocator);
void vb_word_table_free(vb_word_table *table);

/* The text's row, or NULL. Rows move when the table grows. */
vb_word_row *vb_word_table_find(const vb_word_table *table, verbete_text text);

/* The text's row, added with the value 0 if it is new. NULL when out of memory. */
vb_word_row *vb_word_table_add(vb_word_table *table, verbete_text text);

static inline size_t vb_word_table_count(const vb_word_table *table) {
    return VB_COUNT(vb_word_row, &table->rows);
}

static inline vb_word_row *vb_word_table_row(const vb_word_table *table, size_t index) {
    return VB_ITEMS(vb_word_row, &table->rows) + index;
}

static inline verbete_text vb_word_table_text(const vb_word_table *table, const vb_word_row *row) {
    return (verbete_text){table->texts.bytes + row->start, row->length};
}

#endif
