#include "lines.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* UTF-16 grows by half at most as it becomes UTF-8, so a read takes half of the room. */
enum { READ_BYTES = 1 << 16, ROOM_BYTES = 2 * READ_BYTES };

/* Stands for what is not UTF-16, being never valid in UTF-8 either. */
static const char bad_byte = '\xFF';

static bool make_room(cli_lines *lines) {
    if (lines->start > 0) {
        lines->end -= lines->start;
        memmove(lines->bytes, lines->bytes + lines->start, lines->end);
        lines->start = lines->whole = 0;
    }
    if (lines->capacity - lines->end >= ROOM_BYTES) {
        return true;
    }
    size_t capacity = lines->capacity + lines->capacity / 2 + ROOM_BYTES;
    char *bytes = capacity > lines->capacity ? realloc(lines->bytes, capacity) : NULL;
    if (!bytes) {
        (void)cli_fail_memory();
        return false;
    }
    lines->bytes = bytes;
    lines->capacity = capacity;
    return true;
}

static bool read_some(void *bytes, size_t *count) {
    for (;;) {
        ssize_t got = read(STDIN_FILENO, bytes, READ_BYTES);
        if (got >= 0) {
            *count = (size_t)got;
            return true;
        }
        if (errno == EAGAIN) {
            (void)poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, -1);
        } else if (errno != EINTR) {
            (void)cli_fail("standard input: cannot read: %s", strerror(errno));
            return false;
        }
    }
}

/* Settles the encoding, unless the bytes so far could be the start of a mark. Returns the mark's
 * length. */
static size_t detect_encoding(cli_lines *lines, const unsigned char *bytes, size_t count) {
    static const char *const marks[] = {[CLI_ENCODING_UTF8] = "\xEF\xBB\xBF",
                                        [CLI_ENCODING_UTF16_LE] = "\xFF\xFE",
                                        [CLI_ENCODING_UTF16_BE] = "\xFE\xFF"};
    for (cli_encoding encoding = CLI_ENCODING_UTF8; encoding <= CLI_ENCODING_UTF16_BE; encoding++) {
        size_t length = strlen(marks[encoding]);
        if (memcmp(bytes, marks[encoding], count < length ? count : length) == 0) {
            lines->encoding = count < length ? CLI_ENCODING_UNKNOWN : encoding;
            return count < length ? 0 : length;
        }
    }
    lines->encoding = CLI_ENCODING_UTF8;
    return 0;
}

static void append_code_point(cli_lines *lines, uint32_t code) {
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    lines->bytes[lines->end++] = (char)(leads[trailing] | code >> (6 * trailing));
    while (trailing-- > 0) {
        lines->bytes[lines->end++] = (char)(0x80 | ((code >> (6 * trailing)) & 0x3F));
    }
}

static uint32_t unit_at(const cli_lines *lines, const unsigned char *bytes) {
    size_t high = lines->encoding == CLI_ENCODING_UTF16_LE;
    return (uint32_t)bytes[high] << 8 | bytes[1 - high];
}

/* Appends the whole characters among `bytes`, and returns how many bytes they took. */
static size_t append_utf16(cli_lines *lines, const unsigned char *bytes, size_t count) {
    size_t at = 0;
    for (; count - at >= 2; at += 2) {
        uint32_t unit = unit_at(lines, bytes + at);
        bool is_high = (unit & 0xFC00) == 0xD800;
        if (is_high && count - at < 4) {
            break;
        }
        if (is_high && (unit_at(lines, bytes + at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            append_code_point(lines, 0x10000 + ((unit & 0x3FF) << 10) +
                                         (unit_at(lines, bytes + at) & 0x3FF));
        } else if ((unit & 0xF800) == 0xD800) {
            lines->bytes[lines->end++] = bad_byte;
        } else {
            append_code_point(lines, unit);
        }
    }
    return at;
}

/* The read for the start of the input and for UTF-16, where bytes may have to wait for more. */
static bool read_and_decode(cli_lines *lines) {
    unsigned char bytes[sizeof lines->held + READ_BYTES];
    size_t count = 0;
    memcpy(bytes, lines->held, lines->held_count);
    if (!read_some(bytes + lines->held_count, &count)) {
        return false;
    }
    lines->ended = count == 0;
    count += lines->held_count;
    size_t used = lines->encoding ? 0 : detect_encoding(lines, bytes, count);
    if (lines->encoding == CLI_ENCODING_UTF8) {
        memcpy(lines->bytes + lines->end, bytes + used, count - used);
        lines->end += count - used;
        used = count;
    } else if (lines->encoding != CLI_ENCODING_UNKNOWN) {
        used += append_utf16(lines, bytes + used, count - used);
    }
    lines->held_count = count - used;
    memcpy(lines->held, bytes + used, lines->held_count);
    if (lines->ended && lines->held_count > 0) {
        lines->bytes[lines->end++] = bad_byte;
    }
    return true;
}

static bool read_utf8(cli_lines *lines) {
    size_t count = 0;
    if (!read_some(lines->bytes + lines->end, &count)) {
        return false;
    }
    lines->ended = count == 0;
    lines->end += count;
    return true;
}

/* Turns each CRLF and CR after `from` into LF. */
static void unify_line_ends(cli_lines *lines, size_t from) {
    char *bytes = lines->bytes;
    bool after_cr = lines->after_cr;
    if (!after_cr && !memchr(bytes + from, '\r', lines->end - from)) {
        return;
    }
    size_t kept = from;
    for (size_t at = from, end = lines->end; at < end; at++) {
        char byte = bytes[at];
        bytes[kept] = (char)(byte == '\r' ? '\n' : byte);
        kept += !(after_cr && byte == '\n');
        after_cr = byte == '\r';
    }
    lines->end = kept;
    lines->after_cr = after_cr;
}

static bool read_more(cli_lines *lines) {
    if (!cli_flush() || !make_room(lines)) {
        return false;
    }
    size_t from = lines->end;
    if (!(lines->encoding == CLI_ENCODING_UTF8 ? read_utf8(lines) : read_and_decode(lines))) {
        return false;
    }
    unify_line_ends(lines, from);
    if (lines->ended && lines->end > 0) {
        lines->bytes[lines->end++] = '\n';
    }
    size_t whole = lines->end;
    while (whole > from && lines->bytes[whole - 1] != '\n') {
        whole--;
    }
    lines->whole = whole > from ? whole : 0;
    return true;
}

bool cli_lines_next(cli_lines *lines, verbete_text *line) {
    while (!cli_lines_ready(lines)) {
        if (lines->ended || lines->failed) {
            return false;
        }
        lines->failed = !read_more(lines);
    }
    const char *start = lines->bytes + lines->start;
    const char *end = memchr(start, '\n', lines->whole - lines->start);
    *line = (verbete_text){start, (size_t)(end - start)};
    lines->start += line->length + 1;
    lines->number++;
    return true;
}

void cli_lines_free(cli_lines *lines) {
    free(lines->bytes);
    *lines = (cli_lines){0};
}
