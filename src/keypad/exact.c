/* The entries that some keys type with no edit. Every key press asks this, so it has a walk of its
 * own, without the general one's set-up or edit states. */
#include "base/error.h"
#include "keypad/candidates.h"

/* In a vb_key_map's `keys`. */
#define NO_KEY 0x7FU
#define SKIPPABLE 0x80U

typedef struct node {
    vb_arc arc;
    uint32_t symbol;
    uint16_t depth; /* letters so far */
    uint16_t typed; /* keys so far */
} node;

/* The finder's room holds the symbols of the current path, their text, and the pending nodes. */
typedef struct exact_walk {
    vb_finder *finder;
    const verbete_lexicon *lexicon;
    const vb_key_map *map;
    const vb_pattern *pattern;
    size_t deepest;
    size_t pending_start;
} exact_walk;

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
    *map = (vb_key_map){lexicon, lexicon->checksum, layout->identity, .skippable = 0};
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
        }
    }
}

/* Keeps a node if an entry below it is as long as the keys that are left. */
static bool push(const exact_walk *w, node child) {
    const vb_automaton *automaton = &w->lexicon->forward;
    uint32_t length = vb_length_bit(automaton, w->pattern->length - child.typed);
    uint32_t fitting = w->map->any_skippable ? 0 - length : length;
    return !(vb_arc_lengths(automaton, child.arc) & fitting) ||
           vb_buffer_append(&w->finder->room, &child, sizeof child);
}

static bool push_children(const exact_walk *w, node parent) {
    uint32_t next = parent.typed < w->pattern->length ? w->pattern->classes[parent.typed] : VB_KEYS;
    uint32_t wanted = (next < VB_KEYS ? w->map->on_key[next] : 0) | w->map->skippable | VB_RARE_BIT;
    vb_children children = vb_children_of(parent.arc, wanted);
    for (vb_child child; vb_next_child(&w->lexicon->forward, &children, &child);) {
        uint8_t key = child.symbol < VB_MAPPED_SYMBOLS
                          ? w->map->keys[child.symbol]
                          : key_of_symbol(&w->lexicon->alphabet, w->finder->context, child.symbol);
        node skipped = {child.arc, child.symbol, (uint16_t)(parent.depth + 1), parent.typed};
        node typed = skipped;
        typed.typed++;
        if ((key & SKIPPABLE && !push(w, skipped)) || ((key & NO_KEY) == next && !push(w, typed))) {
            return false;
        }
    }
    return true;
}

static verbete_status offer_path(const exact_walk *w, size_t depth, verbete_error *error) {
    uint32_t *path = VB_ITEMS(uint32_t, &w->finder->room);
    char *bytes = (char *)(path + w->deepest + 1);
    size_t length = 0;
    for (size_t i = 1; i <= depth; i++) {
        length += vb_utf8_put(bytes + length, vb_alphabet_code(&w->lexicon->alphabet, path[i]));
    }
    return vb_ranking_offer(&w->finder->ranking, (verbete_text){bytes, length}, error);
}

verbete_status vb_keypad_offer_exact(vb_keypad *keypad, uint32_t index, const vb_pattern *pattern,
                                     verbete_error *error) {
    vb_finder *finder = &keypad->finder;
    const verbete_lexicon *lexicon = finder->ranking.stack->lexicons[index];
    vb_key_map *map = &keypad->maps[index % VB_LENGTH(keypad->maps)];
    refresh_map(map, lexicon, finder->context);
    size_t deepest = VB_MIN(lexicon->longest, finder->ranking.longest);
    exact_walk w = {finder, lexicon, map, pattern, deepest, (deepest + 1) * 8};
    vb_buffer *room = &finder->room;
    room->length = 0;
    if (!vb_buffer_extend(room, w.pending_start) ||
        !push(&w, (node){.arc = lexicon->forward.root})) {
        return vb_fail_memory(error);
    }
    while (room->length > w.pending_start) {
        node at;
        room->length -= sizeof at;
        memcpy(&at, room->bytes + room->length, sizeof at);
        VB_ITEMS(uint32_t, room)[at.depth] = at.symbol;
        VB_TRY(vb_ranking_spend(&finder->ranking, 1, error));
        if (at.typed == pattern->length && vb_arc_is_final(&lexicon->forward, at.arc)) {
            VB_TRY(offer_path(&w, at.depth, error));
        }
        if (at.depth < deepest && !push_children(&w, at)) {
            return vb_fail_memory(error);
        }
    }
    room->length = 0;
    return VERBETE_OK;
}
