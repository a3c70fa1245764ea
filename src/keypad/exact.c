/* The entries that some keys type with no edit. Every key press asks this, so it has a walk of its
 * own. That goes a key at a time over a flat array of nodes, with few branches, so the cache misses
 * of one level overlap. When the array is too small, the general walk takes over.
 *
 * Half of the work is in the first three keys, where the automaton branches most. So where those
 * lead, their "openings", is remembered if there is memory for it. */
#include "base/error.h"
#include "keypad/candidates.h"
#include "text/cpu.h"

/* In a vb_key_map's `keys`. */
#define NO_KEY 0x7FU
#define SKIPPABLE 0x80U

#define MOST_NODES 4096U
#define MOST_RARE_ARCS 256U /* more are left to the general walk, which counts its steps */
#define NO_PARENT UINT32_MAX

/* A map's `openings` is a vb_range for each three keys, zero until it is known, then the openings.
 */
#define OPENING_KEYS 3U
#define RANGES_BYTES (sizeof(vb_range) * VB_KEYS * VB_KEYS * VB_KEYS)
#define MOST_OPENINGS 65536U

typedef struct opening {
    vb_arc arc;
    char text[15];
    uint8_t length;
} opening;

typedef struct node {
    vb_arc arc;
    uint32_t symbol; /* without a parent: the number of its opening, or 0 for the root */
    uint32_t parent;
} node;

typedef struct exact_walk {
    const vb_automaton *automaton;
    const vb_alphabet *alphabet;
    const verbete_layout *layout;
    vb_key_map *map;
    vb_pattern pattern;
    size_t typed; /* the keys that lead to the first nodes */
    node *nodes;
    uint32_t count;
    uint32_t capacity;
} exact_walk;

/* What an arc must show to be worth keeping: one of these lengths, and one of these next symbols.
 */
typedef struct outlook {
    uint32_t lengths;
    uint32_t symbols;
    uint32_t at_end; /* 1 if no keys are left, so that it needs no next symbol */
} outlook;

static uint8_t key_of_symbol(const vb_alphabet *alphabet, const verbete_layout *layout,
                             uint32_t symbol) {
    vb_letter letter = vb_alphabet_letter(alphabet, symbol);
    uint32_t key = vb_class_key(layout, &letter);
    return (uint8_t)((key & NO_KEY) | (key & VB_CLASS_SKIPPABLE ? SKIPPABLE : 0));
}

static void refresh_map(vb_key_map *map, const verbete_lexicon *lexicon,
                        const verbete_layout *layout) {
    if (map->lexicon == lexicon && map->checksum == lexicon->checksum &&
        map->layout_identity == layout->identity) {
        return;
    }
    *map = (vb_key_map){lexicon, lexicon->checksum, layout->identity, .openings = map->openings};
    map->openings.length = 0;
    for (uint32_t symbol = 0; symbol < lexicon->alphabet.count; symbol++) {
        uint8_t key = key_of_symbol(&lexicon->alphabet, layout, symbol);
        uint32_t bit = symbol < VB_COMMON_SYMBOLS ? 1U << symbol : 0;
        if (symbol < VB_MAPPED_SYMBOLS) {
            map->keys[symbol] = key;
        }
        if ((key & NO_KEY) < VB_KEYS) {
            map->on_key[key & NO_KEY] |= bit;
        }
        if (key & SKIPPABLE) {
            map->skippable |= bit;
            map->any_skippable = true;
            map->rare_skippable |= !bit;
        }
    }
}

VB_ALWAYS_INLINE outlook outlook_after(const exact_walk *w, size_t typed) {
    size_t left = w->pattern.length - typed;
    uint32_t length = vb_length_bit(w->automaton, left) << w->automaton->target_bits;
    uint32_t next = left ? w->map->on_key[w->pattern.classes[typed]] : 0;
    return (outlook){w->map->any_skippable || w->pattern.prefix ? 0 - length : length,
                     next | w->map->skippable | VB_RARE_BIT, left == 0};
}

VB_ALWAYS_INLINE uint32_t is_promising(vb_arc arc, outlook ahead) {
    return (((uint32_t)arc & ahead.lengths) != 0) &
           (((vb_arc_symbols(arc) & ahead.symbols) | ahead.at_end) != 0);
}

/* Adds the children of some nodes on these common symbols, and says if they have rare ones. Each
 * turn takes one arc, so no branch depends on how many a node has. */
VB_ALWAYS_INLINE bool add_common(exact_walk *w, vb_range parents, uint32_t symbols, outlook ahead) {
    const vb_automaton automaton = *w->automaton;
    const uint32_t capacity = w->capacity;
    node *nodes = w->nodes;
    uint32_t count = w->count;
    vb_arc all = 0;
    for (uint32_t i = parents.first, wanted = symbols; i < parents.end && count < capacity;) {
        vb_arc arc = nodes[i].arc;
        uint32_t left = vb_arc_symbols(arc) & wanted;
        uint32_t symbol = vb_lowest_bit(left | VB_RARE_BIT);
        vb_arc child = vb_arc_at(&automaton, vb_common_slot(&automaton, arc, symbol));
        nodes[count] = (node){child, symbol, i};
        count += (left != 0) & is_promising(child, ahead);
        all |= arc;
        left &= left - 1;
        uint32_t finished = left == 0;
        wanted = left | (symbols & (0 - finished));
        i += finished;
    }
    w->count = count;
    return vb_arc_symbols(all) & VB_RARE_BIT;
}

/* Adds the children of some nodes on the rare symbols whose key, under `mask`, is `wanted`. */
static void add_rare(exact_walk *w, vb_range parents, uint32_t mask, uint32_t wanted,
                     outlook ahead) {
    const uint8_t *keys = w->map->keys;
    for (uint32_t parent = parents.first; parent < parents.end; parent++) {
        if (!(vb_arc_symbols(w->nodes[parent].arc) & VB_RARE_BIT)) {
            continue;
        }
        const vb_rare_arcs rare = vb_rare_arcs_of(w->automaton, w->nodes[parent].arc);
        if (rare.count > MOST_RARE_ARCS) {
            w->count = w->capacity;
            return;
        }
        for (uint32_t i = 0; i < rare.count; i++) {
            uint32_t symbol = vb_rare_symbol(&rare, i);
            uint32_t key = symbol < VB_MAPPED_SYMBOLS
                               ? keys[symbol]
                               : key_of_symbol(w->alphabet, w->layout, symbol);
            if ((key & mask) == wanted && w->count < w->capacity) {
                vb_arc child = vb_arc_at(w->automaton, rare.first_slot + i);
                w->nodes[w->count] = (node){child, symbol, parent};
                w->count += is_promising(child, ahead);
            }
        }
    }
}

/* Extends the last level, which starts at `first`, over the letters that need no key. */
static void pass_over_skippable(exact_walk *w, uint32_t first, outlook ahead) {
    for (vb_range fresh = {first, w->count}; fresh.first < fresh.end;) {
        if (add_common(w, fresh, w->map->skippable, ahead) && w->map->rare_skippable) {
            add_rare(w, fresh, SKIPPABLE, SKIPPABLE, ahead);
        }
        fresh = (vb_range){fresh.end, w->count};
    }
}

/* Returns where the last level starts. It is whole only if the count is below the capacity. */
VB_ALWAYS_INLINE uint32_t walk_levels(exact_walk *w) {
    uint32_t first = 0;
    outlook ahead = outlook_after(w, w->typed);
    for (size_t typed = w->typed;; typed++) {
        if (w->map->any_skippable && (typed < w->pattern.length || !w->pattern.prefix)) {
            pass_over_skippable(w, first, ahead);
        }
        vb_range level = {first, w->count};
        if (typed == w->pattern.length || level.first == level.end) {
            return first;
        }
        uint32_t key = w->pattern.classes[typed];
        ahead = outlook_after(w, typed + 1);
        if (add_common(w, level, w->map->on_key[key], ahead)) {
            add_rare(w, level, NO_KEY, key, ahead);
        }
        first = level.end;
    }
}

#ifdef VB_HAVE_AVX2
/* The same code, with the processor's own bit counts. */
VB_TARGET_AVX2 static uint32_t walk_levels_avx2(exact_walk *w) {
    return walk_levels(w);
}
#endif

static uint32_t walk(exact_walk *w) {
#ifdef VB_HAVE_AVX2
    if (vb_cpu() == VB_CPU_AVX2) {
        return walk_levels_avx2(w);
    }
#endif
    return walk_levels(w);
}

/* They are numbered from 1. */
static opening *opening_at(const vb_key_map *map, uint32_t number) {
    return (opening *)(void *)(map->openings.bytes + RANGES_BYTES) + (number - 1);
}

/* Spells the way to a node backwards, in the finder's trail. A text too long to rank is cut short,
 * but stays too long. */
static verbete_text spell(const exact_walk *w, const vb_finder *finder, uint32_t index) {
    const char *least = finder->trail.bytes + sizeof(opening) + VB_UTF8_MAX;
    char *end = finder->trail.bytes + sizeof(opening) + VB_UTF8_MAX + finder->ranking.longest;
    char *start = end;
    const node *at = &w->nodes[index];
    for (; at->parent != NO_PARENT && start >= least; at = &w->nodes[at->parent]) {
        uint32_t code = vb_alphabet_code(w->alphabet, at->symbol);
        char bytes[VB_UTF8_MAX] = {(char)code};
        for (size_t size = code < 0x80 ? 1 : vb_utf8_put_wide(bytes, code); size;) {
            *--start = bytes[--size];
        }
    }
    if (at->parent == NO_PARENT && at->symbol) {
        const opening *first = opening_at(w->map, at->symbol);
        for (size_t size = first->length; size;) {
            *--start = first->text[--size];
        }
    }
    return (verbete_text){start, (size_t)(end - start)};
}

static void start_at_root(exact_walk *w) {
    w->nodes[0] = (node){w->automaton->root, 0, NO_PARENT};
    w->count = 1;
}

/* Walks the first keys and records where they lead. Gives a zero range if that cannot be kept. */
static vb_range record_openings(exact_walk w, const vb_finder *finder) {
    vb_buffer *openings = &w.map->openings;
    w.pattern.length = OPENING_KEYS;
    w.pattern.prefix = true;
    start_at_root(&w);
    uint32_t first = walk(&w);
    size_t old_length = openings->length;
    uint32_t number = (uint32_t)((old_length - RANGES_BYTES) / sizeof(opening)) + 1;
    bool fits = w.count < w.capacity && number < MOST_OPENINGS;
    for (uint32_t i = first; fits && i < w.count; i++) {
        verbete_text text = spell(&w, finder, i);
        opening made = {.arc = w.nodes[i].arc, .length = (uint8_t)text.length};
        memcpy(made.text, text.bytes, VB_MIN(text.length, sizeof made.text));
        fits = text.length <= sizeof made.text && vb_buffer_append(openings, &made, sizeof made);
    }
    openings->length = fits ? openings->length : old_length;
    return fits ? (vb_range){number, number + w.count - first} : (vb_range){0, 0};
}

static bool start_at_openings(exact_walk *w, const vb_finder *finder) {
    vb_buffer *openings = &w->map->openings;
    if (w->pattern.length < OPENING_KEYS ||
        (openings->length == 0 && !vb_buffer_reserve(openings, RANGES_BYTES))) {
        return false;
    }
    if (openings->length == 0) {
        memset(openings->bytes, 0, openings->length = RANGES_BYTES);
    }
    const uint32_t *keys = w->pattern.classes;
    size_t place = (keys[0] * VB_KEYS + keys[1]) * VB_KEYS + keys[2];
    vb_range known = VB_ITEMS(vb_range, openings)[place];
    if (known.first == 0) {
        known = record_openings(*w, finder);
        VB_ITEMS(vb_range, openings)[place] = known;
    }
    if (known.first == 0 || known.end - known.first >= w->capacity) {
        return false;
    }
    outlook ahead = outlook_after(w, OPENING_KEYS);
    uint32_t count = 0;
    for (uint32_t number = known.first; number < known.end; number++) {
        vb_arc arc = opening_at(w->map, number)->arc;
        w->nodes[count] = (node){arc, number, NO_PARENT};
        count += is_promising(arc, ahead);
    }
    w->count = count;
    w->typed = OPENING_KEYS;
    return true;
}

verbete_status vb_keypad_offer_exact(vb_keypad *keypad, uint32_t index, const vb_pattern *pattern,
                                     verbete_error *error) {
    vb_finder *finder = &keypad->finder;
    const verbete_lexicon *lexicon = finder->ranking.stack->lexicons[index];
    /* Lexicons past the first few share the last map. */
    vb_key_map *map = &keypad->maps[VB_MIN(index, VB_LENGTH(keypad->maps) - 1)];
    refresh_map(map, lexicon, finder->context);
    /* A room that cannot grow so far serves as it is. */
    finder->room.length = 0;
    (void)vb_buffer_reserve(&finder->room, MOST_NODES * sizeof(node));
    exact_walk w = {.automaton = &lexicon->forward,
                    .alphabet = &lexicon->alphabet,
                    .layout = finder->context,
                    .map = map,
                    .pattern = *pattern,
                    .nodes = VB_ITEMS(node, &finder->room),
                    .capacity = (uint32_t)VB_MIN(finder->room.capacity / sizeof(node), MOST_NODES)};
    if (w.capacity == 0 || !vb_finder_reserve_trail(finder)) {
        return vb_fail_memory(error);
    }
    if (!start_at_openings(&w, finder)) {
        start_at_root(&w);
    }
    uint32_t first = walk(&w);
    if (w.count >= w.capacity) {
        return vb_offer_entries(finder, index, pattern, error);
    }
    for (uint32_t i = first; i < w.count; i++) {
        if (vb_arc_is_final(w.automaton, w.nodes[i].arc)) {
            VB_TRY(vb_ranking_offer(&finder->ranking, spell(&w, finder, i), error));
        }
    }
    return VERBETE_OK;
}
