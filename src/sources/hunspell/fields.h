/* The blank-separated fields of a line of an affix file. */
#ifndef VB_SOURCES_HUNSPELL_FIELDS_H
#define VB_SOURCES_HUNSPELL_FIELDS_H

#include "sources/input.h"

/* The keyword and what follows it. Fields past these are morphology or comments. */
typedef struct vb_fields {
    verbete_text at[5]; /* empty from `count` on */
    size_t count;
} vb_fields;

static inline bool vb_is_field_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

/* Takes the next line that is neither blank nor a comment. */
bool vb_next_fields(vb_lines *lines, vb_fields *fields);

static inline bool vb_has_keyword(const vb_fields *fields, const char *keyword) {
    return vb_text_equal(fields->at[0], vb_text(keyword));
}

/* Whether the line only announces how many lines its table has, as `REP 12` does. */
bool vb_is_table_header(const vb_fields *fields);

/* The field after the first `keyword` in the file; empty if there is none. */
verbete_text vb_find_setting(verbete_text file, const char *keyword);

#endif
