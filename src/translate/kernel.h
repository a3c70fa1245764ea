/* The loops that nearly all text goes through, compiled once for each kind of processor.
 *
 * They only speed up what match.h defines. Each token gets a guess, from hashes and tags alone, in
 * passes that hardly branch and that prefetch for the next. A guess is accepted if the text is the
 * entry byte for byte; any other goes to the matcher. A token without one starts no match. */
#ifndef VB_TRANSLATE_KERNEL_H
#define VB_TRANSLATE_KERNEL_H

#include "lexicon/glossary.h"
#include "text/cpu.h"
#include "translate/window.h"

/* In place of a record, where the passes could not follow a phrase or an overflow. */
#define VB_UNSURE VB_OVERFLOWED

/* The first four arrays go by token. */
typedef struct vb_guesses {
    uint32_t records[VB_WINDOW_TOKENS]; /* 0 if there is no guess */
    uint16_t lengths[VB_WINDOW_TOKENS]; /* of the key */
    uint8_t tokens[VB_WINDOW_TOKENS];
    uint8_t layers[VB_WINDOW_TOKENS];
    uint16_t listed[VB_WINDOW_TOKENS]; /* the tokens that have a guess, in order */
    uint32_t count;
    uint32_t buckets[VB_WINDOW_TOKENS]; /* offsets; these two carry a pass's work to the next */
    uint64_t hashes[VB_WINDOW_TOKENS];
} vb_guesses;

/* How far the guesses have been turned into edits. */
typedef struct vb_progress {
    uint32_t listed; /* the next guess */
    uint32_t token;  /* the first that is in no match yet */
    vb_edit *edit;   /* the next to write */
} vb_progress;

typedef struct vb_kernel {
    vb_plain_scanner *scan_plain;
    /* There is at least one layer, and each has entries. */
    void (*guess)(const vb_window *window, const vb_glossary *layers, uint32_t layer_count,
                  vb_guesses *guesses);
    /* Writes edits until the guesses end, or up to one that it cannot accept. */
    void (*accept)(const vb_window *window, const vb_glossary *layers, uint32_t layer_count, const vb_guesses *guesses,
                   vb_progress *progress);
} vb_kernel;

/* A bit for each byte of a chunk. */
typedef struct vb_chunk_bits {
    uint64_t alphanumeric; /* ASCII */
    uint64_t space;
    uint64_t accented; /* the second byte of a Latin-1 letter other than ß */
    uint64_t unusual;  /* a tab, or not ASCII */
} vb_chunk_bits;

extern const vb_kernel vb_kernel_portable;
#ifdef VB_HAVE_AVX2
extern const vb_kernel vb_kernel_avx2;
#endif
#ifdef VB_HAVE_NEON
extern const vb_kernel vb_kernel_neon;
#endif

#endif
