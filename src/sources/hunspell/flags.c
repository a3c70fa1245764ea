#include "sources/hunspell/flags.h"

#include "base/error.h"
#include "base/sort.h"
#include "sources/scan.h"
#include "text/utf8.h"

vb_flags vb_flags_new(const verbete_allocator *allocator) {
    return (vb_flags){.names = vb_word_table_new(allocator),
                      .meanings = vb_buffer_new(allocator),
                      .pool = vb_buffer_new(allocator),
                      .aliases = vb_buffer_new(allocator)};
}

void vb_flags_free(vb_flags *flags) {
    vb_word_table_free(&flags->names);
    vb_buffer_free(&flags->meanings);
    vb_buffer_free(&flags->pool);
    vb_buffer_free(&flags->aliases);
}

static size_t skip_digits(verbete_text text, size_t at) {
    while (at < text.length && vb_is_digit(text.bytes[at])) {
        at++;
    }
    return at;
}

/* Like Hunspell, this reads the digits and passes over whatever else comes before the comma. */
static verbete_text next_number(verbete_text *rest) {
    size_t end = skip_digits(*rest, 0);
    size_t start = 0;
    while (start + 1 < end && rest->bytes[start] == '0') {
        start++;
    }
    verbete_text number = vb_slice(*rest, start, end);
    const char *comma = memchr(rest->bytes, ',', rest->length);
    *rest = vb_slice(*rest, comma ? (size_t)(comma - rest->bytes) + 1 : rest->length, rest->length);
    return number;
}

verbete_text vb_flags_next(const vb_flags *flags, verbete_text *rest) {
    if (flags->type == VB_FLAG_NUMBER) {
        return next_number(rest);
    }
    size_t end = 0;
    for (int left = flags->type == VB_FLAG_LONG ? 2 : 1; left > 0 && end < rest->length; left--) {
        if (flags->bytewise) {
            end++;
        } else {
            vb_utf8_next(*rest, &end);
        }
    }
    verbete_text flag = vb_slice(*rest, 0, end);
    *rest = vb_slice(*rest, end, rest->length);
    return flag;
}

verbete_status vb_flags_define(vb_flags *flags, verbete_text text, uint32_t *id,
                               verbete_error *error) {
    verbete_text rest = text;
    verbete_text name = vb_flags_next(flags, &rest);
    if (name.length == 0) {
        return vb_fail(error, VERBETE_ERROR_INPUT,
                       "the flag \"%.*s\" is not a number; correct it or the FLAG line",
                       VB_QUOTE(text));
    }
    const vb_word_row *row = vb_word_table_add(&flags->names, name);
    if (!row) {
        return vb_fail_memory(error);
    }
    *id = (uint32_t)(row - vb_word_table_row(&flags->names, 0));
    vb_flag_meaning none = {0};
    bool is_new = *id == VB_COUNT(vb_flag_meaning, &flags->meanings);
    if (is_new && !vb_buffer_append(&flags->meanings, &none, sizeof none)) {
        return vb_fail_memory(error);
    }
    return VERBETE_OK;
}

static int compare_ids(const void *a, const void *b, const void *context) {
    (void)context;
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/* Sorts the ids from `start` to the end of the pool, and drops repeats. */
static vb_flag_run close_run(vb_flags *flags, size_t start) {
    size_t count = VB_COUNT(uint32_t, &flags->pool) - start;
    if (count > 1) {
        uint32_t *ids = VB_ITEMS(uint32_t, &flags->pool) + start;
        vb_sort(ids, count, sizeof *ids, compare_ids, NULL);
        size_t kept = 1;
        for (size_t i = 1; i < count; i++) {
            if (ids[i] != ids[kept - 1]) {
                ids[kept++] = ids[i];
            }
        }
        count = kept;
        flags->pool.length = (start + count) * sizeof *ids;
    }
    return (vb_flag_run){(uint32_t)start, (uint32_t)count};
}

static bool collect(vb_flags *flags, verbete_text text, vb_side side, vb_flag_set *set) {
    size_t start = VB_COUNT(uint32_t, &flags->pool);
    while (text.length > 0) {
        const vb_word_row *row = vb_word_table_find(&flags->names, vb_flags_next(flags, &text));
        if (!row) {
            continue;
        }
        uint32_t id = (uint32_t)(row - vb_word_table_row(&flags->names, 0));
        const vb_flag_meaning *meaning = vb_flags_meaning(flags, id);
        set->marks |= meaning->marks;
        if (meaning->rule_count[side] > 0 && !vb_buffer_append(&flags->pool, &id, sizeof id)) {
            return false;
        }
    }
    set->classes[side] = close_run(flags, start);
    return true;
}

verbete_status vb_flags_parse(vb_flags *flags, verbete_text text, vb_flag_set *set,
                              verbete_error *error) {
    *set = (vb_flag_set){.marks = 0};
    bool done = collect(flags, text, VB_SUFFIX, set) && collect(flags, text, VB_PREFIX, set);
    return done ? VERBETE_OK : vb_fail_memory(error);
}

verbete_status vb_flags_resolve(vb_flags *flags, verbete_text text, vb_flag_set *set,
                                verbete_error *error) {
    size_t alias_count = VB_COUNT(vb_flag_set, &flags->aliases);
    if (alias_count == 0 || text.length == 0) {
        return vb_flags_parse(flags, text, set, error);
    }
    uint64_t number;
    if (!vb_parse_count(vb_slice(text, 0, skip_digits(text, 0)), &number) || number == 0 ||
        number > alias_count) {
        return vb_fail(error, VERBETE_ERROR_INPUT,
                       "\"%.*s\" is not the number of an AF line; give one from 1 to %zu",
                       VB_QUOTE(text), alias_count);
    }
    *set = VB_ITEMS(vb_flag_set, &flags->aliases)[number - 1];
    return VERBETE_OK;
}

bool vb_flags_contain(const vb_flags *flags, vb_flag_run run, uint32_t id) {
    uint32_t low = 0;
    uint32_t high = run.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (vb_flags_id(flags, run, middle) < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < run.count && vb_flags_id(flags, run, low) == id;
}
