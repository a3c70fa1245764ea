#include "lexicon/profile.h"

#include "base/embedded.h"
#include "base/error.h"
#include "text/letters.h"

verbete_text vb_profile_for(verbete_text language) {
    char name[4] = {0};
    size_t length = 0;
    for (; length < language.length && vb_is_word_part((uint8_t)language.bytes[length]); length++) {
        if (length == sizeof name - 1) {
            return VB_TEXT("");
        }
        name[length] = (char)(language.bytes[length] | 0x20);
    }
    for (const vb_embedded *profile = vb_embedded_profiles; profile->name; profile++) {
        if (strcmp(profile->name, name) == 0) {
            return profile->text;
        }
    }
    return VB_TEXT("");
}

static verbete_text next_field(verbete_text *rest) {
    *rest = vb_trim(*rest);
    size_t end = 0;
    while (end < rest->length && rest->bytes[end] != ' ' && rest->bytes[end] != '\t') {
        end++;
    }
    verbete_text field = vb_slice(*rest, 0, end);
    *rest = vb_slice(*rest, end, rest->length);
    return field;
}

verbete_status vb_profile_check(verbete_text profile, const verbete_allocator *allocator,
                                verbete_error *error) {
    (void)allocator;
    if (vb_utf8_valid_length(profile) != profile.length) {
        return vb_fail(error, VERBETE_ERROR_INPUT, "the profile is not UTF-8; save it as UTF-8");
    }
    return VERBETE_OK;
}

bool vb_profile_next_short_word(verbete_text *rest, verbete_text *word, uint32_t *per_million) {
    verbete_text line;
    while (vb_next_line(rest, &line)) {
        uint64_t uses;
        if (vb_text_equal(next_field(&line), VB_TEXT("word"))) {
            *word = next_field(&line);
            if (vb_parse_count(next_field(&line), &uses) && uses <= 1000000) {
                *per_million = (uint32_t)uses;
                return true;
            }
        }
    }
    return false;
}
