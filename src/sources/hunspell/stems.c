#include "sources/hunspell/stems.h"

#include "sources/hunspell/fields.h"
#include "sources/scan.h"
#include "text/utf8.h"

void vb_stems_begin(vb_stems *stems, vb_affixes *affixes, verbete_text file) {
    stems->affixes = affixes;
    stems->lines = (vb_lines){.rest = file};
    stems->pool_length = affixes->flags.pool.length;
    /* The first line should be a rough count of the stems, but people leave it out. */
    vb_lines after = stems->lines;
    vb_fields first;
    uint64_t count;
    if (vb_next_fields(&after, &first) && vb_parse_count(first.at[0], &count)) {
        stems->lines = after;
    }
}

/* Morphology starts at a tab, or at a field such as " po:noun". A mere space is part of the word.
 */
static verbete_text without_morphology(verbete_text line) {
    size_t end = 0;
    while (end < line.length && line.bytes[end] != '\t' &&
           !(line.bytes[end] == ' ' && end + 3 < line.length && line.bytes[end + 3] == ':')) {
        end++;
    }
    return vb_trim(vb_slice(line, 0, end)); /* not vb_strip: a no-break space may be a flag */
}

/* Dictionaries start their comments with a tab, a slash or a number sign. */
static bool is_comment(verbete_text text) {
    return text.length == 0 || text.bytes[0] == '/' ||
           (text.bytes[0] == '#' && (text.length == 1 || strchr(" #", text.bytes[1])));
}

/* Copies the word, in which `\/` is a slash, and takes it and the slash that ends it off `text`. */
static verbete_status take_word(vb_stems *stems, verbete_text *text, verbete_text *word,
                                verbete_error *error) {
    size_t length = 0;
    size_t at = 0;
    for (; at < text->length && text->bytes[at] != '/'; at++) {
        if (length == sizeof stems->word) {
            return vb_fail(error, VERBETE_ERROR_LIMIT, "the entry is over %d bytes; shorten it",
                           VERBETE_MAX_ENTRY_BYTES);
        }
        at += text->bytes[at] == '\\' && at + 1 < text->length && text->bytes[at + 1] == '/';
        stems->word[length++] = text->bytes[at];
    }
    *text = vb_slice(*text, VB_MIN(at + 1, text->length), text->length);
    *word = vb_strip((verbete_text){stems->word, length});
    if (vb_utf8_valid_length(*word) < word->length) {
        return vb_fail(error, VERBETE_ERROR_INPUT,
                       "\"%.*s\" is not UTF-8; correct the .aff file's SET line or give --encoding",
                       VB_QUOTE(*word));
    }
    if (stems->affixes->ignored.length > 0) {
        *word = vb_affixes_drop_ignored(stems->affixes, *word, stems->word);
    }
    return VERBETE_OK;
}

static verbete_text up_to_space(verbete_text text) {
    const char *space = memchr(text.bytes, ' ', text.length);
    return space ? vb_slice(text, 0, (size_t)(space - text.bytes)) : text;
}

verbete_status vb_stems_next(vb_stems *stems, vb_stem *stem, verbete_error *error) {
    vb_flags *flags = &stems->affixes->flags;
    flags->pool.length = stems->pool_length;
    stem->word = VB_TEXT("");
    verbete_text line;
    while (vb_lines_next(&stems->lines, &line)) {
        verbete_text text = without_morphology(line);
        if (is_comment(text)) {
            continue;
        }
        VB_TRY(take_word(stems, &text, &stem->word, error));
        if (stem->word.length > 0) {
            return vb_flags_resolve(flags, up_to_space(vb_trim(text)), &stem->flags, error);
        }
    }
    return VERBETE_OK;
}
