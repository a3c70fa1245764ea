/* The body of a kernel. Its file first defines KERNEL_TARGET, the attribute of its functions, and:
 *
 *   vb_chunk_bits fold_chunk(const char *text, char *folded)
 *       Classifies VB_CHUNK bytes, and copies them with ASCII and Latin-1 letters in lower case.
 *   bool same_start(const char *a, const char *b, size_t length)
 *       Compares up to 32 bytes, and may read all 32. */
#ifndef VB_TRANSLATE_KERNEL_LOOPS_H
#define VB_TRANSLATE_KERNEL_LOOPS_H

#include "translate/kernel.h"

#define KERNEL_INLINE KERNEL_TARGET VB_ALWAYS_INLINE
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define TOP_BIT (UINT64_C(1) << 63)
#define SHORT_KEY (2 * VB_KEY_BLOCK)

/* ---- Tokens ---- */

/* Writes a token for each bit, and some spare ones, so that the usual chunk takes no branch. */
KERNEL_INLINE vb_token *list_starts(vb_token *out, uint64_t starts, vb_token base) {
    vb_token *end = out + __builtin_popcountll(starts);
    do {
#pragma GCC unroll 12
        for (size_t i = 0; i < 12; i++) {
            uint32_t bit = (uint32_t)__builtin_ctzll(starts | TOP_BIT);
            out[i] = (vb_token){base.at + bit, base.source + bit};
            starts &= starts - 1;
        }
        out += 12;
    } while (starts);
    return end;
}

KERNEL_TARGET static void scan_plain(vb_window *window) {
    verbete_text text = window->prose->text;
    vb_token next = window->next;
    vb_token *out = window->tokens + window->count;
    uint64_t after_word = 0;
    uint64_t after_space = 0;
    for (uint64_t stops = 0; !stops && next.at < VB_WINDOW_BYTES;) {
        const char *chunk = text.bytes + next.source;
        vb_chunk_bits bits = fold_chunk(chunk, window->folded + next.at);
        uint64_t word = bits.alphanumeric | bits.accented | bits.accented >> 1;
        uint64_t starts = ~bits.space & ~(word & (word << 1 | after_word));
        stops = (bits.unusual & ~word) | (bits.space & (bits.space << 1 | after_space));
        /* A letter that the chunk's end cuts in two is left for the next chunk. */
        uint32_t taken = VB_CHUNK - (chunk[VB_CHUNK - 1] == '\xC3');
        stops &= UINT64_MAX >> (VB_CHUNK - taken);
        size_t left = text.length - next.source;
        if (RARELY(stops || left <= VB_CHUNK)) {
            stops |= left <= VB_CHUNK ? UINT64_C(1) << (left - 1) : 0;
            taken = (uint32_t)__builtin_ctzll(stops);
            starts &= (UINT64_C(1) << taken) - 1;
        } else {
            starts &= UINT64_MAX >> (VB_CHUNK - taken);
            after_word = word >> (taken - 1) & 1;
            after_space = bits.space >> (taken - 1) & 1;
        }
        out = list_starts(out, starts, next);
        next = (vb_token){next.at + taken, next.source + taken};
    }
    window->next = next;
    window->count = (uint32_t)(out - window->tokens);
}

/* ---- Guesses ---- */

KERNEL_INLINE const uint8_t *bucket_of(const vb_glossary *glossary, uint64_t hash) {
    return glossary->buckets + vb_hash_place(hash, glossary->bucket_count) * VB_BUCKET_BYTES;
}

/* The first record in the bucket with the hash's tag, or 0. Empty slots come last, and hold 0. */
KERNEL_INLINE uint32_t tagged_record(const uint8_t *bucket, uint64_t hash) {
    const uint64_t ones = UINT64_C(0x010101010101);
    uint64_t differing = vb_load64(bucket + VB_BUCKET_TAGS) ^ (uint8_t)hash * ones;
    uint64_t equal = (differing - ones) & ~differing & ones << 7;
    uint32_t record = vb_load32(bucket + (size_t)__builtin_ctzll(equal | TOP_BIT) / 8 * 4);
    return record & (0 - (uint32_t)(equal != 0));
}

/* The likely record of some tokens, which is then on its way to the cache. */
KERNEL_INLINE uint32_t likely_record(const vb_window *window, const vb_glossary *glossary,
                                     size_t first, size_t end, uint64_t hash) {
    const uint8_t *bucket = bucket_of(glossary, hash);
    uint32_t record = tagged_record(bucket, hash);
    if (RARELY(vb_load16(bucket + VB_BUCKET_OVERFLOW) & vb_hash_overflow_bit(hash))) {
        vb_glossary whole = *glossary; /* so that the caller's copy can stay in registers */
        record = vb_glossary_variants(&whole, vb_window_key(window, first, end), hash);
    }
    const char *bytes = glossary->section.bytes + VB_MIN(record, glossary->records_end);
    __builtin_prefetch(bytes);
    __builtin_prefetch(bytes + VB_KEY_PADDING - 1);
    return record;
}

KERNEL_INLINE uint64_t guess_of(uint32_t record, uint64_t tokens, uint64_t layer) {
    return (tokens << 40 | layer << 32 | record) & (0 - (uint64_t)(record != 0));
}

KERNEL_INLINE void hash_tokens(const vb_window *window, const vb_glossary *glossary,
                               uint64_t *restrict hashes) {
    for (size_t token = 0, count = window->count; token < count; token++) {
        verbete_text key = vb_window_key(window, token, token + 1);
        uint64_t hash =
            RARELY(key.length > VB_KEY_BLOCK)
                ? vb_key_hash(glossary->seed, key)
                : vb_key_hash_block(glossary->seed, 0, key.bytes, vb_key_mask(key.length));
        hashes[token] = hash;
        __builtin_prefetch(bucket_of(glossary, hash));
    }
}

KERNEL_INLINE void guess_words(const vb_window *window, const vb_glossary *glossary, uint32_t layer,
                               vb_guesses *guesses) {
    size_t listed = 0;
    for (size_t token = 0, count = window->count; token < count; token++) {
        uint32_t record = likely_record(window, glossary, token, token + 1, guesses->hashes[token]);
        uint64_t guess = guess_of(record, 1, layer);
        guesses->of[token] = layer ? VB_MAX(guess, guesses->of[token]) : guess;
        guesses->listed[listed] = (uint16_t)token;
        listed += record != 0;
    }
    guesses->count = (uint32_t)listed;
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
                                      vb_guesses *guesses, size_t open, size_t tokens) {
    for (; open && guesses->listed[open - 1] + tokens > window->count; open--) {
        guesses->of[guesses->listed[open - 1]] = VB_GUESS_UNSURE;
    }
    size_t kept = 0;
    for (size_t i = 0; i < open; i++) {
        size_t first = guesses->listed[i];
        verbete_text key = vb_window_key(window, first, first + tokens);
        if (RARELY(key.length > SHORT_KEY)) {
            guesses->of[first] = VB_GUESS_UNSURE;
            continue;
        }
        uint64_t hash = hash_short_key(glossary->seed, key);
        guesses->listed[kept] = (uint16_t)first;
        guesses->hashes[kept] = hash;
        kept += vb_glossary_may_start(glossary, hash);
    }
    return kept;
}

/* All of the window's phrases grow a token at a time, side by side. */
KERNEL_INLINE void guess_phrases(const vb_window *window, const vb_glossary *glossary,
                                 uint32_t layer, vb_guesses *guesses) {
    size_t open = 0;
    for (size_t token = 0, count = window->count; token < count; token++) {
        guesses->listed[open] = (uint16_t)token;
        open += vb_glossary_may_start(glossary, guesses->hashes[token]);
    }
    for (size_t tokens = 2; open; tokens++) {
        open = lengthen_phrases(window, glossary, guesses, open, tokens);
        for (size_t i = 0; i < open; i++) {
            __builtin_prefetch(bucket_of(glossary, guesses->hashes[i]));
        }
        for (size_t i = 0; i < open; i++) {
            size_t first = guesses->listed[i];
            uint32_t record =
                likely_record(window, glossary, first, first + tokens, guesses->hashes[i]);
            guesses->of[first] = VB_MAX(guesses->of[first], guess_of(record, tokens, layer));
        }
    }
}

KERNEL_TARGET static void guess(const vb_window *window, const vb_glossary *layers,
                                uint32_t layer_count, vb_guesses *guesses) {
    for (uint32_t layer = 0; layer < layer_count; layer++) {
        const vb_glossary glossary = layers[layer];
        hash_tokens(window, &glossary, guesses->hashes);
        if (layer == 0) {
            guess_words(window, &glossary, 0, guesses);
        } else {
            guess_words(window, &glossary, layer, guesses);
        }
        if (glossary.filter_words) {
            guess_phrases(window, &glossary, layer, guesses);
        }
    }
    if (layer_count > 1 || layers[0].filter_words) {
        size_t listed = 0;
        for (size_t token = 0, count = window->count; token < count; token++) {
            guesses->listed[listed] = (uint16_t)token;
            listed += guesses->of[token] != 0;
        }
        guesses->count = (uint32_t)listed;
    }
}

/* ---- Edits ---- */

KERNEL_TARGET static void accept(const vb_window *window, const vb_glossary *layers,
                                 const vb_guesses *guesses, vb_progress *progress) {
    const char *text = window->prose->text.bytes;
    vb_progress now = *progress;
    for (uint32_t count = guesses->count; now.listed < count; now.listed++) {
        uint32_t first = guesses->listed[now.listed];
        if (first < now.token) {
            continue;
        }
        uint64_t guess = guesses->of[first];
        vb_record record;
        if (RARELY(guess == VB_GUESS_UNSURE ||
                   !vb_glossary_record(&layers[vb_guess_layer(guess)], (uint32_t)guess, &record))) {
            break;
        }
        uint32_t end = first + vb_guess_tokens(guess);
        uint32_t start = window->tokens[first].source;
        uint32_t length = window->tokens[end].source - vb_window_spaced(window, end) - start;
        if (RARELY(length != record.entry.length || length > SHORT_KEY ||
                   length != vb_window_key(window, first, end).length ||
                   !same_start(text + start, record.entry.bytes, length))) {
            break;
        }
        *now.edit++ =
            (vb_edit){record.translation.bytes, (uint32_t)record.translation.length, start, length};
        now.token = end;
    }
    *progress = now;
}

#endif
