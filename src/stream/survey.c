#include "stream/survey.h"

#include "text/lanes.h"
#include "text/utf8.h"

/* A lane counts this many line ends without overflowing. */
#define STRETCH_BYTES (127U * VB_LANES)

size_t vb_character_start(verbete_text text, size_t at) {
    for (size_t back = 0; back < VB_UTF8_MAX && back <= at; back++) {
        if ((text.bytes[at - back] & 0xC0) != 0x80) {
            return at - back;
        }
    }
    return at;
}

/* Marks all that is malformed, and the rarer leads whose next byte would need a closer look. */
static inline vb_lanes doubts_in(const char *at) {
    vb_lanes here = vb_lanes_load(at);
    vb_lanes continues = here < (int8_t)0xC0;
    vb_lanes must_continue = ((vb_lanes_load(at - 1) & (int8_t)0xC0) == (int8_t)0xC0) |
                             ((vb_lanes_load(at - 2) & (int8_t)0xE0) == (int8_t)0xE0);
    vb_lanes rare = ((here & (int8_t)0xFE) == (int8_t)0xC0) | (here == (int8_t)0xE0) |
                    (here == (int8_t)0xED) | ((here & (int8_t)0xF0) == (int8_t)0xF0);
    return (continues ^ must_continue) | rare;
}

/* Surveys whole vectors. False if they may not be UTF-8. */
static bool survey_stretch(const char *at, const char *end, size_t *line_ends) {
    vb_lanes doubts = {0};
    vb_lanes counts = {0};
    for (; at < end; at += VB_LANES) {
        vb_lanes here = vb_lanes_load(at);
        counts -= (here == '\r') | ((here == '\n') & ~(vb_lanes_load(at - 1) == '\r'));
        doubts |= doubts_in(at);
    }
    for (size_t lane = 0; lane < VB_LANES; lane++) {
        *line_ends += (uint8_t)counts[lane];
    }
    return !vb_lanes_any(doubts);
}

vb_survey vb_survey_of(verbete_text text) {
    vb_survey survey = {0, text.length};
    for (size_t at = 0; at < text.length;) {
        size_t end = text.length - at > STRETCH_BYTES ? vb_character_start(text, at + STRETCH_BYTES)
                                                      : text.length;
        size_t tail = end - (end - at) % VB_LANES;
        bool sure = survey_stretch(text.bytes + at, text.bytes + tail, &survey.line_ends);
        /* The vectors' last character may be cut short, so it is checked with the tail. */
        size_t from = sure && tail > at ? vb_character_start(text, tail - 1) : at;
        if (survey.valid_length == text.length) {
            size_t valid = from + vb_utf8_valid_length(vb_slice(text, from, end));
            survey.valid_length = valid < end ? valid : text.length;
        }
        for (at = tail; at < end; at++) {
            survey.line_ends += vb_counts_line(text.bytes + at);
        }
    }
    return survey;
}
