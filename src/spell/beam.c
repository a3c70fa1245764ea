#include "spell/beam.h"

#include "base/error.h"

#define MAX_READINGS 32768U
#define MAX_RARE_STEPS 100000U
#define CACHED_SYMBOLS 160U
#define SEEN_SLOTS 2048U
#define BUCKET 4 /* the costs that share one */
#define BUCKETS 160
#define BUDGETS 48
#define SPLIT_SYMBOL UINT32_MAX
#define NOT_EMPTY 0x80000000U

/* Guesses at what a reading has yet to pay, which rank it but are not part of its cost. */
#define LENGTH_GUESS 25   /* for each letter by which its entries are too long or short */
#define MISMATCH_GUESS 30 /* if none goes on with the next typed letter */
#define SPLIT_GUESS 50    /* for the rarity of a second word */
/* How much dearer than the next column's last reading those of a later column may be. */
#define RULE_SLACK 10
/* The most that the first of two words may cost. */
#define MAX_HEAD_COST 90

/* A path through the automaton, as a reading of the start of the typed word. */
typedef struct reading {
    vb_arc arc;
    uint32_t hash; /* of its symbols, with NOT_EMPTY; 0 if it has none */
    uint32_t symbol;
    uint16_t parent; /* the reading one symbol shorter; the empty one is 0 */
    uint16_t next;   /* in its bucket, or 0 */
    int16_t cost;
    bool split;
} reading;

/* The readings that have explained the same typed letters, in buckets by rank. */
typedef struct column {
    uint16_t heads[BUCKETS];
    uint16_t sizes[BUCKETS];
    uint32_t size;
    int32_t last_bucket;
    uint32_t next_symbols; /* those that match the next typed letter */
} column;

typedef struct search {
    vb_beam beam;
    uint32_t length;
    uint32_t used;
    uint32_t rare_steps;
    uint8_t letters[CACHED_SYMBOLS];             /* by symbol */
    uint32_t symbols_of[VB_MAX_CHANNEL_LETTERS]; /* by letter, as vb_arc_symbols has them */
    uint32_t replaceable[BUDGETS]; /* at this place, the symbols that each budget may afford */
    uint32_t omittable[BUDGETS];
    uint32_t seen[SEEN_SLOTS];
    column columns[VB_MAX_SPELT + 1];
    reading readings[MAX_READINGS];
} search;

static uint8_t look_up_letter(const search *s, uint32_t symbol) {
    vb_letter letter = vb_alphabet_letter(s->beam.alphabet, symbol);
    return vb_channel_letter(s->beam.channel, &letter);
}

static uint8_t letter_of(const search *s, uint32_t symbol) {
    return symbol < CACHED_SYMBOLS ? s->letters[symbol] : look_up_letter(s, symbol);
}

static void map_symbols(search *s) {
    uint32_t count = s->beam.alphabet->count;
    for (uint32_t letter = 0; letter < s->beam.channel->letter_count; letter++) {
        s->symbols_of[letter] = count > CACHED_SYMBOLS ? VB_RARE_BIT : 0;
    }
    memset(s->letters, VB_LETTER_OTHER, sizeof s->letters);
    for (uint32_t symbol = 0; symbol < VB_MIN(count, CACHED_SYMBOLS); symbol++) {
        s->letters[symbol] = look_up_letter(s, symbol);
        s->symbols_of[s->letters[symbol]] |= 1U << VB_MIN(symbol, VB_COMMON_SYMBOLS);
    }
}

static void start(search *s, const vb_beam *beam) {
    s->beam = *beam;
    s->length = beam->channel->typed.length;
    s->rare_steps = 0;
    map_symbols(s);
    for (uint32_t at = 0; at <= s->length; at++) {
        s->columns[at] = (column){
            .last_bucket = VB_MIN(beam->ceiling / BUCKET, BUCKETS - 1),
            .next_symbols = at < s->length ? s->symbols_of[beam->channel->typed.letters[at]] : 0};
    }
    s->readings[0] = (reading){.arc = beam->automaton->root};
    s->used = 1;
}

/* ---- Keeping the best readings ---- */

static inline int32_t guess_rest(const search *s, uint32_t at, vb_arc arc, bool may_split) {
    const vb_automaton *automaton = s->beam.automaton;
    uint32_t wanted = VB_MIN(s->length - at, automaton->top_length);
    uint64_t lengths = vb_arc_lengths(automaton, arc);
    int32_t longer = __builtin_ctzll(lengths >> wanted | UINT64_C(1) << 32);
    int32_t shorter = __builtin_clzll(lengths << (63 - wanted) | 1);
    int32_t gap = VB_MIN(longer, shorter);
    gap = may_split && gap > 2 && shorter < 63 ? 2 : gap;
    bool stuck = at < s->length && !(vb_arc_symbols(arc) & s->columns[at].next_symbols);
    return VB_MAX(gap * LENGTH_GUESS, stuck ? MISMATCH_GUESS : 0);
}

static inline int32_t most_cost(const search *s, uint32_t at) {
    return s->columns[at].last_bucket * BUCKET + BUCKET - 1;
}

/* `least_bucket` keeps a reading out of the buckets of its column that are done with. */
static inline void offer(search *s, uint32_t at, reading offered, int32_t least_bucket) {
    column *to = &s->columns[at];
    bool may_split = s->beam.splits && !offered.split && offered.cost <= MAX_HEAD_COST / 2;
    int32_t rank = offered.cost + guess_rest(s, at, offered.arc, may_split);
    int32_t bucket = VB_MAX(rank / BUCKET, least_bucket);
    if (bucket > to->last_bucket || s->used == MAX_READINGS) {
        return;
    }
    offered.next = to->heads[bucket];
    to->heads[bucket] = (uint16_t)s->used;
    s->readings[s->used++] = offered;
    to->sizes[bucket]++;
    to->size++;
    while (to->size - to->sizes[to->last_bucket] >= s->beam.width) {
        to->size -= to->sizes[to->last_bucket--];
    }
}

static inline reading longer_by(const search *s, uint32_t parent, uint32_t symbol, vb_arc arc,
                                int32_t cost) {
    const reading *from = &s->readings[parent];
    uint32_t hash = (from->hash + symbol + 2) * 0x9E3779B1U;
    return (reading){.arc = arc,
                     .hash = (hash ^ hash >> 15) | NOT_EMPTY,
                     .symbol = symbol,
                     .parent = (uint16_t)parent,
                     .cost = (int16_t)(from->cost + cost),
                     .split = from->split || symbol == SPLIT_SYMBOL};
}

/* The cheapest reading of a path comes first, and the others are not worth going on with. */
static bool is_first_sight(search *s, uint32_t hash) {
    uint32_t *slot = &s->seen[hash % SEEN_SLOTS];
    bool is_new = *slot != ~hash;
    *slot = ~hash;
    return is_new;
}

/* ---- Going on from a reading ---- */

static vb_rare_arcs rare_arcs(search *s, vb_arc arc) {
    vb_rare_arcs rare = vb_rare_arcs_of(s->beam.automaton, arc);
    rare.count = VB_MIN(rare.count, MAX_RARE_STEPS - s->rare_steps);
    s->rare_steps += rare.count;
    return rare;
}

static bool can_split(const search *s, const reading *from) {
    return s->beam.splits && !from->split && from->hash && from->cost <= MAX_HEAD_COST &&
           vb_arc_is_final(s->beam.automaton, from->arc);
}

typedef struct step {
    uint32_t to;          /* the column */
    int32_t least_bucket; /* there */
} step;

/* Offers each letter that the budget affords at its cost in `costs`. */
static inline void try_letters(search *s, uint32_t index, step where, const int16_t *costs,
                               const uint32_t *affordable) {
    const vb_automaton *automaton = s->beam.automaton;
    vb_arc arc = s->readings[index].arc;
    int32_t budget = most_cost(s, where.to) - s->readings[index].cost;
    if (budget < 0) {
        return;
    }
    uint32_t symbols = vb_arc_symbols(arc) & affordable[VB_MIN(budget / BUCKET, BUDGETS - 1)];
    for (uint32_t common = symbols & VB_COMMON_MASK; common; common &= common - 1) {
        uint32_t symbol = vb_lowest_bit(common);
        vb_arc child = vb_arc_at(automaton, vb_common_slot(automaton, arc, symbol));
        offer(s, where.to, longer_by(s, index, symbol, child, costs[s->letters[symbol]]),
              where.least_bucket);
    }
    if (symbols & VB_RARE_BIT) {
        vb_rare_arcs rare = rare_arcs(s, arc);
        for (uint32_t i = 0; i < rare.count; i++) {
            uint32_t symbol = vb_rare_symbol(&rare, i);
            int32_t cost = costs[letter_of(s, symbol)];
            if (cost <= budget) {
                vb_arc child = vb_arc_at(automaton, rare.first_slot + i);
                offer(s, where.to, longer_by(s, index, symbol, child, cost), where.least_bucket);
            }
        }
    }
}

static void follow_rule(search *s, uint32_t index, const vb_rule *rule, uint32_t done, step where);

/* Goes on with a rule from a reading that has taken `done` of its meant letters. */
static void continue_rule(search *s, reading next, const vb_rule *rule, uint32_t done, step where) {
    if (done == rule->meant_length) {
        next.cost = (int16_t)(next.cost + rule->cost);
        offer(s, where.to, next, where.least_bucket);
    } else if (s->used < MAX_READINGS) {
        uint8_t letter = vb_rule_meant(rule)[done];
        if (vb_arc_symbols(next.arc) & s->symbols_of[letter] || letter == VB_LETTER_SPACE) {
            s->readings[s->used++] = next;
            follow_rule(s, s->used - 1, rule, done, where);
        }
    }
}

static void follow_rule(search *s, uint32_t index, const vb_rule *rule, uint32_t done, step where) {
    const vb_automaton *automaton = s->beam.automaton;
    uint8_t letter = vb_rule_meant(rule)[done];
    vb_arc arc = s->readings[index].arc;
    uint32_t symbols = vb_arc_symbols(arc) & s->symbols_of[letter];
    for (uint32_t common = symbols & VB_COMMON_MASK; common; common &= common - 1) {
        uint32_t symbol = vb_lowest_bit(common);
        vb_arc child = vb_arc_at(automaton, vb_common_slot(automaton, arc, symbol));
        continue_rule(s, longer_by(s, index, symbol, child, 0), rule, done + 1, where);
    }
    vb_rare_arcs rare = symbols & VB_RARE_BIT ? rare_arcs(s, arc) : (vb_rare_arcs){0};
    for (uint32_t i = 0; i < rare.count; i++) {
        uint32_t symbol = vb_rare_symbol(&rare, i);
        if (letter_of(s, symbol) == letter) {
            vb_arc child = vb_arc_at(automaton, rare.first_slot + i);
            continue_rule(s, longer_by(s, index, symbol, child, 0), rule, done + 1, where);
        }
    }
    if (letter == VB_LETTER_SPACE && can_split(s, &s->readings[index])) {
        continue_rule(s, longer_by(s, index, SPLIT_SYMBOL, automaton->root, SPLIT_GUESS), rule,
                      done + 1, where);
    }
}

static void try_rules(search *s, uint32_t index, uint32_t at, int32_t bucket) {
    const vb_place *place = &s->beam.channel->places[at];
    reading from = s->readings[index];
    int32_t budget = most_cost(s, VB_MIN(at + 1, s->length)) + RULE_SLACK - from.cost;
    for (uint32_t i = 0; i < place->rule_count && place->rules[i].cost <= budget; i++) {
        const vb_rule *rule = &place->rules[i];
        step where = {at + rule->typed_length, rule->typed_length ? 0 : bucket};
        if (rule->meant_length == 0) {
            continue_rule(s, from, rule, 0, where);
        } else if (vb_arc_symbols(from.arc) & s->symbols_of[vb_rule_meant(rule)[0]]) {
            follow_rule(s, index, rule, 0, where);
        }
    }
}

static void expand(search *s, uint32_t index, uint32_t at, int32_t bucket) {
    const vb_place *place = &s->beam.channel->places[at];
    reading from = s->readings[index];
    try_letters(s, index, (step){at, bucket}, place->omit, s->omittable);
    try_rules(s, index, at, bucket);
    if (at == s->length) {
        return;
    }
    try_letters(s, index, (step){at + 1, 0}, place->replace, s->replaceable);
    if (can_split(s, &from)) {
        vb_arc root = s->beam.automaton->root;
        int32_t cost = place->omit[VB_LETTER_SPACE] + SPLIT_GUESS;
        offer(s, at, longer_by(s, index, SPLIT_SYMBOL, root, cost), bucket);
    }
    if (from.cost + place->extra <= most_cost(s, at + 1)) {
        from.cost = (int16_t)(from.cost + place->extra);
        offer(s, at + 1, from, 0);
    }
}

static void list_affordable(const search *s, const int16_t *costs, uint32_t *affordable) {
    memset(affordable, 0, BUDGETS * sizeof *affordable);
    for (uint32_t letter = VB_LETTER_OTHER; letter < s->beam.channel->letter_count; letter++) {
        affordable[VB_MIN(costs[letter] / BUCKET, BUDGETS - 1)] |= s->symbols_of[letter];
    }
    for (int budget = 1; budget < BUDGETS; budget++) {
        affordable[budget] |= affordable[budget - 1];
    }
}

/* ---- The search ---- */

static verbete_status report(const search *s, uint32_t index, verbete_error *error) {
    char bytes[VB_MAX_SPELT * VB_UTF8_MAX];
    size_t start = sizeof bytes;
    size_t space = 0;
    for (const reading *r = &s->readings[index]; r->hash; r = &s->readings[r->parent]) {
        char letter[VB_UTF8_MAX];
        bool is_split = r->symbol == SPLIT_SYMBOL;
        size_t size =
            vb_utf8_put(letter, is_split ? ' ' : vb_alphabet_code(s->beam.alphabet, r->symbol));
        if (size > start) {
            return VERBETE_OK;
        }
        start -= size;
        memcpy(bytes + start, letter, size);
        space = is_split ? start : space;
    }
    vb_beam_hit hit = {{bytes + start, sizeof bytes - start},
                       space ? space - start : 0,
                       s->readings[index].cost - (space ? SPLIT_GUESS : 0)};
    return hit.text.length ? s->beam.visit(s->beam.context, &hit, error) : VERBETE_OK;
}

static verbete_status advance(search *s, uint32_t at, verbete_error *error) {
    const vb_place *place = &s->beam.channel->places[at];
    column *here = &s->columns[at];
    memset(s->seen, 0, sizeof s->seen);
    list_affordable(s, place->omit, s->omittable);
    if (at < s->length) {
        list_affordable(s, place->replace, s->replaceable);
    }
    uint32_t allowance = 2 * s->beam.width; /* one bucket can hold any number */
    for (int32_t bucket = 0; bucket <= here->last_bucket; bucket++) {
        while (here->heads[bucket] && allowance) {
            uint32_t index = here->heads[bucket];
            here->heads[bucket] = s->readings[index].next;
            if (!is_first_sight(s, s->readings[index].hash)) {
                continue;
            }
            if (at == s->length && vb_arc_is_final(s->beam.automaton, s->readings[index].arc)) {
                VB_TRY(report(s, index, error));
            }
            expand(s, index, at, bucket);
            allowance--;
        }
    }
    return VERBETE_OK;
}

verbete_status vb_beam_search(const vb_beam *beam, verbete_error *error) {
    if (!beam->automaton->root || beam->ceiling < 0) {
        return VERBETE_OK;
    }
    beam->room->length = 0;
    search *s = vb_buffer_extend(beam->room, sizeof *s);
    if (!s) {
        return vb_fail_memory(error);
    }
    start(s, beam);
    offer(s, 0, s->readings[0], 0);
    for (uint32_t at = 0; at <= s->length; at++) {
        VB_TRY(advance(s, at, error));
    }
    return VERBETE_OK;
}
