/* A damaged lexicon with a true checksum, under verify, dump and every query.
 *
 * Sections must have exact sizes, so nearly all blind changes to a file would stop at opening. The
 * input therefore describes changes to a sample, unless it starts as a lexicon does:
 *
 *   u8 sample, u8 section to move to the end of the file, u8 first stop of the tour, a query, LF,
 *   then any number of {u8 section, u16 offset, u8 length, bytes}
 *
 * The offset wraps around, and the sections after the last type are the table and the header.
 */
#include "lexicon/lexicon.h"
#include "support/forgery.h"
#include "support/tour.h"

#include <stdlib.h>

enum { SETTINGS = 3, CHANGE_HEAD = 4, LONGEST_CHANGE = 16, MOST_DIGITS = 6, STOPS_A_RUN = 3 };

static const verbete_lexicon *sample_for(uint8_t choice) {
    static verbete_lexicon *samples[5];
    if (!samples[0]) {
        samples[0] = sample_lexicon(0);
        samples[1] = sample_lexicon(VERBETE_JOB_KEYPAD);
        samples[2] = sample_lexicon(VERBETE_JOB_TRANSLATION);
        samples[3] = lexicon_of("a\ncasa\ncasas\nd'a\nsol\n", NULL);
        samples[4] = lexicon_of("a\t9\ncasa\t5\ncasas\t1\nd'a\t1\nsol\t300\n", NULL);
    }
    return samples[choice % VB_LENGTH(samples)];
}

static forgery part_of(forgery file, uint8_t choice) {
    unsigned type = choice % (VB_SECTION_END + 1U);
    if (type == VB_SECTION_END) {
        return (forgery){file.bytes + vb_load32(file.bytes + VB_AT_TABLE),
                         (size_t)vb_load32(file.bytes + VB_AT_SECTIONS) * VB_ROW_SIZE};
    }
    return type ? forgery_section(file, (vb_section)type) : (forgery){file.bytes, VB_HEADER_SIZE};
}

/* Parts are found in the original, since the changes may spoil the table. */
static forgery changed(forgery original, verbete_text changes) {
    forgery file = forgery_of_bytes((verbete_text){(const char *)original.bytes, original.size});
    while (changes.length > CHANGE_HEAD) {
        forgery part = part_of(original, (uint8_t)changes.bytes[0]);
        size_t offset = part.size ? vb_load16(changes.bytes + 1) % part.size : 0;
        size_t length = (uint8_t)changes.bytes[3] % LONGEST_CHANGE + 1U;
        length = VB_MIN(length, changes.length - CHANGE_HEAD);
        memcpy(file.bytes + (part.bytes - original.bytes) + offset, changes.bytes + CHANGE_HEAD,
               VB_MIN(length, part.size - offset));
        changes = vb_slice(changes, CHANGE_HEAD + length, changes.length);
    }
    return file;
}

static forgery forge(const uint8_t *settings, verbete_text changes) {
    forgery original = forgery_of(sample_for(settings[0]));
    vb_section last = (vb_section)(settings[1] % VB_SECTION_END);
    if (forgery_row(original, last).size) {
        forgery_replace(&original, last, forgery_section(original, last));
    }
    forgery file = changed(original, changes);
    forgery_free(&original);
    return file;
}

static int take_some(void *room, const char *bytes, size_t length) {
    (void)bytes;
    size_t *left = room;
    *left -= VB_MIN(length, *left);
    return *left == 0;
}

/* A dump verifies first, and whatever verifies can be listed. */
static bool is_sound(const verbete_lexicon *lexicon, uint32_t dump_flags) {
    size_t room = 1 << 16;
    verbete_status verdict = verbete_verify(lexicon, NULL);
    verbete_status status = verbete_dump(lexicon, dump_flags, take_some, &room, NULL);
    if (status != verdict && (verdict != VERBETE_OK || status != VERBETE_ERROR_STOPPED)) {
        abort();
    }
    return verdict == VERBETE_OK;
}

static void query(verbete_lexicon *lexicon, uint8_t first_stop, verbete_text text) {
    bool sound = is_sound(lexicon, first_stop & VERBETE_DUMP_JSON);
    char digits[MOST_DIGITS];
    fixture f = fixture_with(lexicon);
    tour trip = {f.stack, f.scratch, .text = text,
                 .digits = {digits, VB_MIN(text.length, sizeof digits)}};
    for (size_t i = 0; i < trip.digits.length; i++) {
        static const char keys[] = "12223334445556667777888999923456";
        digits[i] = keys[(uint8_t)text.bytes[i] % 32];
    }
    if (first_stop & 0x80) {
        must(verbete_stack_push(f.stack, sample_for(0), &last_error));
    }
    for (size_t i = 0; i < STOPS_A_RUN; i++) {
        verbete_status status = tour_survive(&trip, (first_stop + i) % TOUR_STOPS);
        if (sound && status == VERBETE_ERROR_DAMAGED) {
            abort();
        }
    }
    fixture_free(&f);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < SETTINGS) {
        return 0;
    }
    verbete_text input = {(const char *)data, size};
    verbete_text rest = vb_slice(input, SETTINGS, size);
    verbete_text text = VB_TEXT("Casa");
    bool is_file = vb_lexicon_has_magic(input);
    if (!is_file) {
        vb_next_line(&rest, &text);
    }
    forgery file = is_file ? forgery_of_bytes(input) : forge(data, rest);
    verbete_lexicon *lexicon;
    if (forgery_open(file, &lexicon) == VERBETE_OK) {
        query(lexicon, data[is_file ? size - 1 : 2], text);
    }
    forgery_free(&file);
    return 0;
}
