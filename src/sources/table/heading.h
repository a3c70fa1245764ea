/* Recognises the names that people give columns. */
#ifndef VB_SOURCES_TABLE_HEADING_H
#define VB_SOURCES_TABLE_HEADING_H

#include "verbete.h"

#include <stdbool.h>

/* A name of several words, such as "target term", is of the last kind that any of them has. */
typedef enum vb_heading_kind {
    VB_HEADING_NONE,
    VB_HEADING_ASIDE, /* id, notes */
    VB_HEADING_ENTRY,
    VB_HEADING_LANGUAGE,
    VB_HEADING_TRANSLATION,
    VB_HEADING_COUNT
} vb_heading_kind;

typedef struct vb_heading {
    vb_heading_kind kind;
    uint32_t language; /* tells one language from another */
} vb_heading;

vb_heading vb_heading_of(verbete_text cell);

/* Whether these head a column of entries and one of their values. Two names for one thing do not:
 * "palavra, word" and "inglês, English" are rows of a glossary. */
bool vb_headings_pair(vb_heading entry, vb_heading value);

/* Whether these do so as a couple, whatever each says alone: "from, to" or "pt-BR, pt-PT". */
bool vb_headings_couple(verbete_text entry, verbete_text value);

#endif
