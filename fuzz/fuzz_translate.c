/* The input is a byte of flags, a byte for the size of pieces, lines of `entry<TAB>translation`, an
 * empty line and a text. The glossary must verify, and the cuts must not change the translation. */
#include "support/translating.h"

static verbete_lexicon *build_glossary(verbete_text *rest) {
    verbete_build_options options = {.size = sizeof options,
                                     .jobs = VERBETE_JOB_TRANSLATION,
                                     .duplicates = VERBETE_DUPLICATES_LAST};
    verbete_builder *builder;
    must(verbete_builder_new(&options, &builder, &last_error));
    verbete_entry entry = {.size = sizeof entry, .text = VB_TEXT("a"), .translation = VB_TEXT("b")};
    must(verbete_builder_add(builder, &entry, &last_error));
    verbete_status status = VERBETE_OK;
    for (verbete_text line; !status && vb_next_line(rest, &line) && line.length;) {
        const char *tab = memchr(line.bytes, '\t', line.length);
        size_t end = tab ? (size_t)(tab - line.bytes) : line.length;
        entry.text = vb_slice(line, 0, end);
        entry.translation = vb_slice(line, end + (tab != NULL), line.length);
        status = verbete_builder_add(builder, &entry, &last_error);
    }
    verbete_lexicon *lexicon = NULL;
    if (status == VERBETE_OK) {
        must(verbete_builder_finish(builder, &lexicon, &last_error));
        must(verbete_verify(lexicon, &last_error));
    }
    verbete_builder_free(builder);
    return lexicon;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) {
        return 0;
    }
    uint32_t flags = data[0] & (VERBETE_STREAM_SPACED | VERBETE_STREAM_UNKNOWN);
    flags |= (data[0] & 3U) % 3; /* at most one of the two case flags */
    verbete_text text = {(const char *)data + 2, size - 2};
    verbete_lexicon *lexicon = build_glossary(&text);
    if (lexicon) {
        fixture f = fixture_with(lexicon);
        vb_buffer whole = translate_in_pieces(f.stack, flags, text, SIZE_MAX);
        vb_buffer cut = translate_in_pieces(f.stack, flags, text, (size_t)data[1] % 64 + 1);
        assert_same_text(vb_buffer_text(&cut), vb_buffer_text(&whole));
        vb_buffer_free(&whole);
        vb_buffer_free(&cut);
        fixture_free(&f);
    }
    return 0;
}
