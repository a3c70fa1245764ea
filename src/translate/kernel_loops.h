/* The body of a kernel. Its file first defines KERNEL_TARGET, the attribute of its functions, and:
 *
 *   vb_chunk_bits fold_chunk(const char *text, char *folded)
 *       Classifies VB_CHUNK bytes, and copies them with ASCII and Latin-1 letters in lower case.
 *   bool same_start(const char *a, const char *b, size_t length)
 *       Compares up to 32 bytes, and may read all 32.
 *   size_t slot_of(const uint8_t *bucket, uint16_t tag)
 *       The first slot with the tag, or VB_BUCKET_SLOTS.
 *   uint32_t lowest_bit(uint64_t bits)
 *       Its position, or anything if there is none. */
#ifndef VB_TRANSLATE_KERNEL_LOOPS_H
#define VB_TRANSLATE_KERNEL_LOOPS_H

#include "translate/kernel.h"

#define KERNEL_INLINE KERNEL_TARGET VB_ALWAYS_INLINE
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define SHORT_KEY (2 * VB_KEY_BLOCK)
#define MOST_GUESSED_TOKENS 8U

/* ---- Tokens ---- */

/* Writes a position for each bit, and some spare ones, so that the usual chunk takes no branch. */
KERNEL_INLINE size_t list_starts(uint32_t *out, uint64_t starts, uint32_t base) {
    size_t count = (size_t)__builtin_popcountll(starts);
#pragma GCC unroll 12
    for (size_t i = 0; i < 12; i++, starts &= starts - 1) {
        out[i] = base + lowest_bit(starts);
    }
    for (out += 12; starts; out += 6) {
#pragma GCC unroll 6
        for (size_t i = 0; i < 6; i++, starts &= starts - 1) {
            out[i] = base + lowest_bit(starts);
        }
    }
    return count;
}

KERNEL_TARGET static void scan_plain(vb_window *window) {
    const char *chunk = window->prose->text.bytes + window->next.source;
    const char *last = window->prose->text.bytes + window->prose->text.length - 1;
    uint32_t at = window->next.at;
    uint32_t shift = window->next.source - at;
    size_t count = window->count;
    uint64_t after_word = 0;
    uint64_t after_space = 0;
    for (uint64_t stops = 0; !stops && at < VB_WINDOW_BYTES;) {
        vb_chunk_bits bits = fold_chunk(chunk, window->folded + at);
        uint64_t word = bits.alphanumeric | bits.accented | bits.accented >> 1;
        uint64_t starts = ~bits.space & ~(word & (word << 1 | after_word));
        stops = (bits.unusual & ~word) | (bits.space & (bits.space << 1 | after_space));
        uint32_t taken = VB_CHUNK;
        if (RARELY(stops || last - chunk < VB_CHUNK)) {
            stops |= last - chunk < VB_CHUNK ? UINT64_C(1) << (last - chunk) : 0;
            taken = lowest_bit(stops);
            starts &= (UINT64_C(1) << taken) - 1;
            /* The last byte may be half a letter, so the next chunk has another look at it. */
            stops = taken < VB_CHUNK - 1;
            word <<= 1;
            bits.space <<= 1;
        }
        after_word = word >> 63;
        after_space = bits.space >> 63;
        count += list_starts(window->starts + count, starts, at);
        chunk += taken;
        at += taken;
    }
    for (size_t token = window->count; token < count; token += 8) {
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            window->shifts[token + i] = shift;
        }
    }
    window->next = (vb_position){at, at + shift};
    window->count = (uint32_t)count;
}

/* ---- Guesses ---- */

KERNEL_INLINE void prefetch_bucket(const vb_glossary *glossary, vb_guesses *guesses, size_t i) {
    size_t bucket = vb_hash_place(guesses->hashes[i], glossary->bucket_count) * VB_BUCKET_BYTES;
    guesses->buckets[i] = (uint32_t)bucket;
    __builtin_prefetch(glossary->buckets + bucket);
}

/* The record with the hash's tag, which is then on its way to the cache; else VB_UNSURE or 0. */
KERNEL_INLINE uint32_t likely_record(const vb_glossary *glossary, const vb_guesses *guesses, size_t i) {
    const uint8_t *bucket = glossary->buckets + guesses->buckets[i];
    uint32_t record = vb_bucket_record(bucket, slot_of(bucket, (uint16_t)guesses->hashes[i]));
    /* A prefetch may go anywhere, but a pointer may not. NOLINTBEGIN(performance-no-int-to-ptr) */
    uintptr_t address = (uintptr_t)glossary->section.bytes + record;
    __builtin_prefetch((const void *)address);
    __builtin_prefetch((const void *)(address + VB_KEY_PADDING - 1));
    /* NOLINTEND(performance-no-int-to-ptr) */
    return record;
}

KERNEL_INLINE void hash_tokens(const vb_window *window, const vb_glossary *glossary,
                               vb_guesses *restrict guesses, bool first_layer) {
#pragma GCC unroll 2
    for (size_t token = 0, count = window->count; token < count; token++) {
        verbete_text key = vb_window_key(window, token, token + 1);
        guesses->hashes[token] =
            RARELY(key.length > VB_KEY_BLOCK)
                ? vb_key_hash(glossary->seed, key)
                : vb_key_hash_block(glossary->seed, 0, key.bytes, vb_key_mask(key.length));
        if (first_layer) {
            guesses->lengths[token] = (uint16_t)key.length;
        }
        prefetch_bucket(glossary, guesses, token);
    }
}

KERNEL_INLINE void guess_first_words(size_t count, const vb_glossary *glossary, vb_guesses *restrict guesses) {
    memset(guesses->tokens, 1, count);
    memset(guesses->layers, 0, count);
    size_t listed = 0;
#pragma GCC unroll 2
    for (size_t token = 0; token < count; token++) {
        uint32_t record = guesses->records[token] = likely_record(glossary, guesses, token);
        guesses->listed[listed] = (uint16_t)token;
        listed += record != 0;
    }
    guesses->count = (uint32_t)listed;
}

/* A later layer's guess replaces one that is no longer. */
KERNEL_INLINE void improve_guess(const vb_window *window, vb_guesses *guesses, size_t first,
                                 size_t tokens, uint32_t layer, uint32_t record) {
    if (record && tokens >= guesses->tokens[first]) {
        guesses->records[first] = record;
        guesses->lengths[first] = (uint16_t)vb_window_key(window, first, first + tokens).length;
        guesses->tokens[first] = (uint8_t)tokens;
        guesses->layers[first] = (uint8_t)layer;
    }
}

KERNEL_INLINE void give_up_on(vb_guesses *guesses, size_t first) {
    guesses->records[first] = VB_UNSURE;
    guesses->tokens[first] = UINT8_MAX;
}

/* vb_key_hash for up to SHORT_KEY bytes, without a branch. */
KERNEL_INLINE uint64_t hash_short_key(vb_key_seed seed, verbete_text key) {
    const uint8_t *mask = vb_key_mask(key.length);
    uint64_t one = vb_key_hash_block(seed, 0, key.bytes, mask);
    uint64_t two = vb_key_hash_block(seed, one, key.bytes + VB_KEY_BLOCK, mask + VB_KEY_BLOCK);
    return one ^ ((one ^ two) & (0 - (uint64_t)(key.length > VB_KEY_BLOCK)));
}

/* Lengthens the listed phrases to `tokens` tokens, and keeps those that the filter passes. */
KERNEL_INLINE size_t lengthen_phrases(const vb_window *window, const vb_glossary *glossary,
                                      vb_guesses *restrict guesses, size_t open, size_t tokens) {
    for (; open && guesses->listed[open - 1] + tokens > window->count; open--) {
        give_up_on(guesses, guesses->listed[open - 1]);
    }
    for (size_t i = 0; i < open; i++) {
        size_t first = guesses->listed[i];
        verbete_text key = vb_window_key(window, first, first + tokens);
        guesses->hashes[i] = RARELY(key.length > SHORT_KEY) ? vb_key_hash(glossary->seed, key)
                                                            : hash_short_key(glossary->seed, key);
    }
    size_t kept = 0;
    for (size_t i = 0; i < open; i++) {
        uint64_t hash = guesses->hashes[kept] = guesses->hashes[i];
        guesses->listed[kept] = guesses->listed[i];
        kept += vb_glossary_may_start(glossary, hash);
    }
    return kept;
}

/* All of the window's phrases grow a token at a time, side by side. */
KERNEL_INLINE void guess_phrases(const vb_window *window, const vb_glossary *glossary,
                                 uint32_t layer, vb_guesses *restrict guesses) {
    size_t open = 0;
#pragma GCC unroll 2
    for (size_t token = 0, count = window->count; token < count; token++) {
        guesses->listed[open] = (uint16_t)token;
        open += vb_glossary_may_start(glossary, guesses->hashes[token]);
    }
    for (size_t tokens = 2; open && tokens <= MOST_GUESSED_TOKENS; tokens++) {
        open = lengthen_phrases(window, glossary, guesses, open, tokens);
        for (size_t i = 0; i < open; i++) {
            prefetch_bucket(glossary, guesses, i);
        }
        for (size_t i = 0; i < open; i++) {
            guesses->buckets[i] = likely_record(glossary, guesses, i);
        }
        for (size_t i = 0; i < open; i++) {
            improve_guess(window, guesses, guesses->listed[i], tokens, layer, guesses->buckets[i]);
        }
    }
    while (open) {
        give_up_on(guesses, guesses->listed[--open]);
    }
}

KERNEL_TARGET static void guess(const vb_window *window, const vb_glossary *layers,
                                uint32_t layer_count, vb_guesses *restrict guesses) {
    size_t count = window->count;
    for (uint32_t layer = 0; layer < layer_count; layer++) {
        const vb_glossary glossary = layers[layer];
        if (layer == 0) {
            hash_tokens(window, &glossary, guesses, true);
            guess_first_words(count, &glossary, guesses);
        } else {
            hash_tokens(window, &glossary, guesses, false);
            for (size_t token = 0; token < count; token++) {
                improve_guess(window, guesses, token, 1, layer, likely_record(&glossary, guesses, token));
            }
        }
        if (glossary.filter_words) {
            guess_phrases(window, &glossary, layer, guesses);
        }
    }
    if (layer_count > 1 || layers[0].filter_words) {
        size_t listed = 0;
#pragma GCC unroll 4
        for (size_t token = 0; token < count; token++) {
            guesses->listed[listed] = (uint16_t)token;
            listed += guesses->records[token] != 0;
        }
        guesses->count = (uint32_t)listed;
    }
}

/* ---- Edits ---- */

KERNEL_INLINE void accept_from(const vb_window *window, const vb_glossary *layers, bool stacked,
                               const vb_guesses *guesses, vb_progress *progress) {
    const char *text = window->prose->text.bytes;
    const char *section = layers->section.bytes;
    size_t records_end = layers->records_end;
    const uint16_t *listed = guesses->listed + progress->listed;
    size_t free_token = progress->token;
    vb_edit *edit = progress->edit;
    for (const uint16_t *stop = guesses->listed + guesses->count; listed < stop; listed++) {
        size_t first = *listed;
        if (first < free_token) {
            continue;
        }
        if (stacked) {
            section = layers[guesses->layers[first]].section.bytes;
            records_end = layers[guesses->layers[first]].records_end;
        }
        size_t offset = guesses->records[first];
        if (RARELY(offset >= records_end)) {
            break;
        }
        const char *record = section + offset;
        size_t length = guesses->lengths[first];
        size_t translation_length = vb_record_translation_length(record);
        size_t end = first + guesses->tokens[first];
        uint32_t start = vb_window_offset(window, first);
        /* If folding kept the tokens' length, `length` bytes of the prose are all of them. */
        if (RARELY(length != vb_record_entry_length(record) || length > SHORT_KEY ||
                   offset + VB_RECORD_HEADER + length + translation_length > records_end ||
                   window->shifts[first] != window->shifts[end] ||
                   !same_start(text + start, record + VB_RECORD_HEADER, length))) {
            break;
        }
        *edit++ = (vb_edit){record + VB_RECORD_HEADER + length, (uint32_t)translation_length, start,
                            (uint32_t)length};
        free_token = end;
    }
    *progress = (vb_progress){(uint32_t)(listed - guesses->listed), (uint32_t)free_token, edit};
}

KERNEL_TARGET static void accept(const vb_window *window, const vb_glossary *layers, uint32_t layer_count,
                                 const vb_guesses *guesses, vb_progress *progress) {
    if (layer_count > 1) {
        accept_from(window, layers, true, guesses, progress);
    } else {
        accept_from(window, layers, false, guesses, progress);
    }
}

#endif
