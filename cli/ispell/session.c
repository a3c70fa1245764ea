#include "ispell/session.h"

#include <locale.h>
#include <stdlib.h>
#include <wchar.h>
#include <wctype.h>

enum { SUGGESTIONS = 10 };

static bool same(verbete_text a, verbete_text b) {
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static void note_failure(ispell_session *session, const verbete_error *error) {
    (void)cli_report(error);
    session->failed = true;
}

/* ---- Replies ---- */

static void put_known(const ispell_session *session, const verbete_span *span) {
    if (session->terse) {
        return;
    }
    cli_put_byte('*');
    if (session->verbose) {
        cli_put_byte(' ');
        cli_put_field(span->text);
    }
    cli_put_byte('\n');
}

static void put_unknown(const verbete_span *span) {
    cli_put_string(span->count > 0 ? "& " : "# ");
    cli_put_field(span->text);
    cli_put_byte(' ');
    if (span->count > 0) {
        cli_put_number(span->count);
        cli_put_byte(' ');
    }
    cli_put_number(span->char_offset - 1); /* less the blank that feed_line puts first */
    for (size_t i = 0; i < span->count; i++) {
        cli_put_string(i == 0 ? ": " : ", ");
        cli_put_field(span->matches[i].text);
    }
    cli_put_byte('\n');
}

static int reply(void *context, const verbete_span *span) {
    if (span->count == 1 && same(span->matches[0].text, span->text)) {
        put_known(context, span);
    } else {
        put_unknown(span);
    }
    return 0;
}

static int list_word(void *context, const verbete_span *span) {
    (void)context;
    cli_put_field(span->text);
    cli_put_byte('\n');
    return 0;
}

/* ---- Text ---- */

static bool is_ascii_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

/* Feeds a blank for each letter of a \command, which keeps the offsets of what follows. */
static void feed_tex(verbete_stream *checker, verbete_text text) {
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes; at < end;) {
        const char *backslash = memchr(at, '\\', (size_t)(end - at));
        const char *stop = backslash ? backslash + 1 : end;
        stop += stop < end && *stop == '\\';
        (void)verbete_stream_feed(checker, (verbete_text){at, (size_t)(stop - at)}, NULL);
        bool named = backslash && stop == backslash + 1;
        for (at = stop; named && at < end && is_ascii_letter(*at); at++) {
            (void)verbete_stream_feed(checker, cli_text(" "), NULL);
        }
    }
}

/* A stream that fails goes on failing until it is finished, which is where that is reported. */
static void feed_line(const ispell_session *session, verbete_text line) {
    /* After a blank, nothing in the line can pass for a byte order mark. */
    (void)verbete_stream_feed(session->checker, cli_text(" "), NULL);
    if (session->tex) {
        feed_tex(session->checker, line);
    } else {
        (void)verbete_stream_feed(session->checker, line, NULL);
    }
    (void)verbete_stream_feed(session->checker, cli_text("\n"), NULL);
}

static void finish_text(ispell_session *session) {
    verbete_error error;
    if (verbete_stream_finish(session->checker, &error) != VERBETE_OK) {
        note_failure(session, &error);
    }
}

/* ---- The personal word list ---- */

static verbete_text trimmed(verbete_text text) {
    while (text.length > 0 && (text.bytes[0] == ' ' || text.bytes[0] == '\t')) {
        text = (verbete_text){text.bytes + 1, text.length - 1};
    }
    while (text.length > 0 &&
           (text.bytes[text.length - 1] == ' ' || text.bytes[text.length - 1] == '\t')) {
        text.length--;
    }
    return text;
}

static void mark_word(ispell_session *session, verbete_text word, verbete_mark mark) {
    verbete_error error;
    word = trimmed(word);
    if (word.length == 0) {
        return;
    }
    if (verbete_stack_mark(session->stack, word, mark, &error) == VERBETE_OK) {
        session->unsaved |= mark == VERBETE_MARK_ADD;
    } else if (error.status == VERBETE_ERROR_MEMORY) {
        note_failure(session, &error);
    } else {
        cli_notice(NULL, error.message);
    }
}

/* Writes the word in lower case by the C library's UTF-8 locale, whatever the user's may be. */
static bool lower_case(verbete_text word, char *out, size_t size) {
    wchar_t wide[VERBETE_MAX_ENTRY_BYTES + 1];
    if (word.length > VERBETE_MAX_ENTRY_BYTES || memchr(word.bytes, 0, word.length)) {
        return false;
    }
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);
    memcpy(out, word.bytes, word.length);
    out[word.length] = '\0';
    size_t count = mbstowcs(wide, out, word.length + 1);
    bool decoded = count <= word.length;
    for (size_t i = 0; decoded && i < count; i++) {
        wide[i] = (wchar_t)towlower((wint_t)wide[i]);
    }
    bool done = decoded && wcstombs(out, wide, size) < size;
    if (utf8) {
        uselocale(previous);
        freelocale(utf8);
    }
    return done;
}

static void add_in_lower_case(ispell_session *session, verbete_text word) {
    char lower[2 * VERBETE_MAX_ENTRY_BYTES];
    mark_word(session, lower_case(word, lower, sizeof lower) ? cli_text(lower) : word,
              VERBETE_MARK_ADD);
}

static void save(ispell_session *session) {
    verbete_error error;
    if (!session->unsaved || !session->personal) {
        return;
    }
    /* Loading again keeps the words that another editor has saved meanwhile. */
    if (verbete_stack_load(session->stack, session->personal, &error) != VERBETE_OK ||
        verbete_stack_save(session->stack, session->personal, &error) != VERBETE_OK) {
        note_failure(session, &error);
        return;
    }
    session->unsaved = false;
}

/* ---- The session ---- */

int ispell_begin(ispell_session *session) {
    verbete_stream_options options = {.size = sizeof options,
                                      .flags = session->listing ? 0 : VERBETE_STREAM_EVERY_WORD,
                                      .markup = session->markup,
                                      .suggestions = session->listing ? 0 : SUGGESTIONS,
                                      .report = session->listing ? list_word : reply,
                                      .context = session};
    verbete_error error;
    if ((session->personal &&
         verbete_stack_load(session->stack, session->personal, &error) != VERBETE_OK) ||
        verbete_checker_new(session->stack, &options, &session->checker, &error) != VERBETE_OK) {
        return cli_report(&error);
    }
    return CLI_OK;
}

static void answer_line(ispell_session *session, verbete_text line) {
    int command = line.length > 0 ? line.bytes[0] : '^';
    verbete_text rest = line.length > 0 ? (verbete_text){line.bytes + 1, line.length - 1} : line;
    switch (command) {
    case '*':
        mark_word(session, rest, VERBETE_MARK_ADD);
        break;
    case '&':
        add_in_lower_case(session, rest);
        break;
    case '@':
        mark_word(session, rest, VERBETE_MARK_ACCEPT);
        break;
    case '#':
        save(session);
        break;
    case '!':
    case '%':
    case '`':
        session->terse = command == '!';
        session->verbose = command == '`';
        break;
    case '+':
    case '-':
        session->tex = command == '+' && !same(trimmed(rest), cli_text("nroff"));
        break;
    case '~': /* names a character set, but text is always UTF-8 */
        break;
    default: /* a leading ^ is no word, and counts in the offsets */
        feed_line(session, line);
        finish_text(session);
        cli_put_byte('\n');
    }
}

void ispell_take_line(ispell_session *session, verbete_text line) {
    if (session->listing) {
        feed_line(session, line);
    } else {
        answer_line(session, line);
    }
}

int ispell_end(ispell_session *session) {
    if (session->checker) {
        finish_text(session);
    }
    verbete_stream_free(session->checker);
    return session->failed ? CLI_FAILED : CLI_OK;
}
