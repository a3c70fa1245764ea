/* A corpus: running text that counts the entries of other sources, and pairs of them. */
#include "sources/prose/words.h"
#include "sources/source.h"

static verbete_status count_words(vb_input *input, vb_prose *prose, vb_tally *tally,
                                  verbete_error *error) {
    for (verbete_text line; vb_lines_next(&input->lines, &line);) {
        vb_prose_start(prose, line);
        for (vb_prose_word word; vb_prose_next(prose, &word);) {
            if (!vb_tally_count(tally, word.text, word.follows)) {
                return vb_fail_memory(error);
            }
        }
    }
    return prose->failed ? vb_fail_memory(error) : VERBETE_OK;
}

static verbete_status add_counted(vb_source *source, const vb_tally *tally, verbete_error *error) {
    for (size_t i = 0; i < vb_word_table_count(&tally->words); i++) {
        verbete_entry entry = {.text = vb_tally_word(tally, i),
                               .count = vb_word_table_row(&tally->words, i)->value};
        VB_TRY(vb_source_add(source, &entry, 0, error));
    }
    for (size_t i = 0; i < vb_word_table_count(&tally->pairs); i++) {
        vb_tallied_pair pair = vb_tally_pair(tally, i);
        if (pair.count >= source->options.min_count) {
            VB_TRY(vb_builder_add_pair(source->builder, vb_tally_word(tally, pair.first),
                                       vb_tally_word(tally, pair.second), pair.count, error));
        }
    }
    return VERBETE_OK;
}

verbete_status vb_read_corpus(vb_source *source, verbete_error *error) {
    vb_prose prose = vb_prose_new(source->allocator);
    vb_tally tally = vb_tally_new(source->allocator);
    verbete_status status = count_words(&source->input, &prose, &tally, error);
    if (status == VERBETE_OK) {
        status = add_counted(source, &tally, error);
    }
    vb_tally_free(&tally);
    vb_prose_free(&prose);
    return status;
}
