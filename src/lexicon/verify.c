/* The whole check of a lexicon: each section's structure, and that the sections agree. */
#include "base/error.h"
#include "lexicon/entry.h"
#include "lexicon/format.h"
#include "lexicon/profile.h"
#include "lexicon/survey.h"

static verbete_status expect(bool sound, const char *what, verbete_error *error) {
    return sound ? VERBETE_OK : vb_fail_damaged(error, what);
}

static uint32_t glosses_outside_automaton(const verbete_lexicon *lexicon) {
    uint32_t count = 0;
    size_t cursor = 0;
    verbete_text entry;
    verbete_text translation;
    while (vb_glossary_next(&lexicon->glossary, &cursor, &entry, &translation)) {
        count += !vb_lexicon_spells(lexicon, entry);
    }
    return count;
}

static verbete_status verify_entries(const verbete_lexicon *lexicon, verbete_error *error) {
    vb_survey forward;
    vb_survey backward;
    VB_TRY(expect(vb_alphabet_is_sound(&lexicon->alphabet), "its alphabet", error));
    VB_TRY(vb_survey_automaton(lexicon, &lexicon->forward, NULL, &forward, error));
    VB_TRY(vb_survey_automaton(lexicon, &lexicon->backward, NULL, &backward, error));
    VB_TRY(expect(lexicon->jobs & VERBETE_JOB_SPELLING
                      ? forward.words == backward.words && forward.letters == backward.letters &&
                            forward.fingerprint == backward.fingerprint
                      : !backward.words,
                  "its two automata disagree", error));
    if (lexicon->glossary.section.length) {
        VB_TRY(vb_glossary_verify(&lexicon->glossary, &lexicon->allocator, error));
    }
    uint32_t others = glosses_outside_automaton(lexicon);
    return expect(lexicon->jobs && (!others || lexicon->jobs == VERBETE_JOB_TRANSLATION) &&
                      (uint64_t)forward.words + others == lexicon->entries &&
                      forward.letters == lexicon->longest,
                  "its header does not describe its entries", error);
}

static verbete_status verify_noted_entry(void *lexicon, verbete_text text, verbete_error *error) {
    return expect(vb_lexicon_spells(lexicon, text), "a count belongs to no entry", error);
}

/* `ids` has room for every noted entry, and is zeroed. */
static bool standings_are_sound(const vb_notes *notes, uint32_t *ids) {
    for (uint32_t id = 0; id < notes->count; id++) {
        uint32_t standing = vb_notes_standing(notes, id);
        if (standing >= notes->count || ids[standing]) {
            return false;
        }
        ids[standing] = id + 1;
    }
    for (uint32_t i = 1; i < notes->count; i++) {
        if (vb_notes_count(notes, ids[i - 1] - 1) < vb_notes_count(notes, ids[i] - 1)) {
            return false;
        }
    }
    return true;
}

static bool minimums_are_sound(const vb_notes *notes) {
    const uint8_t *level = notes->standings;
    for (uint32_t size = notes->count; size > 1; size = vb_level_above(size)) {
        const uint8_t *above = level + (size_t)size * 4;
        for (uint32_t i = 0; i < vb_level_above(size); i++) {
            if (vb_load32(above + (size_t)i * 4) != vb_group_minimum(level, size, i)) {
                return false;
            }
        }
        level = above;
    }
    return true;
}

static bool totals_are_sound(const verbete_lexicon *lexicon) {
    uint64_t total = 0;
    uint32_t counted = 0;
    uint32_t flags = 0;
    for (uint32_t id = 0; id < lexicon->notes.count; id++) {
        uint64_t count = vb_notes_count(&lexicon->notes, id);
        total = vb_add_saturating(total, count);
        counted += count > 0;
        flags |= vb_notes_flags(&lexicon->notes, id);
    }
    return total == lexicon->total_count && counted == lexicon->counted &&
           !(flags & ~(uint32_t)VB_ALL_ENTRY_FLAGS);
}

static bool pairs_are_sound(const vb_notes *notes) {
    uint32_t next = 0;
    for (uint32_t id = 0; notes->pair_starts && id < notes->count; id++) {
        vb_range range = vb_pairs_after(notes, id);
        if (range.first != next) {
            return false;
        }
        for (uint32_t least = 0; next < range.end; next++) {
            uint32_t follower = vb_pair_follower(notes, next);
            if (follower < least || follower >= notes->count || !vb_pair_count_at(notes, next)) {
                return false;
            }
            least = follower + 1;
        }
    }
    return next == notes->pair_count;
}

static verbete_status verify_notes(const verbete_lexicon *lexicon, verbete_error *error) {
    const vb_notes *notes = &lexicon->notes;
    vb_survey noted;
    VB_TRY(vb_survey_automaton(lexicon, &notes->automaton, notes, &noted, error));
    VB_TRY(expect(noted.words == notes->count && totals_are_sound(lexicon), "its counts", error));
    if (notes->automaton.slots != lexicon->forward.slots) {
        VB_TRY(vb_lexicon_each_text(lexicon, &notes->automaton, verify_noted_entry, (void *)lexicon,
                                    error));
    }
    uint32_t *ids = vb_allocate(&lexicon->allocator, notes->count, sizeof *ids);
    if (!ids) {
        return vb_fail_memory(error);
    }
    bool sound = standings_are_sound(notes, ids) && minimums_are_sound(notes);
    vb_free(&lexicon->allocator, ids);
    VB_TRY(expect(sound, "the order of its counts", error));
    return expect(pairs_are_sound(notes), "its word pairs", error);
}

static verbete_status verify_texts(const verbete_lexicon *lexicon, verbete_error *error) {
    VB_TRY(expect(!lexicon->language.length || vb_is_language(lexicon->language), "its language",
                  error));
    VB_TRY(
        expect(vb_utf8_valid_length(lexicon->hints) == lexicon->hints.length, "its hints", error));
    verbete_status status = vb_profile_check(lexicon->profile, &lexicon->allocator, error);
    return status == VERBETE_ERROR_MEMORY ? status
                                          : expect(status == VERBETE_OK, "its profile", error);
}

verbete_status verbete_verify(const verbete_lexicon *lexicon, verbete_error *error) {
    VB_TRY(vb_require(lexicon, error));
    VB_TRY(expect(vb_file_checksum(lexicon->file) == lexicon->checksum, "its checksum is wrong",
                  error));
    VB_TRY(verify_entries(lexicon, error));
    VB_TRY(verify_notes(lexicon, error));
    return verify_texts(lexicon, error);
}
