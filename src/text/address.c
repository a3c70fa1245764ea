#include "text/address.h"

#include "base/memory.h"
#include "text/lanes.h"
#include "text/letters.h"

#define MAX_HOST_BYTES 255U

/* Schemes that no "//" follows, and the endings that make a bare name a host. */
static const char *const plain_schemes[] = {"mailto", "tel", "urn", "magnet", "xmpp", "sip", "doi"};
static const char *const common_domains[] = {"com", "org", "net", "edu", "gov"};

static bool is_ascii_letter(uint32_t code) {
    return (code | 0x20) - 'a' < 26;
}

static bool is_one_of(uint32_t code, const char *characters) {
    return code != 0 && code < 0x80 && strchr(characters, (int)code) != NULL;
}

/* Whether `text` is `name` in any case. */
static bool is_named(verbete_text text, const char *name) {
    size_t at = 0;
    while (at < text.length && name[at] && (text.bytes[at] | 0x20) == name[at]) {
        at++;
    }
    return at == text.length && !name[at];
}

static bool is_listed(verbete_text text, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (is_named(text, names[i])) {
            return true;
        }
    }
    return false;
}

/* Prose in a script without spaces touches its addresses, so it cannot be part of their names. */
static bool is_name_part(uint32_t code) {
    return vb_is_word_part(code) && (code < 0x80 || !vb_is_unspaced(code));
}

/* Steps back from `sign` over letters, digits and `others`, to start on a letter or digit. Gives
 * `sign` if there is no such name, or too long a one. */
static size_t name_start(verbete_text text, size_t floor, size_t sign, const char *others) {
    size_t start = sign;
    for (size_t at = sign; at > floor;) {
        uint32_t code = vb_utf8_previous(text, &at);
        if (at < floor || !(is_name_part(code) || is_one_of(code, others))) {
            break;
        }
        if (sign - at > VB_ADDRESS_REACH) {
            return sign;
        }
        start = is_name_part(code) ? at : start;
    }
    return start;
}

/* The end of the letters, digits and hyphens of one part of a host's name. */
static size_t label_end(verbete_text text, size_t at) {
    text.length = VB_MIN(text.length, at + MAX_HOST_BYTES);
    size_t end = at;
    while (at < text.length) {
        uint32_t code = vb_utf8_next(text, &at);
        if (is_name_part(code)) {
            end = at;
        } else if (code != '-') {
            break;
        }
    }
    return end;
}

static bool continues_url(uint32_t code, uint32_t previous) {
    if (code < 0x80) {
        return !vb_ends_url(code);
    }
    /* As in "https://example.com/index.htmlを", but not "https://example.com/東京". */
    bool prose_resumes = vb_is_unspaced(code) && previous < 0x80 && vb_is_word_part(previous);
    return vb_is_word_part(code) && !prose_resumes;
}

/* A URL ends before a bracket that it did not open, and before the punctuation of its sentence. */
static bool take_url(verbete_text text, size_t start, size_t at, vb_address *address) {
    *address = (vb_address){start, at, false};
    size_t depth = 0;
    uint32_t previous = 0;
    while (at < text.length) {
        uint32_t code = vb_utf8_next(text, &at);
        bool closes = code == ')' || code == ']' || code == '}';
        if (!continues_url(code, previous) || (closes && depth == 0)) {
            return true;
        }
        depth = depth + (code == '(' || code == '[' || code == '{') - closes;
        address->end = is_one_of(code, ".,;:!?'*") ? address->end : at;
        previous = code;
    }
    address->open = true;
    return true;
}

static bool take_email(verbete_text text, size_t floor, size_t sign, vb_address *address) {
    size_t start = name_start(text, floor, sign, "._%+-'");
    size_t end = label_end(text, sign + 1);
    if (start == sign || end == sign + 1) {
        return false;
    }
    size_t labels = 1;
    for (; end < text.length && text.bytes[end] == '.' && end - sign < MAX_HOST_BYTES; labels++) {
        size_t next = label_end(text, end + 1);
        if (next == end + 1) {
            break;
        }
        end = next;
    }
    *address = (vb_address){start, end, false};
    return labels > 1 || is_named(vb_slice(text, sign + 1, end), "localhost");
}

/* "data" is also a word, so it needs its media type: "data:image/png". */
static bool has_media_type(verbete_text text, size_t sign) {
    size_t end = label_end(text, sign + 1);
    return is_ascii_letter((uint8_t)text.bytes[sign + 1]) && end < text.length &&
           text.bytes[end] == '/';
}

static bool take_scheme(verbete_text text, size_t floor, size_t sign, vb_address *address) {
    size_t start = name_start(text, floor, sign, "+-");
    verbete_text scheme = vb_slice(text, start, sign);
    bool slashes = text.length - sign > 2 && memcmp(text.bytes + sign, "://", 3) == 0;
    bool found = slashes ? start < sign
                         : is_listed(scheme, plain_schemes, VB_LENGTH(plain_schemes)) ||
                               (is_named(scheme, "data") && has_media_type(text, sign));
    return found && take_url(text, start, sign + 1, address);
}

/* "www.example.pt" or "example.com", with whatever follows. */
static bool take_host(verbete_text text, size_t floor, size_t sign, vb_address *address) {
    verbete_text after = vb_slice(text, sign + 1, label_end(text, sign + 1));
    size_t start = after.length > 0 ? name_start(text, floor, sign, "") : sign;
    if (is_named(vb_slice(text, start, sign), "www")) {
        return take_url(text, start, sign, address);
    }
    if (start == sign || !is_listed(after, common_domains, VB_LENGTH(common_domains))) {
        return false;
    }
    start = name_start(text, floor, sign, "._+-");
    return start < sign && take_url(text, start, sign, address);
}

static bool is_sign(verbete_text text, size_t at) {
    char byte = text.bytes[at];
    return (byte == '@' || byte == ':' || byte == '.') && at + 1 < text.length &&
           (uint8_t)text.bytes[at + 1] > ' ';
}

static inline vb_lanes signs_in(const char *at) {
    vb_lanes here = vb_lanes_load(at);
    vb_lanes next = vb_lanes_load(at + 1);
    return ((here == '@') | (here == ':') | (here == '.')) & ((next > ' ') | (next < 0));
}

#ifdef VB_HAVE_AVX2
/* Stops at a sign, or within a vector of the end. */
VB_TARGET_AVX2 static size_t skip_to_sign_avx2(verbete_text text, size_t from) {
    for (; from + VB_WIDE_LANES < text.length; from += VB_WIDE_LANES) {
        __m256i here = vb_wide_load(text.bytes + from);
        __m256i marks =
            vb_wide_equal(here, '@') | vb_wide_equal(here, ':') | vb_wide_equal(here, '.');
        __m256i followed = vb_wide_at_least(vb_wide_load(text.bytes + from + 1), ' ' + 1);
        unsigned signs = (unsigned)_mm256_movemask_epi8(marks & followed);
        if (signs) {
            return from + (size_t)__builtin_ctz(signs);
        }
    }
    return from;
}
#endif

size_t vb_address_sign(verbete_text text, size_t from) {
#ifdef VB_HAVE_AVX2
    from = vb_cpu() == VB_CPU_AVX2 ? skip_to_sign_avx2(text, from) : from;
#endif
    while (from + 2 * VB_LANES < text.length &&
           !vb_lanes_any(signs_in(text.bytes + from) | signs_in(text.bytes + from + VB_LANES))) {
        from += 2 * VB_LANES;
    }
    while (from < text.length && !is_sign(text, from)) {
        from++;
    }
    return from;
}

bool vb_address_at(verbete_text text, size_t floor, size_t sign, vb_address *address) {
    if (!is_sign(text, sign)) {
        return false;
    }
    switch (text.bytes[sign]) {
    case '@':
        return take_email(text, floor, sign, address);
    case ':':
        return take_scheme(text, floor, sign, address);
    default:
        return take_host(text, floor, sign, address);
    }
}

bool vb_next_address(verbete_text text, size_t from, vb_address *address) {
    for (size_t sign = from; (sign = vb_address_sign(text, sign)) < text.length; sign++) {
        if (vb_address_at(text, from, sign, address)) {
            return true;
        }
    }
    return false;
}
