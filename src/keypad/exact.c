/* The entries that some keys type exactly. Half of that work is in the first three keys, where the
 * automaton branches most, so the states that those lead to, their "openings", are remembered if
 * there is memory for them. */
#include "base/error.h"
#include "keypad/candidates.h"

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

_Static_assert(sizeof((opening *)0)->text <= VB_SPELLING_MARGIN, "an opening fits in the margin");

/* They are numbered from 1. */
static opening *opening_at(const vb_key_map *map, uint32_t number) {
    return (opening *)(void *)(map->openings.bytes + RANGES_BYTES) + (number - 1);
}

/* Types the first keys from the root and records where they lead. Gives a zero range if that cannot
 * be kept. */
static vb_range record_openings(vb_key_walk walk, const uint32_t *keys) {
    vb_buffer *openings = &walk.map->openings;
    vb_pattern start = {.classes = keys, .length = OPENING_KEYS, .prefix = true};
    uint32_t first = vb_key_walk_type(&walk, 0, &start);
    size_t old_length = openings->length;
    uint32_t number = (uint32_t)((old_length - RANGES_BYTES) / sizeof(opening)) + 1;
    bool fits = !vb_key_walk_overflowed(&walk) && number < MOST_OPENINGS;
    for (uint32_t i = first; fits && i < walk.count; i++) {
        uint32_t root;
        verbete_text text = vb_key_walk_spell(&walk, i, &root);
        opening made = {.arc = walk.nodes[i].arc, .length = (uint8_t)text.length};
        memcpy(made.text, text.bytes, VB_MIN(text.length, sizeof made.text));
        fits = text.length <= sizeof made.text && vb_buffer_append(openings, &made, sizeof made);
    }
    openings->length = fits ? openings->length : old_length;
    return fits ? (vb_range){number, number + walk.count - first} : (vb_range){0, 0};
}

/* Puts the pattern's openings in the root's place. False if they are not to be had. */
static bool start_at_openings(vb_key_walk *walk, const vb_pattern *pattern) {
    vb_buffer *openings = &walk->map->openings;
    if (pattern->length < OPENING_KEYS ||
        (openings->length == 0 && !vb_buffer_reserve(openings, RANGES_BYTES))) {
        return false;
    }
    if (openings->length == 0) {
        openings->length = RANGES_BYTES;
        memset(openings->bytes, 0, RANGES_BYTES);
    }
    const uint32_t *keys = pattern->classes;
    size_t place = (keys[0] * VB_KEYS + keys[1]) * VB_KEYS + keys[2];
    vb_range known = VB_ITEMS(vb_range, openings)[place];
    if (known.first == 0) {
        known = record_openings(*walk, keys);
        VB_ITEMS(vb_range, openings)[place] = known;
    }
    if (known.first == 0 || known.end - known.first >= walk->capacity) {
        return false;
    }
    vb_outlook ahead = vb_outlook_after(walk, pattern, OPENING_KEYS);
    uint32_t count = 0;
    for (uint32_t number = known.first; number < known.end; number++) {
        vb_arc arc = opening_at(walk->map, number)->arc;
        walk->nodes[count] = (vb_key_node){arc, number, VB_NO_PARENT};
        count += vb_is_promising(arc, ahead);
    }
    walk->count = count;
    return true;
}

verbete_status vb_offer_typed(vb_key_walk *walk, uint32_t first, const vb_pattern *pattern,
                              size_t typed, verbete_error *error) {
    vb_pattern rest = {.classes = pattern->classes + typed, .length = pattern->length - typed};
    uint32_t end = walk->count;
    first = vb_key_walk_type(walk, first, &rest);
    if (vb_key_walk_overflowed(walk)) {
        return VERBETE_OK;
    }
    for (uint32_t i = first; i < walk->count; i++) {
        if (!vb_arc_is_final(walk->automaton, walk->nodes[i].arc)) {
            continue;
        }
        uint32_t number;
        verbete_text text = vb_key_walk_spell(walk, i, &number);
        if (number) {
            const opening *start = opening_at(walk->map, number);
            text = (verbete_text){text.bytes - start->length, text.length + start->length};
            memcpy((char *)text.bytes, start->text, start->length);
        }
        VB_TRY(vb_ranking_offer(&walk->finder->ranking, text, error));
    }
    walk->count = end;
    return VERBETE_OK;
}

verbete_status vb_offer_exact(vb_key_walk *walk, const vb_pattern *pattern, verbete_error *error) {
    size_t typed = start_at_openings(walk, pattern) ? OPENING_KEYS : 0;
    return vb_offer_typed(walk, 0, pattern, typed, error);
}
