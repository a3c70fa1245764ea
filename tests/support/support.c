#include "support/support.h"

#include <stdlib.h>

verbete_error last_error;

void must_at(verbete_status status, const char *file, int line) {
    if (status != VERBETE_OK) {
        print_error("status %d: %s\n", status, last_error.message);
        _fail(file, line);
        abort();
    }
}

void must_fail_at(verbete_status status, verbete_status expected, const char *words,
                  const char *file, int line) {
    if (status != expected || !strstr(last_error.message, words)) {
        print_error("status %d \"%s\", expected %d \"%s\"\n", status, last_error.message, expected,
                    words);
        _fail(file, line);
    }
}

uint32_t random_below(uint64_t *state, uint32_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * bound >> 32);
}

static verbete_entry entry_of(verbete_text line) {
    verbete_entry entry = {.size = sizeof entry, .text = line};
    const char *tab = memchr(line.bytes, '\t', line.length);
    if (tab) {
        entry.text.length = (size_t)(tab - line.bytes);
        verbete_text value = vb_slice(line, entry.text.length + 1, line.length);
        if (!vb_parse_count(value, &entry.count)) {
            entry.translation = value;
        }
    }
    return entry;
}

verbete_lexicon *lexicon_of(const char *lines, const verbete_build_options *options) {
    verbete_builder *builder;
    must(verbete_builder_new(options, &builder, &last_error));
    verbete_text line;
    for (verbete_text rest = vb_text(lines); vb_next_line(&rest, &line);) {
        verbete_entry entry = entry_of(line);
        must(verbete_builder_add(builder, &entry, &last_error));
    }
    verbete_lexicon *lexicon;
    must(verbete_builder_finish(builder, &lexicon, &last_error));
    verbete_builder_free(builder);
    return lexicon;
}

fixture fixture_with(verbete_lexicon *lexicon) {
    fixture f = {.lexicon = lexicon};
    must(verbete_stack_new(NULL, &f.stack, &last_error));
    must(verbete_stack_push(f.stack, lexicon, &last_error));
    must(verbete_scratch_new(NULL, &f.scratch, &last_error));
    return f;
}

fixture fixture_of(const char *lines) {
    return fixture_with(lexicon_of(lines, NULL));
}

void fixture_free(fixture *f) {
    verbete_scratch_free(f->scratch);
    verbete_stack_free(f->stack);
    verbete_close(f->lexicon);
}

const char *answer(const fixture *f, verbete_lookup *lookup, const char *text,
                   const verbete_query *query) {
    static char joined[1 << 16];
    vb_buffer out = vb_buffer_fixed(joined, sizeof joined);
    verbete_results results;
    must(lookup(f->stack, f->scratch, vb_text(text), query, &results, &last_error));
    for (size_t i = 0; i < results.count; i++) {
        verbete_text match = results.matches[i].text;
        assert_true(vb_buffer_append(&out, "|", i > 0));
        assert_true(vb_buffer_append(&out, match.bytes, match.length));
    }
    assert_true(vb_buffer_append(&out, "", 1));
    return joined;
}

static void *counting_resize(void *context, void *block, size_t size) {
    counting_allocator *counter = context;
    if (size == 0) {
        counter->live -= block != NULL;
        free(block);
        return NULL;
    }
    if (++counter->allocations == counter->fail_at) {
        return NULL;
    }
    counter->live += block == NULL;
    return realloc(block, size);
}

void counting_allocator_init(counting_allocator *counter, size_t fail_at) {
    counter->allocator = (verbete_allocator){counting_resize, counter};
    counter->allocations = 0;
    counter->live = 0;
    counter->fail_at = fail_at;
}

void fail_each_allocation(verbete_status (*work)(const verbete_allocator *allocator, void *context),
                          void *context) {
    for (size_t n = 1;; n++) {
        counting_allocator counter;
        counting_allocator_init(&counter, n);
        verbete_status status = work(&counter.allocator, context);
        assert_int_equal(counter.live, 0);
        if (counter.allocations < n) {
            must(status);
            assert_true(n > 1);
            return;
        }
        assert_true(status == VERBETE_ERROR_MEMORY || status == VERBETE_OK);
    }
}
