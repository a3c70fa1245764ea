#include "sources/language_tag.h"

#include "base/memory.h"
#include "sources/scan.h"

/* The C library's versions of these depend on the locale. */
static char lower(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static char upper(char byte) {
    return (char)(byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte);
}

static bool is_letter(char byte) {
    return lower(byte) >= 'a' && lower(byte) <= 'z';
}

/* A character set or a modifier ends a locale's name. Any other ending is a file's. */
static bool is_locale_ending(verbete_text rest) {
    if (rest.length == 0 || (rest.bytes[0] == '@' && !memchr(rest.bytes, '.', rest.length))) {
        return true;
    }
    static const char *const starts[] = {".utf", ".iso", ".koi", ".euc", ".cp1"};
    for (size_t i = 0; i < VB_LENGTH(starts); i++) {
        size_t same = 0;
        while (same < 4 && same < rest.length && lower(rest.bytes[same]) == starts[i][same]) {
            same++;
        }
        if (same == 4) {
            return !memchr(rest.bytes + 1, '.', rest.length - 1);
        }
    }
    return false;
}

static size_t end_of_part(verbete_text text, size_t at, bool digits) {
    while (at < text.length &&
           (is_letter(text.bytes[at]) || (digits && vb_is_digit(text.bytes[at])))) {
        at++;
    }
    return at;
}

bool vb_parse_tag(verbete_text text, vb_tag *tag) {
    *tag = (vb_tag){.name = ""};
    size_t at = end_of_part(text, 0, false);
    if (at < 2 || at > 3) {
        return false;
    }
    for (size_t i = 0; i < at; i++) {
        tag->name[i] = tag->language[i] = lower(text.bytes[i]);
    }
    while (at < text.length && (text.bytes[at] == '_' || text.bytes[at] == '-')) {
        size_t start = at + 1;
        size_t end = end_of_part(text, start, true);
        size_t length = end - start;
        if (length < 2 || length > 8 || end >= sizeof tag->name) {
            return false;
        }
        bool pair = at == 3 && length == 3 && is_letter(text.bytes[start]);
        tag->name[at] = pair ? '-' : '_';
        for (at = start; at < end; at++) {
            bool capital = length == 2 || (length == 4 && at == start); /* a region, a script */
            tag->name[at] = (char)(capital ? upper(text.bytes[at]) : lower(text.bytes[at]));
        }
    }
    return is_locale_ending(vb_slice(text, at, text.length));
}

bool vb_is_home_region(const vb_tag *tag) {
    static const char *const irregular[] = {"cs_CZ", "da_DK", "el_GR", "en_US", "sv_SE", "uk_UA"};
    for (size_t i = 0; i < VB_LENGTH(irregular); i++) {
        if (strcmp(tag->name, irregular[i]) == 0) {
            return true;
        }
    }
    const char *name = tag->name;
    return strlen(name) == 5 && name[3] == upper(name[0]) && name[4] == upper(name[1]);
}
