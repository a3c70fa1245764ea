#include "sources/table/number.h"

#include "sources/scan.h"
#include "text/utf8.h"

static verbete_text take_digits(verbete_text *text) {
    size_t length = 0;
    while (length < text->length && vb_is_digit(text->bytes[length])) {
        length++;
    }
    verbete_text digits = vb_slice(*text, 0, length);
    *text = vb_after(*text, length);
    return digits;
}

bool vb_is_digit_group(verbete_text text) {
    return take_digits(&text).length == 3 && text.length == 0;
}

/* Points, commas, the Swiss apostrophes, and plain, no-break and thin spaces. */
static bool is_grouping_mark(uint32_t code) {
    return code == '.' || code == ',' || code == '\'' || code == 0x2019 || code == ' ' ||
           code == 0xA0 || code == 0x2009 || code == 0x202F;
}

/* Digits with marks between them, and perhaps a sign, an exponent or a per cent sign. */
static bool looks_numeric(verbete_text text) {
    (void)(vb_take(&text, VB_TEXT("-")) || vb_take(&text, VB_TEXT("−")));
    while (take_digits(&text).length) {
        if (text.length == 0 || vb_text_equal(text, VB_TEXT("%"))) {
            return true;
        }
        size_t at = 0;
        uint32_t mark = vb_utf8_next(text, &at);
        text = vb_after(text, at);
        if (mark == 'e' || mark == 'E') {
            (void)(vb_take(&text, VB_TEXT("+")) || vb_take(&text, VB_TEXT("-")));
        } else if (!is_grouping_mark(mark)) {
            return false;
        }
    }
    return false;
}

/* Takes off ".0" or ",00". Three zeroes are a group of thousands. */
static verbete_text without_zero_fraction(verbete_text text) {
    size_t end = text.length;
    while (end > 0 && text.bytes[end - 1] == '0') {
        end--;
    }
    size_t zeroes = text.length - end;
    bool fraction = zeroes > 0 && zeroes != 3 && end > 1 &&
                    (text.bytes[end - 1] == '.' || text.bytes[end - 1] == ',') &&
                    !vb_holds(vb_slice(text, 0, end - 1), text.bytes[end - 1]);
    return fraction ? vb_slice(text, 0, end - 1) : text;
}

static bool append_group(uint64_t *count, verbete_text digits) {
    uint64_t group = 0;
    return vb_parse_count(digits, &group) &&
           !__builtin_mul_overflow(*count, digits.length == 2 ? 100U : 1000U, count) &&
           !__builtin_add_overflow(*count, group, count);
}

static vb_number_kind parse_grouped(verbete_text text, uint64_t *count) {
    verbete_text lead = take_digits(&text);
    if (!lead.length || lead.length > 3 || lead.bytes[0] == '0' || !vb_parse_count(lead, count)) {
        return VB_NUMBER_UNFIT;
    }
    uint32_t first_mark = 0;
    size_t groups = 0;
    for (; text.length; groups++) {
        size_t at = 0;
        uint32_t mark = vb_utf8_next(text, &at);
        first_mark = groups ? first_mark : mark;
        text = vb_after(text, at);
        verbete_text digits = take_digits(&text);
        bool indian = digits.length == 2 && mark == ',' && text.length > 0;
        if (mark != first_mark || !is_grouping_mark(mark) || (digits.length != 3 && !indian) ||
            !append_group(count, digits)) {
            return VB_NUMBER_UNFIT;
        }
    }
    bool doubtful = groups == 1 && (first_mark == '.' || first_mark == ',');
    return doubtful ? VB_NUMBER_THOUSANDS : VB_NUMBER_WHOLE;
}

vb_number_kind vb_parse_number(verbete_text text, uint64_t *count) {
    if (text.length == 0 ||
        !(vb_is_digit(text.bytes[text.length - 1]) || text.bytes[text.length - 1] == '%')) {
        return VB_NUMBER_NONE;
    }
    if (vb_parse_count(text, count)) {
        return VB_NUMBER_WHOLE;
    }
    if (!looks_numeric(text)) {
        return VB_NUMBER_NONE;
    }
    text = without_zero_fraction(text);
    return vb_parse_count(text, count) ? VB_NUMBER_WHOLE : parse_grouped(text, count);
}
