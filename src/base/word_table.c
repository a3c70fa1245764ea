#include "base/word_table.h"

#include "base/bytes.h"
#include "base/hash.h"

vb_word_table vb_word_table_new(const verbete_allocator *allocator) {
    return (vb_word_table){.texts = vb_buffer_new(allocator),
                           .rows = vb_buffer_new(allocator),
                           .seed = vb_private_seed()};
}

void vb_word_table_free(vb_word_table *table) {
    vb_free(&table->rows.allocator, table->slots);
    vb_buffer_free(&table->rows);
    vb_buffer_free(&table->texts);
    table->slots = NULL;
    table->slot_count = 0;
}

/* The slot that holds the text, else the empty one where it belongs. */
static uint32_t *slot_for(const vb_word_table *table, verbete_text text, uint64_t hash) {
    for (size_t at = (size_t)hash;; at++) {
        uint32_t *slot = &table->slots[at & (table->slot_count - 1)];
        if (!*slot) {
            return slot;
        }
        const vb_word_row *row = vb_word_table_row(table, *slot - 1);
        if (row->hash == hash && vb_text_equal(vb_word_table_text(table, row), text)) {
            return slot;
        }
    }
}

vb_word_row *vb_word_table_find(const vb_word_table *table, verbete_text text) {
    if (!table->slots) {
        return NULL;
    }
    uint32_t slot = *slot_for(table, text, vb_hash(text.bytes, text.length, table->seed));
    return slot ? vb_word_table_row(table, slot - 1) : NULL;
}

static bool grow_slots(vb_word_table *table) {
    size_t slot_count = VB_MAX(table->slot_count * 2, 64);
    uint32_t *slots = slot_count <= (size_t)1 << 31
                          ? vb_allocate(&table->rows.allocator, slot_count, sizeof *slots)
                          : NULL;
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < vb_word_table_count(table); i++) {
        size_t at = (size_t)vb_word_table_row(table, i)->hash;
        while (slots[at & (slot_count - 1)]) {
            at++;
        }
        slots[at & (slot_count - 1)] = (uint32_t)i + 1;
    }
    vb_free(&table->rows.allocator, table->slots);
    table->slots = slots;
    table->slot_count = slot_count;
    return true;
}

vb_word_row *vb_word_table_add(vb_word_table *table, verbete_text text) {
    size_t count = vb_word_table_count(table);
    if (count * 2 >= table->slot_count && !grow_slots(table)) {
        return NULL;
    }
    vb_word_row row = {0, vb_hash(text.bytes, text.length, table->seed), table->texts.length,
                       text.length};
    uint32_t *slot = slot_for(table, text, row.hash);
    if (!*slot) {
        if (!vb_buffer_append(&table->texts, text.bytes, text.length) ||
            !vb_buffer_append(&table->rows, &row, sizeof row)) {
            return NULL;
        }
        *slot = (uint32_t)count + 1;
    }
    return vb_word_table_row(table, *slot - 1);
}
