#include "translate/casing.h"

#define ELLIPSIS 0x2026U
/* Characters in which a lone capital's neighbour is sought. They fit in a piece's context. */
#define NEIGHBOURHOOD 48U

static bool is_capital(uint32_t code) {
    return vb_lower(code) != code;
}

static bool is_small(uint32_t code) {
    return vb_upper(code) != code && !is_capital(code);
}

/* ---- A text against an entry ---- */

typedef struct reader {
    verbete_text text;
    size_t at;
    bool in_word; /* the last character was part of one */
} reader;

#define END_OF_TEXT UINT32_MAX

/* The keys are equal, so blanks and apostrophes are known to agree and only letters are compared.
 */
static uint32_t next_letter(reader *from, bool *starts_word) {
    while (from->at < from->text.length) {
        uint32_t code = vb_utf8_next(from->text, &from->at);
        *starts_word = !from->in_word;
        vb_role role = vb_role_of(code);
        from->in_word = role == VB_ROLE_MARK ? from->in_word : role <= VB_ROLE_UNSPACED;
        if (role <= VB_ROLE_UNSPACED || is_capital(code) || is_small(code)) {
            return code;
        }
    }
    return END_OF_TEXT;
}

/* Whether `capital`, just read, is that of `small`. For ß that may take a second letter. */
static bool is_capital_of(uint32_t capital, uint32_t small, reader *from) {
    if (small == VB_SHARP_S && capital == 'S' && from->at < from->text.length &&
        from->text.bytes[from->at] == 'S') {
        from->at++;
        return true;
    }
    return vb_upper(small) == capital || vb_lower(capital) == small;
}

/* What the text has done to the entry's letters. */
typedef struct changes {
    uint32_t raised;
    uint32_t lowered;
    uint32_t kept_small;
    uint32_t kept_capitals;
    bool first_raised;
    bool raised_inside_word;
} changes;

/* Whether no further letters could make it a case that the entry accepts. */
static bool is_hopeless(const changes *found) {
    return found->lowered ||
           (found->raised && found->kept_small &&
            (found->kept_capitals || found->raised_inside_word || !found->first_raised));
}

/* False if the letters differ in more than case, as "ss" and "ß" do, or if case matters and they
 * are in a hopeless one. */
static bool find_changes(verbete_text text, verbete_text entry, bool case_matters, changes *found) {
    reader in_text = {.text = text};
    reader in_entry = {.text = entry};
    while (!case_matters || !is_hopeless(found)) {
        bool starts_word = false;
        uint32_t written = next_letter(&in_text, &starts_word);
        uint32_t listed = next_letter(&in_entry, &starts_word);
        if (written == END_OF_TEXT || listed == END_OF_TEXT) {
            return written == listed;
        }
        if (written == listed) {
            found->kept_small += is_small(written);
            found->kept_capitals += is_capital(written);
        } else if (is_capital_of(written, listed, &in_text)) {
            found->first_raised |= !found->kept_small;
            found->raised_inside_word |= !starts_word;
            found->raised++;
        } else if (is_capital_of(listed, written, &in_entry)) {
            found->lowered++;
        } else {
            break;
        }
    }
    return false;
}

static vb_fit fit_of_raised(const changes *found) {
    if (!found->kept_small) {
        if (found->kept_capitals) {
            return (vb_fit){VB_FIT_ALL_CAPS, VB_STYLE_ALL_CAPS};
        }
        return (vb_fit){VB_FIT_RAISED,
                        found->raised > 1 ? VB_STYLE_ALL_CAPS : VB_STYLE_LONE_CAPITAL};
    }
    return (vb_fit){VB_FIT_RAISED, found->raised > 1 ? VB_STYLE_TITLE : VB_STYLE_CAPITALISED};
}

vb_fit vb_fit_of(verbete_text text, verbete_text entry, uint32_t flags) {
    vb_fit fit = {VB_FIT_NONE, VB_STYLE_AS_WRITTEN};
    changes found = {0};
    if (vb_text_equal(text, entry)) {
        fit.closeness = VB_FIT_IDENTICAL;
    } else if (!find_changes(text, entry, !(flags & VERBETE_STREAM_IGNORE_CASE), &found)) {
        return fit;
    } else if (!found.raised && !found.lowered) {
        fit.closeness = VB_FIT_SAME_LETTERS;
    } else if (!is_hopeless(&found) && !(flags & VERBETE_STREAM_EXACT_CASE)) {
        fit = fit_of_raised(&found);
    }
    if (fit.closeness == VB_FIT_NONE && flags & VERBETE_STREAM_IGNORE_CASE) {
        fit.closeness = VB_FIT_ANY_CASE;
    }
    return fit;
}

/* ---- A lone capital ---- */

typedef enum neighbour { ORDINARY, IN_CAPITALS, OUT_OF_TEXT } neighbour;

static bool ends_sentence(uint32_t code) {
    return code == '.' || code == '!' || code == '?' || code == ELLIPSIS || code == '\n' ||
           code == '\r';
}

/* Reads outwards to the nearest word of the sentence that shows a case, as numbers and other lone
 * capitals do not. */
static neighbour find_neighbour(verbete_text text, bool forwards, bool more_to_come) {
    size_t at = forwards ? 0 : text.length;
    uint32_t capitals = 0;
    for (uint32_t seen = 0; seen < NEIGHBOURHOOD; seen++) {
        if (at == (forwards ? text.length : 0)) {
            if (more_to_come) {
                return OUT_OF_TEXT;
            }
            break;
        }
        uint32_t code = forwards ? vb_utf8_next(text, &at) : vb_utf8_previous(text, &at);
        if (is_small(code)) {
            return ORDINARY;
        }
        if (vb_is_word_part(code)) {
            capitals += is_capital(code);
        } else if (capitals > 1 || ends_sentence(code)) {
            break;
        } else {
            capitals = 0;
        }
    }
    return capitals > 1 ? IN_CAPITALS : ORDINARY;
}

vb_style vb_style_of_lone_capital(verbete_text before, verbete_text after, bool more_to_come) {
    neighbour next = find_neighbour(after, true, more_to_come);
    if (next == IN_CAPITALS || find_neighbour(before, false, false) == IN_CAPITALS) {
        return VB_STYLE_ALL_CAPS;
    }
    return next == OUT_OF_TEXT ? VB_STYLE_LONE_CAPITAL : VB_STYLE_CAPITALISED;
}

/* ---- A translation ---- */

size_t vb_write_styled(char *out, verbete_text text, vb_style style) {
    size_t length = 0;
    size_t at = 0;
    bool raising = style != VB_STYLE_AS_WRITTEN;
    while (at < text.length && (raising || style == VB_STYLE_TITLE)) {
        uint32_t code = vb_utf8_next(text, &at);
        if (raising && code == VB_SHARP_S) {
            out[length++] = 'S';
            code = style == VB_STYLE_ALL_CAPS ? 'S' : 's';
            out[length++] = (char)code;
        } else {
            length += vb_utf8_put(out + length, raising ? vb_upper(code) : code);
        }
        if (style != VB_STYLE_ALL_CAPS) {
            vb_role role = vb_role_of(code);
            raising = role == VB_ROLE_BLANK || (raising && role > VB_ROLE_UNSPACED);
        }
    }
    memcpy(out + length, text.bytes + at, text.length - at);
    return length + text.length - at;
}
