#include "lexicon/notes.h"

/* Enough levels of minimums for any count. */
#define MOST_LEVELS 9

static uint32_t item32(const uint8_t *items, size_t index) {
    return vb_load32(items + index * 4);
}

static uint64_t item_of_width(const uint8_t *items, size_t index, uint32_t width) {
    uint64_t value = 0;
    for (uint32_t i = width; i-- > 0;) {
        value = value << 8 | items[index * width + i];
    }
    return value;
}

size_t vb_standing_tree_size(uint32_t count) {
    size_t size = count;
    while (count > 1) {
        count = vb_level_above(count);
        size += count;
    }
    return size;
}

static bool open_pairs(vb_notes *notes, verbete_text section) {
    if (section.length < VB_NOTES_HEAD) {
        return false;
    }
    uint64_t count = vb_load32(section.bytes);
    uint32_t width = vb_load32(section.bytes + 4);
    size_t starts_size = ((size_t)notes->count + 1) * 4;
    if (width < 1 || width > 8 ||
        section.length - VB_NOTES_HEAD != starts_size + count * (4 + width)) {
        return false;
    }
    notes->pair_starts = (const uint8_t *)section.bytes + VB_NOTES_HEAD;
    notes->followers = notes->pair_starts + starts_size;
    notes->pair_counts = notes->followers + count * 4;
    notes->pair_count = (uint32_t)count;
    notes->pair_count_width = width;
    return true;
}

bool vb_notes_open(vb_notes *notes, verbete_text section, verbete_text pairs) {
    if (section.length < VB_NOTES_HEAD) {
        return false;
    }
    const uint8_t *bytes = (const uint8_t *)section.bytes;
    uint32_t count = vb_load32(bytes);
    uint32_t width = bytes[4];
    uint32_t flag_width = bytes[5];
    uint64_t before_size = (uint64_t)notes->automaton.slot_count * 4;
    uint64_t tree_size = (uint64_t)vb_standing_tree_size(count) * 4;
    if (count > section.length || width < 1 || width > 8 || flag_width > 1 ||
        section.length - VB_NOTES_HEAD !=
            before_size + tree_size + (uint64_t)count * (width + flag_width)) {
        return false;
    }
    notes->before = bytes + VB_NOTES_HEAD;
    notes->standings = notes->before + before_size;
    notes->counts = notes->standings + tree_size;
    notes->flags = flag_width ? notes->counts + (size_t)count * width : NULL;
    notes->count = count;
    notes->count_width = width;
    return !pairs.length || open_pairs(notes, pairs);
}

uint32_t vb_notes_find(const vb_notes *notes, const vb_alphabet *alphabet, verbete_text text) {
    const vb_automaton *automaton = &notes->automaton;
    vb_arc arc = automaton->root;
    uint32_t id = 0;
    for (size_t at = 0; at < text.length;) {
        uint32_t symbol = vb_alphabet_symbol(alphabet, vb_utf8_next(text, &at));
        uint32_t slot = vb_find_slot(automaton, arc, symbol);
        if (slot == VB_NO_SLOT) {
            return VB_NO_ID;
        }
        id = vb_notes_descend(notes, arc, id, slot);
        arc = vb_arc_at(automaton, slot);
    }
    return vb_arc_is_final(automaton, arc) && id < notes->count ? id : VB_NO_ID;
}

/* The slot of the state's arc that follows the one at `slot`, or VB_NO_SLOT. */
static uint32_t next_slot(const vb_automaton *automaton, vb_arc arc, uint32_t slot) {
    if (slot + 1 < vb_common_slot(automaton, arc, VB_COMMON_SYMBOLS)) {
        return slot + 1;
    }
    vb_rare_arcs rare = vb_rare_arcs_of(automaton, arc);
    uint32_t next = VB_MAX(slot + 1, rare.first_slot);
    return next < rare.first_slot + rare.count ? next : VB_NO_SLOT;
}

vb_range vb_notes_under(const vb_notes *notes, const vb_alphabet *alphabet, verbete_text prefix) {
    const vb_automaton *automaton = &notes->automaton;
    vb_arc arc = automaton->root;
    vb_range range = {0, notes->count};
    for (size_t at = 0; at < prefix.length;) {
        uint32_t symbol = vb_alphabet_symbol(alphabet, vb_utf8_next(prefix, &at));
        uint32_t slot = vb_find_slot(automaton, arc, symbol);
        if (slot == VB_NO_SLOT) {
            return (vb_range){0, 0};
        }
        uint32_t next = next_slot(automaton, arc, slot);
        if (next != VB_NO_SLOT) {
            range.end = vb_notes_descend(notes, arc, range.first, next);
        }
        range.first = vb_notes_descend(notes, arc, range.first, slot);
        arc = vb_arc_at(automaton, slot);
    }
    return range.first <= range.end && range.end <= notes->count ? range : (vb_range){0, 0};
}

/* The last of `count` arcs from `slot` whose entries start at `rank` or before, counted from 0. */
static uint32_t last_within(const vb_notes *notes, uint32_t slot, uint32_t count, uint32_t rank) {
    uint32_t index = 0;
    for (uint32_t span = count; span > 1; span -= span / 2) {
        index += vb_notes_descend(notes, 0, 0, slot + index + span / 2) <= rank ? span / 2 : 0;
    }
    return index;
}

/* The child that holds the entry of this rank among those under the state's arcs. */
static bool child_holding(const vb_notes *notes, vb_arc arc, uint32_t rank, vb_child *child) {
    const vb_automaton *automaton = &notes->automaton;
    vb_rare_arcs rare = vb_rare_arcs_of(automaton, arc);
    uint32_t symbols = vb_arc_symbols(arc) & VB_COMMON_MASK;
    if (rare.count && vb_notes_descend(notes, 0, 0, rare.first_slot) <= rank) {
        uint32_t index = last_within(notes, rare.first_slot, rare.count, rank);
        child->symbol = vb_rare_symbol(&rare, index);
        child->slot = rare.first_slot + index;
    } else if (symbols) {
        uint32_t first = vb_arc_first_slot(automaton, arc);
        uint32_t index = last_within(notes, first, vb_popcount(symbols), rank);
        child->symbol = vb_nth_bit(symbols, index);
        child->slot = first + index;
    } else {
        return false;
    }
    child->arc = vb_arc_at(automaton, child->slot);
    return true;
}

size_t vb_notes_text(const vb_notes *notes, const vb_alphabet *alphabet, uint32_t id, char *out,
                     size_t capacity) {
    const vb_automaton *automaton = &notes->automaton;
    size_t length = 0;
    uint32_t first = 0;
    capacity = VB_MIN(capacity, VERBETE_MAX_ENTRY_BYTES);
    for (vb_arc arc = automaton->root; id < notes->count;) {
        bool final = vb_arc_is_final(automaton, arc);
        if (final && first == id) {
            return length;
        }
        vb_child child;
        if (!child_holding(notes, arc, id - first - final, &child)) {
            break;
        }
        char bytes[VB_UTF8_MAX];
        size_t size = vb_utf8_put(bytes, vb_alphabet_code(alphabet, child.symbol));
        if (size > capacity - length) {
            break;
        }
        for (size_t i = 0; i < size; i++) {
            out[length++] = bytes[i];
        }
        first = vb_notes_descend(notes, arc, first, child.slot);
        arc = child.arc;
    }
    return 0;
}

uint64_t vb_notes_count(const vb_notes *notes, uint32_t id) {
    return id < notes->count ? item_of_width(notes->counts, id, notes->count_width) : 0;
}

uint32_t vb_notes_flags(const vb_notes *notes, uint32_t id) {
    return id < notes->count && notes->flags ? notes->flags[id] : 0;
}

uint32_t vb_notes_standing(const vb_notes *notes, uint32_t id) {
    return id < notes->count ? item32(notes->standings, id) : UINT32_MAX;
}

typedef struct minimum {
    uint32_t standing;
    uint32_t level;
    uint32_t index;
} minimum;

static void lower_minimum(minimum *least, const uint8_t *standings, uint32_t level,
                          vb_range range) {
    for (uint32_t i = range.first; i < range.end; i++) {
        if (item32(standings, i) < least->standing) {
            *least = (minimum){item32(standings, i), level, i};
        }
    }
}

uint32_t vb_group_minimum(const uint8_t *level, uint32_t size, uint32_t index) {
    minimum least = {UINT32_MAX, 0, 0};
    uint32_t first = index * VB_STANDING_FAN;
    lower_minimum(&least, level, 0, (vb_range){first, VB_MIN(first + VB_STANDING_FAN, size)});
    return least.standing;
}

/* Climbs the tree, scanning the ragged ends of the range at each level, then descends to the id. */
uint32_t vb_notes_best(const vb_notes *notes, vb_range range) {
    range.end = VB_MIN(range.end, notes->count);
    if (range.first >= range.end) {
        return VB_NO_ID;
    }
    const uint8_t *levels[MOST_LEVELS] = {notes->standings};
    uint32_t sizes[MOST_LEVELS] = {notes->count};
    minimum least = {UINT32_MAX, 0, range.first};
    vb_range rest = range;
    uint32_t level = 0;
    for (; rest.end - rest.first > 2 * VB_STANDING_FAN; level++) {
        vb_range above = {vb_level_above(rest.first), rest.end / VB_STANDING_FAN};
        lower_minimum(&least, levels[level], level,
                      (vb_range){rest.first, above.first * VB_STANDING_FAN});
        lower_minimum(&least, levels[level], level,
                      (vb_range){above.end * VB_STANDING_FAN, rest.end});
        levels[level + 1] = levels[level] + (size_t)sizes[level] * 4;
        sizes[level + 1] = vb_level_above(sizes[level]);
        rest = above;
    }
    lower_minimum(&least, levels[level], level, rest);
    while (least.level > 0) {
        uint32_t first = least.index * VB_STANDING_FAN;
        least = (minimum){UINT32_MAX, least.level - 1, first};
        lower_minimum(&least, levels[least.level], least.level,
                      (vb_range){first, first + VB_STANDING_FAN});
    }
    return least.index;
}

vb_range vb_pairs_after(const vb_notes *notes, uint32_t id) {
    if (!notes->pair_starts || id >= notes->count) {
        return (vb_range){0, 0};
    }
    vb_range range = {item32(notes->pair_starts, id), item32(notes->pair_starts, (size_t)id + 1)};
    return range.first <= range.end && range.end <= notes->pair_count ? range : (vb_range){0, 0};
}

uint32_t vb_pair_follower(const vb_notes *notes, uint32_t index) {
    return index < notes->pair_count ? item32(notes->followers, index) : VB_NO_ID;
}

uint64_t vb_pair_count_at(const vb_notes *notes, uint32_t index) {
    return index < notes->pair_count
               ? item_of_width(notes->pair_counts, index, notes->pair_count_width)
               : 0;
}

uint64_t vb_pair_count(const vb_notes *notes, uint32_t first, uint32_t second) {
    for (vb_range range = vb_pairs_after(notes, first); range.first < range.end;) {
        uint32_t middle = range.first + (range.end - range.first) / 2;
        uint32_t follower = item32(notes->followers, middle);
        if (follower == second) {
            return vb_pair_count_at(notes, middle);
        }
        range =
            follower < second ? (vb_range){middle + 1, range.end} : (vb_range){range.first, middle};
    }
    return 0;
}
