/* Picks headwords and a translation out of a FreeDict article, which is laid out for people:
 *
 *   [tag] headword /pronunciation/ <grammar>, other headword /pronunciation/
 *   1. (part of speech)
 *   {cross reference} translation (remark), another translation
 *   2. ...
 */
#ifndef VB_SOURCES_DICTD_ARTICLE_H
#define VB_SOURCES_DICTD_ARTICLE_H

#include "base/memory.h"

/* Takes the next headword off the article's first line. */
bool vb_article_next_headword(verbete_text *heading, verbete_text *headword);

/* The first line as one headword, commas and all. */
verbete_text vb_article_whole_headword(verbete_text heading);

/* Replaces the contents of `out` with the first translation in the lines below the first, or with
 * nothing if there is none. False when out of memory. */
bool vb_article_translation(verbete_text body, vb_buffer *out);

#endif
