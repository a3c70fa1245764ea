/* Language tags, in the one spelling that file names use. */
#ifndef VB_SOURCES_LANGUAGE_TAG_H
#define VB_SOURCES_LANGUAGE_TAG_H

#include "base/bytes.h"

typedef struct vb_tag {
    char name[32];    /* "pt_BR", "sr_Latn_RS", "de_DE_frami", or a glossary's "por-eng" */
    char language[4]; /* "pt" */
} vb_tag;

/* Reads a tag in any case, with hyphens or underscores, or a locale's name such as "pt_BR.UTF-8".
 */
bool vb_parse_tag(verbete_text text, vb_tag *tag);

/* Whether the tag is what its bare language most often means: fr_FR, pt_PT, en_US. */
bool vb_is_home_region(const vb_tag *tag);

#endif
