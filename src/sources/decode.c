/* Finds a source's encoding, and refuses files that are not text. */
#include "lexicon/lexicon.h"
#include "sources/input.h"
#include "sources/scan.h"
#include "sources/unpack.h"

typedef struct signature {
    verbete_text start;
    const char *meaning;
} signature;

#define SIGNATURE(start, meaning)                                                                  \
    { {start, sizeof(start) - 1}, meaning }

static const signature byte_order_marks[] = {
    SIGNATURE("\xEF\xBB\xBF", "UTF-8"), SIGNATURE("\xFF\xFE\0\0", "UTF-32LE"),
    SIGNATURE("\0\0\xFE\xFF", "UTF-32BE"), SIGNATURE("\xFF\xFE", "UTF-16LE"),
    SIGNATURE("\xFE\xFF", "UTF-16BE")};

static const signature containers[] = {
    SIGNATURE("PK\3\4", "a workbook or a zip archive; save the sheet as CSV (UTF-8), or unzip it"),
    SIGNATURE("\xD0\xCF\x11\xE0",
              "a workbook or a Word file; save it as CSV (UTF-8) or plain text"),
    SIGNATURE("{\\rtf", "rich text; save it as plain text"),
    SIGNATURE("%PDF-", "a PDF; copy its text into a plain text file"),
    SIGNATURE("\xFD\x37zXZ", "packed with xz; unpack it first"),
    SIGNATURE("\x28\xB5\x2F\xFD", "packed with zstd; unpack it first"),
    SIGNATURE("BZh91AY&SY", "packed with bzip2; unpack it first")};

static const signature *match(const signature *list, size_t count, verbete_text text) {
    for (size_t i = 0; i < count; i++) {
        if (vb_starts_with(text, list[i].start)) {
            return &list[i];
        }
    }
    return NULL;
}

static verbete_status refuse_containers(const vb_input *input, verbete_error *error) {
    if (vb_lexicon_has_magic(input->text)) {
        return vb_input_fail(input, 0, error,
                             "this is a compiled lexicon, not a source; `verbete dump --json` "
                             "makes a source of it");
    }
    const signature *found = match(containers, VB_LENGTH(containers), input->text);
    return found ? vb_input_fail(input, 0, error, "this is %s", found->meaning) : VERBETE_OK;
}

/* Without a BOM, UTF-16 shows by the zero halves of its line ends and ASCII letters. */
static const char *guess_utf16(verbete_text text) {
    size_t length = VB_MIN(text.length, 1 << 16);
    if (text.length % 2 || !memchr(text.bytes, 0, length)) {
        return NULL;
    }
    size_t zeroes[2] = {0};
    size_t line_feeds = 0;
    for (size_t i = 0; i < length; i++) {
        zeroes[i % 2] += text.bytes[i] == 0;
        line_feeds += text.bytes[i] == '\n' && text.bytes[i ^ 1] == 0;
    }
    size_t most = VB_MAX(zeroes[0], zeroes[1]);
    bool lopsided = most > 2 * VB_MIN(zeroes[0], zeroes[1]);
    if (!lopsided || (line_feeds < 2 && most < length / 4)) {
        return NULL;
    }
    return zeroes[1] > zeroes[0] ? "UTF-16LE" : "UTF-16BE";
}

static uint64_t line_at(verbete_text text, size_t offset) {
    return 1 + vb_count_line_ends(vb_slice(text, 0, offset));
}

static verbete_status fail_encoding(const vb_input *input, size_t offset, const char *encoding,
                                    verbete_error *error) {
    return vb_input_fail(input, line_at(input->text, offset), error,
                         "this line is not %s text; mend it, or name the file's encoding with "
                         "--encoding",
                         encoding);
}

static verbete_status recode(vb_input *input, const char *encoding, verbete_error *error) {
    vb_buffer utf8 = vb_buffer_new(input->build->allocator);
    verbete_status status = vb_recode(input->text, encoding, VB_MAX_SOURCE_BYTES, &utf8, error);
    vb_input_adopt(input, &utf8);
    if (status == VERBETE_ERROR_INPUT) {
        return fail_encoding(input, input->text.length, encoding, error);
    }
    return vb_located(status, error, input->name, 0);
}

/* How many more characters beyond ASCII are well-formed UTF-8 than are not. */
static int64_t utf8_evidence(verbete_text text) {
    int64_t evidence = 0;
    for (size_t at = 0; at < text.length;) {
        uint32_t code = vb_utf8_next(text, &at);
        evidence += code >= VB_RAW_BYTE ? -1 : code >= 0x80;
    }
    return evidence;
}

static verbete_status decode_named(vb_input *input, const char *encoding, verbete_error *error) {
    bool is_utf8 = vb_has_extension(encoding, "utf-8") || vb_has_extension(encoding, "utf8");
    size_t valid = vb_utf8_valid_length(input->text);
    if (is_utf8) {
        return valid == input->text.length ? VERBETE_OK
                                           : fail_encoding(input, valid, "UTF-8", error);
    }
    if (valid == input->text.length && utf8_evidence(input->text) > 0) {
        vb_input_notify(input, 0, "reading it as %s, though it looks like UTF-8; check its accents",
                        encoding);
    }
    return recode(input, encoding, error);
}

static verbete_status refuse_binary(const vb_input *input, verbete_error *error) {
    const char *nul = memchr(input->text.bytes, 0, input->text.length);
    if (!nul) {
        return VERBETE_OK;
    }
    return vb_input_fail(input, line_at(input->text, (size_t)(nul - input->text.bytes)), error,
                         "this is not a text file (it holds a NUL byte); save it as plain text or "
                         "CSV");
}

static verbete_status decode_unnamed(vb_input *input, verbete_error *error) {
    const char *utf16 = guess_utf16(input->text);
    if (utf16) {
        return recode(input, utf16, error);
    }
    size_t valid = vb_utf8_valid_length(input->text);
    if (valid == input->text.length) {
        return VERBETE_OK;
    }
    VB_TRY(refuse_binary(input, error));
    /* UTF-8 with a damaged line: as Windows-1252, all its other accents would be ruined. */
    if (utf8_evidence(input->text) > 0) {
        return fail_encoding(input, valid, "UTF-8", error);
    }
    uint64_t line = line_at(input->text, valid);
    verbete_status status = recode(input, "WINDOWS-1252", error);
    if (status == VERBETE_OK) {
        vb_input_notify(input, line,
                        "not UTF-8, so read as Windows-1252; if that is wrong, give --encoding");
    }
    return status;
}

verbete_status vb_input_decode(vb_input *input, const char *encoding, verbete_error *error) {
    VB_TRY(refuse_containers(input, error));
    const signature *mark = match(byte_order_marks, VB_LENGTH(byte_order_marks), input->text);
    if (mark) {
        input->text = vb_after(input->text, mark->start.length);
        encoding = mark->meaning;
    }
    VB_TRY(encoding ? decode_named(input, encoding, error) : decode_unnamed(input, error));
    VB_TRY(refuse_binary(input, error));
    /* Windows's `copy a+b` ends a file with Ctrl-Z. */
    input->text.length -= vb_ends_with(input->text, VB_TEXT("\x1A"));
    input->lines = (vb_lines){.rest = input->text};
    return VERBETE_OK;
}
