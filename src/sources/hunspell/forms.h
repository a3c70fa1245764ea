/* The forms of a stem: every word that Hunspell would strip back to it. */
#ifndef VB_SOURCES_HUNSPELL_FORMS_H
#define VB_SOURCES_HUNSPELL_FORMS_H

#include "sources/hunspell/stems.h"

typedef struct vb_form {
    verbete_text text;
    uint32_t marks; /* VB_MARK_* */
    bool listed;    /* it is the stem itself */
} vb_form;

typedef verbete_status vb_form_visitor(void *context, const vb_form *form, verbete_error *error);

/* Visits the forms in no set order, some perhaps twice. Trying rules uses up `*steps`, and when
 * those run out it fails with VERBETE_ERROR_LIMIT. Errors are not located. */
verbete_status vb_each_form(const vb_affixes *affixes, const vb_stem *stem, uint64_t *steps,
                            vb_form_visitor *visit, void *context, verbete_error *error);

#endif
