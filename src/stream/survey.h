/* What a stream must know of every byte, found in one quick pass. */
#ifndef VB_STREAM_SURVEY_H
#define VB_STREAM_SURVEY_H

#include "base/bytes.h"

/* The bytes before a text that a survey reads. */
#define VB_SURVEY_LEAD 2U

typedef struct vb_survey {
    size_t line_ends;    /* LF, CRLF or CR; a CRLF counts where its CR is */
    size_t valid_length; /* of the longest start that is UTF-8 */
} vb_survey;

/* The text must start and end between code points. */
vb_survey vb_survey_of(verbete_text text);

/* A place between code points, at most three bytes before `at`, which is inside the text. */
size_t vb_character_start(verbete_text text, size_t at);

static inline bool vb_counts_line(const char *at) {
    return *at == '\r' || (*at == '\n' && at[-1] != '\r');
}

#endif
