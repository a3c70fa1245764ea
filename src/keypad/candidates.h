/* The words that some keys type, best first. Lists, messages and typing all come through here. */
#ifndef VB_KEYPAD_CANDIDATES_H
#define VB_KEYPAD_CANDIDATES_H

#include "keypad/layout.h"
#include "search/completion.h"

#define VB_MAPPED_SYMBOLS 128U

/* A layout applied to one lexicon's alphabet. */
typedef struct vb_key_map {
    const verbete_lexicon *lexicon;
    uint64_t checksum;
    uint64_t layout_identity;
    uint32_t on_key[VB_KEYS]; /* the common symbols of each key */
    uint32_t skippable;       /* the common symbols that need no key */
    bool rare_skippable;      /* whether a rare one needs none */
    bool any_skippable;
    uint8_t keys[VB_MAPPED_SYMBOLS];
    vb_buffer openings; /* see exact.c; may be fixed, or empty and unable to grow */
} vb_key_map;

typedef struct vb_keypad {
    vb_finder finder;   /* its ranking holds the candidates */
    vb_buffer keys;     /* uint32_t: the pattern; may be fixed */
    vb_key_map maps[4]; /* by a lexicon's place in the stack */
} vb_keypad;

typedef struct vb_key_query {
    const verbete_stack *stack;
    const verbete_layout *layout; /* not NULL */
    verbete_text digits;          /* '0' to '9'; pauses are passed over */
    verbete_text previous;        /* NFC */
    uint32_t flags;               /* VERBETE_QUERY_* */
    uint32_t edits;
    size_t exact_limit; /* the most exact candidates */
    size_t limit;       /* other candidates follow them up to this many in all */
} vb_key_query;

verbete_status vb_keypad_rank(vb_keypad *keypad, const vb_key_query *query, verbete_error *error);

/* Offers the entries of the stack's nth lexicon that exactly these keys type. */
verbete_status vb_keypad_offer_exact(vb_keypad *keypad, uint32_t index, const vb_pattern *pattern,
                                     verbete_error *error);

/* Fills a tier with the entries in which the pattern matches from the start of some word. */
verbete_status vb_keypad_find_names(vb_keypad *keypad, const vb_pattern *pattern,
                                    verbete_error *error);

#endif
