#include "sources/dictd/article.h"

#include "sources/scan.h"

/* The dictionaries made from JMdict run these notes into the translation that follows them. */
static const char *const glued_notes[] = {"word usually written using kana alone",
                                          "word usually written using kanji alone",
                                          "abbreviation",
                                          "archaism",
                                          "children's language",
                                          "colloquialism",
                                          "derogatory",
                                          "familiar language",
                                          "female term or language",
                                          "honorific or respectful (sonkeigo) language",
                                          "humble (kenjougo) language",
                                          "idiomatic expression",
                                          "jocular, humorous term",
                                          "male term or language",
                                          "manga slang",
                                          "obscure term",
                                          "obsolete term",
                                          "onomatopoeic or mimetic word",
                                          "poetical term",
                                          "polite (teineigo) language",
                                          "proverb",
                                          "rare",
                                          "sensitive",
                                          "slang",
                                          "vulgar expression or word",
                                          "yojijukugo"};

/* Lines that start so hold examples and references. */
static const char *const asides[] = {
    "\"", "see:", "See also:", "Synonym:", "Synonyms:", "Antonym:"};

/* The length of the bracketed remark that the text starts with, or 0. One that is never closed
 * runs to the end. */
static size_t remark_length(verbete_text text) {
    static const char openers[] = "([{<";
    static const char closers[] = ")]}>";
    const char *kind = text.length ? memchr(openers, text.bytes[0], sizeof openers - 1) : NULL;
    if (!kind) {
        return 0;
    }
    size_t depth = 0;
    for (size_t i = 0; i < text.length; i++) {
        depth += text.bytes[i] == *kind;
        depth -= text.bytes[i] == closers[kind - openers];
        if (depth == 0) {
            return i + 1;
        }
    }
    return text.length;
}

static verbete_text skip_remarks(verbete_text text) {
    text = vb_trim(text);
    for (size_t length; (length = remark_length(text)) > 0;) {
        text = vb_trim(vb_after(text, length));
    }
    return text;
}

/* Whether a pronunciation or a grammar note starts here. */
static bool starts_annotation(verbete_text text) {
    return vb_starts_with(text, VB_TEXT(" <")) ||
           (vb_starts_with(text, VB_TEXT(" /")) && !vb_starts_with(text, VB_TEXT(" / ")));
}

static size_t headword_length(verbete_text text, bool commas_end_it) {
    size_t length = 0;
    while (length < text.length && !starts_annotation(vb_after(text, length)) &&
           !(commas_end_it && vb_starts_with(vb_after(text, length), VB_TEXT(", ")))) {
        length++;
    }
    return length;
}

verbete_text vb_article_whole_headword(verbete_text heading) {
    return vb_trim(vb_slice(heading, 0, headword_length(heading, false)));
}

bool vb_article_next_headword(verbete_text *heading, verbete_text *headword) {
    verbete_text rest = skip_remarks(*heading);
    if (rest.length == 0) {
        return false;
    }
    size_t length = headword_length(rest, true);
    *headword = vb_trim(vb_slice(rest, 0, length));
    rest = vb_after(rest, length);
    for (bool spoken = false; rest.length && (spoken || !vb_take(&rest, VB_TEXT(", ")));) {
        spoken ^= rest.bytes[0] == '/';
        size_t remark = spoken ? 0 : remark_length(rest);
        rest = vb_after(rest, VB_MAX(remark, 1));
    }
    *heading = rest;
    return true;
}

static verbete_text skip_sense_number(verbete_text line) {
    size_t digits = 0;
    while (digits < line.length && vb_is_digit(line.bytes[digits])) {
        digits++;
    }
    verbete_text rest = vb_after(line, digits);
    bool numbered =
        digits > 0 && vb_take(&rest, VB_TEXT(".")) && (rest.length == 0 || rest.bytes[0] == ' ');
    return numbered ? vb_trim(rest) : line;
}

/* The part of a line that may hold translations. */
static verbete_text translations_in(verbete_text line) {
    line = skip_sense_number(vb_trim(line));
    if (vb_take(&line, VB_TEXT("Note: "))) {
        for (size_t i = 0; i < VB_LENGTH(glued_notes); i++) {
            if (vb_take(&line, vb_text(glued_notes[i]))) {
                return vb_starts_with(line, VB_TEXT(" ")) ? VB_TEXT("") : line;
            }
        }
        return VB_TEXT("");
    }
    for (size_t i = 0; i < VB_LENGTH(asides); i++) {
        if (vb_starts_with(line, vb_text(asides[i]))) {
            return VB_TEXT("");
        }
    }
    return line;
}

/* Copies up to the first comma or semicolon that follows some text, leaving out remarks. */
static void copy_first(verbete_text line, vb_buffer *out) {
    bool space_due = false;
    while (line.length) {
        size_t remark = remark_length(line);
        char byte = line.bytes[0];
        line = vb_after(line, VB_MAX(remark, 1));
        bool divides = (byte == ',' || byte == ';') && !(line.length && vb_is_digit(line.bytes[0]));
        if (divides && out->length) {
            return;
        }
        if ((uint8_t)byte <= ' ') {
            space_due = out->length > 0;
        } else if (!remark && !divides) {
            if (space_due) {
                out->bytes[out->length++] = ' ';
            }
            out->bytes[out->length++] = byte;
            space_due = false;
        }
    }
}

bool vb_article_translation(verbete_text body, vb_buffer *out) {
    out->length = 0;
    if (!vb_buffer_reserve(out, body.length)) {
        return false;
    }
    for (verbete_text line; out->length == 0 && vb_next_line(&body, &line);) {
        copy_first(translations_in(line), out);
    }
    return true;
}
